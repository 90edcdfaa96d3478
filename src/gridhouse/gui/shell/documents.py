"""Files and text that come from outside the player's folder, or go there."""

import time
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
from gridhouse.core.saved import OWN_LEVEL, new_game
from gridhouse.gui.common.host import Source, ui_of
from gridhouse.storage import named
from gridhouse.text.language import tr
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
                self.take(game or _game_for(head), path)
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
                window.begin(new_game(game.id, OWN_LEVEL, deal))
            except GridhouseError as error:
                self._refuse(source, error.message)

        if own_page := ui_of(game.id).own_page:
            window.pages.lay_over(partial(own_page, window, source))
        elif source is None:
            self.take(_game_for(""), None)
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
        dialog = QFileDialog(self._window, tr("Save as"), str(self._folder))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilter(f"{tr('Saved games')} (*{named.SUFFIX})")
        dialog.setDefaultSuffix(named.SUFFIX)
        dialog.selectFile(f"{table.game.id}-{time.strftime('%Y-%m-%d')}{named.SUFFIX}")
        accepted, names = dialog.exec(), dialog.selectedFiles()
        dialog.deleteLater()
        if accepted:
            path = Path(names[0])
            self._folder = path.parent
            try:
                named.save(path, table.session.snapshot())
            except OSError as error:
                reason = reason_of(error)
                self._window.warn(
                    Message("Cannot save {path}: {reason}.", path=str(path), reason=reason)
                )

    def paste(self) -> None:
        self.receive(QGuiApplication.clipboard().mimeData() or QMimeData())

    def receive(self, data: QMimeData) -> None:
        """Take what was pasted or dropped: a file, or text."""
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        if files:
            self.open(Path(files[0]))
        else:
            self.take(_game_for(data.text()), data.text())


def _game_for(head: str) -> Game[Any]:
    """The game whose mark is in the text, or else the first whose files need none."""
    games = [catalog.game(game_id) for game_id in catalog.GAME_IDS]
    marked = [game for game in games if game.file_mark and game.file_mark in head]
    return (marked or [game for game in games if not game.file_mark])[0]
