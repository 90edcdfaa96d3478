"""Records: choose a game from a file, browse it, add to it, analyse it and save it as PGN."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent

from gridhouse.core.errors import GridhouseError
from gridhouse.core.message import Message
from gridhouse.games.xiangqi.records.browsing import Browser
from gridhouse.games.xiangqi.records.flat import Drafts, FlatRecord, flatten, game_at, unflatten
from gridhouse.games.xiangqi.records.pgn import write_pgn
from gridhouse.games.xiangqi.records.reader import list_games
from gridhouse.games.xiangqi.records.tree import GameRecord
from gridhouse.gui.common.aside import Aside
from gridhouse.gui.common.buttons import ActionButton, Button
from gridhouse.gui.common.commands import Command
from gridhouse.gui.common.host import Host, Source
from gridhouse.gui.common.layouts import framed, row
from gridhouse.gui.common.speech import announce
from gridhouse.gui.common.widgets import Elided
from gridhouse.gui.games.xiangqi import commands, painting
from gridhouse.gui.games.xiangqi.analysis import LiveAnalysis
from gridhouse.gui.games.xiangqi.annotator import Annotator
from gridhouse.gui.games.xiangqi.board import BoardView
from gridhouse.gui.games.xiangqi.chooser import Chooser
from gridhouse.gui.games.xiangqi.starting import play_from
from gridhouse.gui.games.xiangqi.style import notation_in, scene_of
from gridhouse.storage import files
from gridhouse.text.language import tr
from gridhouse.text.xiangqi import describe_move, game_title
from gridhouse.workers.reading import read_source

_TYPING_MILLISECONDS = 300
_SAVE = Command(Message("Save as PGN…"), ("Ctrl+S",))


class StudyPage(Aside):
    """With no source, it offers the records that the player has added to, which are all kept."""

    def __init__(self, host: Host, source: Source | GameRecord) -> None:
        super().__init__(host, host.go_back)
        self._settings = host.store.settings
        self._drafts = host.store.document("xiangqi-records", Drafts)
        self._source = None if isinstance(source, GameRecord) else source
        self._keys: list[str] = []
        """Of the drafts in the chooser."""
        self._key = ""
        self._keeping = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._keeping.timeout.connect(self._keep)
        self._annotator = Annotator(Browser(GameRecord()))
        self._annotator.moved.connect(self._moved)
        self._annotator.edited.connect(lambda: self._keeping.start())
        self._chooser = Chooser()
        self._chooser.previewed.connect(self._fetch)
        self._chooser.chosen.connect(partial(self._choose, False))
        self._analysis = LiveAnalysis(self._settings)
        self._analysis.changed.connect(self._draw_board)
        self.board = BoardView(scene_of(self.browser.position, self._settings))
        self.board.moved.connect(self._play)
        self._build_panel()
        self._open(source if isinstance(source, GameRecord) else GameRecord())
        self._choose(False)
        if isinstance(source, GameRecord):
            self.browser.go_to(len(self.browser.line))
        elif source is None:
            self._list_drafts()
        else:
            self.notice.say(tr("Reading…"))
            self.worker.submit(
                partial(read_source, source, list_games), self._list, self._refuse_source
            )

    @property
    def browser(self) -> Browser:
        return self._annotator.browser

    def _build_panel(self) -> None:
        self._title = Elided("small")
        self._analyse = commands.ANALYSE.action(self, self._draw, toggle=True)
        flip, save = commands.FLIP.action(self, self.board.flip), _SAVE.action(self, self._save)
        copy = commands.COPY_FEN.action(self, self._copy_fen)
        self.addActions([self._analyse, flip, save, copy])
        self._games = Button("", partial(self._choose, True), "icon", "list", tr("Games"))
        tools = row(
            self._games,
            Button("", self.host.choose_file, "icon", "folder", tr("Open…")),
            ActionButton(save, "", "icon", "save"),
            ActionButton(copy, "", "icon", "paste"),
            ActionButton(self._analyse, "", "icon", "chart"),
            ActionButton(flip, "", "icon", "flip"),
            gap=3,
        )
        self._play_on = Button(tr("Play on from here"), self._start_match)
        self._forget = Button(tr("Delete"), self._ask_to_forget)
        self._fresh = Button(tr("New"), self._start_afresh)
        view = Button(tr("Open"), partial(self._choose, False), "primary")
        self._choosing = framed(row(view, self._fresh, self._forget, gap=4))
        self.furnish(
            self.board,
            tr("Records"),
            *(tools, self._title, self._analysis, self._chooser, self._annotator),
            *(self.notice, self._choosing, self._play_on),
            fillers=(self._chooser, self._annotator),
        )
        self.set_aspect(painting.ASPECT)
        self._games.setEnabled(False)

    # Choosing a game

    def _list(self, games: list[dict[str, str]]) -> None:
        self._games.setEnabled(len(games) > 1)
        self._choose(len(games) > 1)
        self._chooser.offer([game_title(tags) for tags in games])
        if not games:
            self._refuse_source(Message("it holds no moves"))

    def _list_drafts(self) -> None:
        drafts = self._drafts.content.records
        self._keys = list(reversed(drafts))
        self._games.setEnabled(bool(drafts))
        self._choose(bool(drafts))
        self._chooser.offer([game_title(drafts[key].tags) for key in self._keys])
        if not drafts:
            self._start_afresh()

    def _choose(self, choosing: bool) -> None:
        self._chooser.setVisible(choosing)
        self._choosing.setVisible(choosing)
        self._annotator.setVisible(not choosing)
        self._play_on.setVisible(not choosing)
        for button in (self._fresh, self._forget):
            button.setVisible(self._source is None)
        self.setFocusProxy(self._chooser if choosing else self.board)
        self.setFocus()

    def _fetch(self, index: int) -> None:
        if self._source is not None:
            self.worker.cancel()
            job = partial(read_source, self._source, partial(game_at, index))
            self.worker.submit(job, lambda found: self._unpack(*found), self._refuse_source)
        elif flat := self._drafts.content.records.get(self._keys[index]):
            self._unpack(flat, None, self._keys[index])

    def _unpack(self, flat: FlatRecord, fault: Message | None, key: str = "") -> None:
        try:
            self._open(unflatten(flat), key)
        except GridhouseError as error:
            self._open(GameRecord())
            fault = error.message
        if fault:
            self._refuse_source(fault)

    def _open(self, record: GameRecord, key: str = "") -> None:
        self._keep_pending()
        self._key, self._annotator.browser = key or os.urandom(8).hex(), Browser(record)
        self._title.set_whole_text(game_title(record.tags))
        self._moved()

    def _start_afresh(self) -> None:
        self._open(GameRecord())
        self._choose(False)
        self.notice.say(tr("Move the pieces to write a record, or open, drop or paste one."))

    def _refuse_source(self, reason: Message) -> None:
        self.complain(reason, self._source.name[:60] if isinstance(self._source, Path) else "")

    # Keeping what was added

    def _keep_pending(self) -> None:
        if self._keeping.isActive():
            self._keeping.stop()
            self._keep()

    def _keep(self) -> None:
        def put(drafts: Drafts) -> None:
            drafts.records.pop(self._key, None)
            drafts.records[self._key] = flatten(self.browser.record)

        self._drafts.amend(put)

    def _ask_to_forget(self) -> None:
        offers = [(tr("Keep"), self.notice.clear), (tr("Delete for good"), self._forget_draft)]
        self.notice.say("", offers=offers)

    def _forget_draft(self) -> None:
        self._keeping.stop()
        self._drafts.amend(lambda drafts: drafts.records.pop(self._key, None))
        self._list_drafts()

    def _save(self) -> None:
        def write(path: Path, _: str) -> None:
            files.write(path, write_pgn(self.browser.record).encode())

        self.host.save_file({".pgn": tr("PGN records")}, write)

    # The position on show

    def _play(self, move: str) -> None:
        try:
            self._annotator.play(move)
        except GridhouseError as error:
            self.refuse(error.message)
        else:
            self._choose(False)
            self.host.sounds.play("place")

    def _start_match(self) -> None:
        try:
            play_from(self.host, self.browser.position.diagram)
        except GridhouseError as error:
            self.complain(error.message)

    def _copy_fen(self) -> None:
        QGuiApplication.clipboard().setText(self.browser.position.diagram.fen)
        self.notice.say(tr("The position is on the clipboard."))

    def _moved(self) -> None:
        self.notice.clear()
        self._draw()
        browser = self.browser
        if last := browser.position.last:
            announce(self, describe_move(browser.positions[browser.at - 1].board, last))

    def _draw(self) -> None:
        analysing = self._analyse.isChecked() and self.isVisible()
        self._analysis.follow(self.browser.position if analysing else None)
        self._annotator.show_line(notation_in(self._settings))
        self._draw_board()

    def _draw_board(self) -> None:
        position = self.browser.position
        scene = scene_of(position, self._settings)._replace(suggested=self._analysis.best)
        self.board.show_scene(scene, position.side)

    def showEvent(self, _: QShowEvent) -> None:
        self._draw()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._keep_pending()
        self._analysis.follow(None)
