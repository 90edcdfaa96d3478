"""The Xiangqi match page."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication, QHideEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from gridhouse.games.xiangqi.board import BLACK, GENERAL, piece_of, read_move, side_of
from gridhouse.games.xiangqi.dangers import losing_repetitions
from gridhouse.games.xiangqi.fen import piece_name
from gridhouse.games.xiangqi.notation import write_move
from gridhouse.games.xiangqi.records.matches import record_of
from gridhouse.games.xiangqi.rules import Position
from gridhouse.gui.common.buttons import ActionButton
from gridhouse.gui.common.drawing import Picture
from gridhouse.gui.common.host import Host, show_deferred
from gridhouse.gui.common.layouts import row
from gridhouse.gui.common.notice import Offer
from gridhouse.gui.common.table import Table
from gridhouse.gui.games.xiangqi import commands, painting
from gridhouse.gui.games.xiangqi.analysis import LiveAnalysis
from gridhouse.gui.games.xiangqi.board import BoardView
from gridhouse.gui.games.xiangqi.pieces import paint_piece
from gridhouse.gui.games.xiangqi.style import notation_in, scene_of
from gridhouse.gui.match.page import MatchPage
from gridhouse.gui.match.view import View
from gridhouse.text.language import say, tr
from gridhouse.text.match import player_names
from gridhouse.text.xiangqi import describe_move, repetition_warning, warning

_BY_WORTH = "rcnabp"


class XiangqiPage(MatchPage[Position]):
    def __init__(self, host: Host, table: Table[Position]) -> None:
        super().__init__(host, table, self._paint_side)
        self._settings, self._position = host.store.settings, self.match.state
        scene = scene_of(self._position, self._settings)
        self.board = BoardView(scene, flipped=self.match.terms.people == [BLACK])
        self.board.moved.connect(self._try)
        self.board.touched.connect(self.return_to_the_game)
        self._analysis = LiveAnalysis(self._settings)
        self._analysis.changed.connect(self.refresh)
        self._tray = Picture(self._paint_captured, 100, 22)
        self._tray.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._tray.setAccessibleName(tr("Captured pieces"))
        anytime = partial(self.command, anytime=True)
        flip = anytime(commands.FLIP, self.board.flip)
        self._analyse = anytime(commands.ANALYSE, self.refresh, toggle=True)
        anytime(commands.COPY_FEN, self._copy_fen)
        anytime(commands.STUDY, self._study)
        anytime(commands.EDIT, self._edit)
        anytime(commands.PUZZLES, partial(self._open, "puzzle_page", "PuzzlePage"))
        extras = row(
            self._tray,
            ActionButton(self._analyse, "", "icon", "chart"),
            ActionButton(flip, "", "icon", "flip"),
            gap=3,
        )
        self.furnish_match(self.board, extras, self._analysis)
        self.set_aspect(painting.ASPECT)

    def show_view(self, view: View[Position]) -> None:
        self._position = position = view.state
        analysing = self._analyse.isChecked() and self.isVisible() and not self.table.covered
        self._analysis.follow(position if analysing else None)
        scene = scene_of(position, self._settings)._replace(
            suggested=read_move(view.suggested) if view.suggested else self._analysis.best,
            regretted=read_move(view.regretted) if view.regretted else None,
        )
        self.board.show_scene(scene, position.side if view.playable else None)
        self._tray.setAccessibleDescription(
            ", ".join(say(piece_name(one)) for one in position.captured)
        )
        self._tray.update()
        if analysing and self.match.ending is None and self.match.terms.people:
            self.match.count(help_taken=True, mistake=False)

    def spell(self, cursor: int, move: str) -> str:
        board = self.match.history.state_at(cursor).board
        return write_move(board, read_move(move), notation_in(self._settings))

    def describe_move(self, before: Position, move: str, after: Position) -> str:
        return describe_move(before.board, read_move(move))

    def move_sound(self) -> str:
        return "match" if self.match.state.diagram.quiet == 0 else "place"

    def remark(self) -> None:
        if text := warning(self.match.state, notation_in(self._settings)):
            self.notice.say(text, "hint")

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        scene = scene_of(self._position, self._settings)._replace(flipped=self.board.flipped)
        painting.paint_picture(scene, painter, area)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._analysis.follow(None)

    def _try(self, move: str) -> None:
        """A move that loses by repetition is made only when it is confirmed."""
        position = self.match.state
        if ground := losing_repetitions(position).get(read_move(move)):
            text = repetition_warning(
                position, read_move(move), ground, notation_in(self._settings)
            )
            offers: list[Offer] = [
                (tr("Back"), self.retell),
                (tr("Play it"), partial(self.play, move)),
            ]
            self.notice.say(text, "error", offers=offers)
            self.host.sounds.play("refuse")
        else:
            self.play(move)

    def _paint_side(self, side: int, painter: QPainter, area: QRectF) -> None:
        paint_piece(painter, area, piece_of(GENERAL, side), self.board.scene.style.characters)

    def _paint_captured(self, painter: QPainter, area: QRectF) -> None:
        """Red's losses from the left and Black's from the right, overlapping once they meet."""
        captured, size = self._position.captured, area.height()
        step = min(size, (area.width() - 2.2 * size) / max(1, len(captured) - 2))
        for side in (0, 1):
            lost = [piece for piece in captured if side_of(piece) == side]
            lost.sort(key=lambda piece: _BY_WORTH.index(piece.lower()))
            for index, piece in reversed(list(enumerate(lost))):
                left = area.right() - size - index * step if side else index * step
                cell = QRectF(left, 0, size, size - 1)
                paint_piece(painter, cell, piece, self.board.scene.style.characters)

    def _copy_fen(self) -> None:
        QGuiApplication.clipboard().setText(self._position.diagram.fen)
        if self.match.ending is None:
            self.notice.say(tr("The position is on the clipboard."))

    def _study(self) -> None:
        self._leave_for_analysis()
        record = record_of(self.match.transcript(player_names(self.table.game, self.match)))
        self._open("study_page", "StudyPage", record)

    def _edit(self) -> None:
        self._leave_for_analysis()
        self._open("editor_page", "EditorPage", self._position.diagram)

    def _leave_for_analysis(self) -> None:
        """Those pages lead to the engine's opinion of this very game."""
        if self.match.ending is None and self.match.moves:
            self.match.count(help_taken=True, mistake=False)

    def _open(self, module: str, page: str, *args: object) -> None:
        show_deferred(self.host, f"{__package__}.{module}", page, *args)
