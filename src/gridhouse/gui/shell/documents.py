"""Files and text that come from outside the player's folder, or go there."""

import re
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from gridhouse import catalog
from gridhouse.core.errors import GridhouseError, UnreadableError, reason_of
from gridhouse.core.message import Message
from gridhouse.core.rules import Deal, Game
from gridhouse.core.saved import brought_game
from gridhouse.gui.common.drawing import Painting, png_of
from gridhouse.gui.common.host import Source, ui_of
from gridhouse.play.match import Match
from gridhouse.storage import files, named
from gridhouse.text.language import say, tr
from gridhouse.text.match import player_names
from gridhouse.workers.reading import read_source

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window


class Documents:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._folder = Path.home()

    def choose(self) -> None:
        kinds = f"{tr('All files')} (*);;{tr('Saved games')} (*{named.SUFFIX})"
        name, _ = QFileDialog.getOpenFileName(self._window, tr("Open"), str(self._folder), kinds)
        if name:
            self.open(Path(name))

    def open(self, path: Path, game: Game[Any] | None = None) -> None:
        """A file that cannot be opened leaves the present game as it is."""
        self._folder = path.absolute().parent
        try:
            head = named.head_of(path)
            if not named.is_saved_game(head):
                self.take(game or self._game_for(head), path)
                return
            saved = named.load(path)
            if saved.game not in catalog.GAME_IDS:
                raise UnreadableError(Message("it holds another game"))
            self._window.begin(saved)
        except GridhouseError as error:
            self._refuse(path, error.message)
        except OSError as error:
            self._refuse(path, reason_of(error))

    def take(self, game: Game[Any], source: Source) -> None:
        """Bring in a player's own puzzle: on the game's page for that, or else straight to play."""
        window = self._window

        def begin(deal: Deal) -> None:
            try:
                window.begin(brought_game(game, deal))
            except GridhouseError as error:
                self._refuse(source, error.message)

        if own_page := ui_of(game.id).own_page:
            window.pages.lay_over(partial(own_page, window, source))
        elif source is None:
            self.take(self._game_for(""), None)
        else:
            reading = partial(read_source, source, game.read)
            window.dealer.run(reading, begin, partial(self._refuse, source))

    def _refuse(self, source: Source, reason: Message) -> None:
        name = str(source) if isinstance(source, Path) else Message("the text")
        self._window.warn(Message("Cannot open {path}: {reason}.", path=name, reason=reason))

    def save_as(self) -> None:
        table = self._window.table
        if table is None:
            return
        game, session = table.game, table.session
        formats = game.duel.formats if game.duel else {}
        kinds = {named.SUFFIX: tr("Saved games")} | {key: say(formats[key].name) for key in formats}

        def write(path: Path, suffix: str) -> None:
            if suffix in formats and isinstance(session, Match):
                transcript = session.transcript(player_names(game, session))
                files.write(path, formats[suffix].write(transcript).encode())
            else:
                named.save(path, session.snapshot())

        self.save(kinds, write)

    def save_picture(self, painting: Painting) -> None:
        self.save({".png": tr("Pictures")}, lambda path, _: files.write(path, png_of(painting)))

    def save(self, kinds: Mapping[str, str], write: Callable[[Path, str], object]) -> None:
        """`kinds` has a name for each suffix. A suffix that is typed outranks the one chosen."""
        suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
        dialog = QFileDialog(self._window, tr("Save as"), str(self._folder))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilters(list(suffixes))
        dialog.setDefaultSuffix(next(iter(kinds)))
        dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes[kind]))
        dialog.selectFile(f"{self._window.game_id}-{time.strftime('%Y-%m-%d')}")
        accepted, names = dialog.exec(), dialog.selectedFiles()
        chosen = f".{dialog.defaultSuffix()}"
        dialog.deleteLater()
        if accepted:
            path = Path(names[0])
            self._folder = path.parent
            try:
                write(path, path.suffix.lower() if path.suffix.lower() in kinds else chosen)
            except OSError as error:
                reason = reason_of(error)
                self._window.warn(
                    Message("Cannot save {path}: {reason}.", path=str(path), reason=reason)
                )

    def paste(self) -> None:
        self.receive(QGuiApplication.clipboard().mimeData() or QMimeData())

    def receive(self, data: QMimeData) -> None:
        """Take what was pasted or dropped: a file, an invitation, or other text."""
        paths = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        if paths:
            self.open(Path(paths[0]))
        elif re.search(r"gridhouses?://", data.text()[:2000]):
            self._window.show_join(data.text()[:2000].strip())
        else:
            self.take(self._game_for(data.text()), data.text())

    def _game_for(self, head: str) -> Game[Any]:
        """The game with the longest mark in the text, or else the one whose files need none."""
        present_first = sorted(catalog.GAME_IDS, key=lambda one: one != self._window.game_id)
        games = list(map(catalog.game, present_first))

        def fit(game: Game[Any]) -> float:
            if game.file_mark is None:
                return 0.5
            mark = re.search(game.file_mark, head, re.IGNORECASE)
            return len(mark[0]) if mark else 0

        return max(games, key=fit)
