"""The position editor."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy

from gridhouse.core.errors import GridhouseError
from gridhouse.core.message import Message
from gridhouse.games.xiangqi.board import EMPTY, GENERAL, legal_moves
from gridhouse.games.xiangqi.fen import (
    KINDS,
    SIDES,
    START,
    Diagram,
    impossibility,
    piece_name,
    placing_fault,
    read_any_fen,
)
from gridhouse.games.xiangqi.records.tree import GameRecord
from gridhouse.gui.common.aside import Aside
from gridhouse.gui.common.buttons import Button
from gridhouse.gui.common.drawing import inset
from gridhouse.gui.common.host import Host, show_deferred
from gridhouse.gui.common.layouts import STRETCH, row
from gridhouse.gui.common.speech import announce
from gridhouse.gui.common.theme import theme
from gridhouse.gui.common.widgets import label
from gridhouse.gui.games.xiangqi import painting
from gridhouse.gui.games.xiangqi.board import BoardView
from gridhouse.gui.games.xiangqi.pieces import paint_piece
from gridhouse.gui.games.xiangqi.starting import play_from
from gridhouse.gui.games.xiangqi.style import style_in
from gridhouse.text.language import say, tr

_GENERALS_ALONE = "4k4/9/9/9/9/9/9/9/9/3K5"


class EditorBoard(BoardView):
    clicked = Signal(int)
    typed = Signal(int, str)
    dragged = Signal(int, int)
    """From and to, which is -1 beside the board."""

    def can_lift(self, square: int) -> bool:
        return self.scene.board[square] != EMPTY

    def click(self, square: int) -> None:
        self.selected = None
        self.clicked.emit(square)

    def drop(self, start: int, end: int | None) -> None:
        self.selected = None
        self.dragged.emit(start, -1 if end is None else end)

    def reachable(self, square: int) -> list[int]:
        return []

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = chr(event.key()).lower() if event.key() < 128 else ""
        if letter in KINDS and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            red = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.typed.emit(self.current, letter.upper() if red else letter)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.typed.emit(self.current, EMPTY)
        else:
            super().keyPressEvent(event)


class _PieceButton(Button):
    def __init__(self, page: "EditorPage", piece: str) -> None:
        super().__init__("", partial(page.hold, piece), "chip", tip=say(piece_name(piece)))
        self._page, self._piece = page, piece
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme().px(33), theme().px(38))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        cell = QRectF(0, 0, self.width(), self.width())
        cell.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            characters = self._page.board.scene.style.characters
            paint_piece(painter, inset(cell, 1), self._piece, characters)


class EditorPage(Aside):
    def __init__(self, host: Host, diagram: Diagram | None = None) -> None:
        super().__init__(host, host.go_back)
        self._diagram = (diagram or read_any_fen(START))._replace(quiet=0)
        self._held = "R"
        self.board = EditorBoard(painting.Scene(self._diagram.board))
        self.board.clicked.connect(self._click)
        self.board.typed.connect(self._put)
        self.board.dragged.connect(self._drag)
        palette = QGridLayout()
        palette.setSpacing(1)
        self._pieces = {
            one: _PieceButton(self, one) for one in "".join(KINDS).upper() + "".join(KINDS)
        }
        for index, button in enumerate(self._pieces.values()):
            palette.addWidget(button, *divmod(index, len(KINDS)))
        self._sides = [
            Button(say(name), partial(self._set_side, side)) for side, name in enumerate(SIDES)
        ]
        for side_button in self._sides:
            side_button.setCheckable(True)
        self._play = Button(tr("Play"), lambda: play_from(host, self._diagram), "primary", "play")
        self._study = Button(tr("Study"), self._open_study, icon="book")
        self.furnish(
            self.board,
            tr("Set up a position"),
            palette,
            row(label(tr("To move")), *self._sides),
            row(
                Button(tr("All pieces"), partial(self._load, START)),
                Button(tr("Clear"), partial(self._load, _GENERALS_ALONE)),
            ),
            row(Button(tr("Copy FEN"), self._copy), Button(tr("Paste FEN"), self._paste)),
            *(self.notice, STRETCH, row(self._play, self._study)),
        )
        self.set_aspect(painting.ASPECT)
        self._show()

    def hold(self, piece: str) -> None:
        self._held = piece
        self._show()

    def _click(self, square: int) -> None:
        self._put(square, self._held if self._diagram.board[square] == EMPTY else EMPTY)

    def _drag(self, start: int, end: int) -> None:
        board = self._diagram.board
        if end < 0:
            self._put(start, EMPTY)
        else:
            self._put(end, board[start], board[:start] + EMPTY + board[start + 1 :])

    def _put(self, square: int, piece: str, board: str = "") -> None:
        """A general that is put down leaves its old place."""
        board = board or self._diagram.board
        if piece.lower() == GENERAL:
            board = board.replace(piece, EMPTY)
        board = board[:square] + piece + board[square + 1 :]
        if piece != EMPTY and (reason := placing_fault(board, square)):
            self.refuse(reason)
        else:
            self._diagram = self._diagram._replace(board=board)
            self.host.sounds.play("erase" if piece == EMPTY else "place")
            self._show()
            announce(self, self.board.describe(square))

    def _set_side(self, side: int) -> None:
        self._diagram = self._diagram._replace(side=side)
        self._show()

    def _load(self, fen: str) -> None:
        try:
            self._diagram = read_any_fen(fen)._replace(quiet=0)
        except GridhouseError as error:
            self.refuse(error.message)
        else:
            self._show()

    def _paste(self) -> None:
        self._load(QGuiApplication.clipboard().text())

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._diagram.fen)
        self.notice.say(tr("The position is on the clipboard."))

    def _open_study(self) -> None:
        record = GameRecord(fen=self._diagram.fen)
        show_deferred(self.host, f"{__package__}.study_page", "StudyPage", record)

    def _show(self) -> None:
        board, side, *_ = self._diagram
        self.board.show_scene(painting.Scene(board, style_in(self.host.store.settings)), side)
        for piece, piece_button in self._pieces.items():
            piece_button.setChecked(piece == self._held)
        for other, button in enumerate(self._sides):
            button.setChecked(other == side)
        fault = impossibility(board, side)
        if not (fault or next(legal_moves(board, side), None)):
            fault = Message("{side} has no legal move", side=SIDES[side])
        for button in (self._play, self._study):
            button.setEnabled(fault is None)
        if fault:
            self.complain(fault)
        else:
            self.notice.say(
                tr("Click a point to put the chosen piece there. Click a piece to remove it.")
            )
