"""The Xiangqi board: a move is two clicks, a drag, or two presses of Space."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gridhouse.games.xiangqi.board import EMPTY, after, move_name, side_of, targets
from gridhouse.gui.common.geometry import ARROWS, GridGeometry
from gridhouse.gui.common.motion import Motion
from gridhouse.gui.games.xiangqi.painting import MARGIN, Scene, cell_of, paint_scene
from gridhouse.text.language import tr
from gridhouse.text.xiangqi import describe_square

_Key = Qt.Key


class BoardView(QWidget):
    moved = Signal(str)
    """A try in ICCS, legal or not: the page says why it is refused."""
    touched = Signal()
    """While no side may move."""

    def __init__(self, scene: Scene, *, flipped: bool = False) -> None:
        super().__init__()
        self.scene = scene
        self.flipped = flipped
        self.selected: int | None = None
        self.current = 67 if flipped else 22
        self._mover: int | None = None
        self._by_keyboard = False
        self._pressed: int | None = None
        self._was_selected = False
        self._drag: QPointF | None = None
        self._slide = Motion(self, 170)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Board"))

    @property
    def grid(self) -> GridGeometry:
        return GridGeometry.fit(QRectF(self.rect()), 10, 9, MARGIN, self.devicePixelRatioF())

    def centre_of(self, square: int) -> QPointF:
        return cell_of(self.grid, square, self.flipped).center()

    def show_scene(self, scene: Scene, mover: int | None) -> None:
        """`mover` is the side that may move, if any."""
        if scene.board != self.scene.board:
            follows = scene.last and after(self.scene.board, scene.last) == scene.board
            if follows and self._drag is None:
                self._slide.run()
            else:
                self._slide.finish()
        if scene.board != self.scene.board or mover != self._mover:
            self.selected = self._pressed = self._drag = None
        self.scene, self._mover = scene, mover
        self.setAccessibleDescription(describe_square(scene.board, self.current))
        self.update()

    def flip(self) -> None:
        self.flipped = not self.flipped
        self.update()

    # What the position editor does differently

    def can_lift(self, square: int) -> bool:
        piece = self.scene.board[square]
        return piece != EMPTY and side_of(piece) == self._mover

    def click(self, square: int) -> None:
        if self.can_lift(square):
            self.selected = None if square == self.selected else square
        elif self.selected is not None:
            self.drop(self.selected, square)
        elif self._mover is None:
            self.touched.emit()

    def drop(self, start: int, end: int | None) -> None:
        """`end` is None beside the board."""
        if end is not None and end != start:
            self.moved.emit(move_name((start, end)))

    def reachable(self, square: int) -> list[int]:
        return targets(self.scene.board, square) if self.scene.style.dots else []

    # Events

    def paintEvent(self, _: QPaintEvent) -> None:
        scene, selected, carried = self.scene, self.selected, None
        if self._pressed is not None and self._drag is not None:
            carried = (self._pressed, self._drag)
        elif scene.last and self._slide.progress < 1:
            start, end = map(self.centre_of, scene.last)
            carried = (scene.last[1], end - (end - start) * (1 - self._slide.progress) ** 2)
        scene = scene._replace(
            flipped=self.flipped,
            selected=selected,
            targets=() if selected is None else self.reachable(selected),
            focused=self.current if self._by_keyboard and self.hasFocus() else None,
            carried=carried,
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_scene(scene, painter, self.grid, MARGIN)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        square = self._square_at(event.position())
        self._by_keyboard, self._pressed, self._drag = False, None, None
        if square is None or event.button() != Qt.MouseButton.LeftButton:
            self.selected = None
        elif self.can_lift(square):
            self._was_selected = square == self.selected
            self.current = self.selected = self._pressed = square
        else:
            self.current = square
            self.click(square)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, square = event.position(), self._square_at(event.position())
        if self._pressed is None:
            liftable = square is not None and self.can_lift(square)
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if liftable else Qt.CursorShape.ArrowCursor
            )
        elif self._drag is not None or square != self._pressed:
            self._drag = point
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, end = self._pressed, self._square_at(event.position())
        if start is not None and end != start:
            self.current = start if end is None else end
            self.drop(start, end)
        elif start is not None and self._drag is None:
            self.selected = start if self._was_selected else None
            self.click(start)
        self._pressed = self._drag = None
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = ARROWS.get(event.key())
        if step and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            sign = -1 if self.flipped else 1
            rank, file = divmod(self.current, 9)
            self.current = (rank - sign * step[0]) % 10 * 9 + (file + sign * step[1]) % 9
            self.setAccessibleDescription(describe_square(self.scene.board, self.current))
        elif event.key() in (_Key.Key_Space, _Key.Key_Return, _Key.Key_Enter):
            self.click(self.current)
        elif event.key() == _Key.Key_Escape and self.selected is not None:
            self.selected = self._pressed = self._drag = None
        else:
            event.ignore()
            return
        self._by_keyboard = True
        self.update()

    def _square_at(self, point: QPointF) -> int | None:
        cell = self.grid.cell_at(point)
        if cell is None:
            return None
        square = (9 - cell // 9) * 9 + cell % 9
        return 89 - square if self.flipped else square
