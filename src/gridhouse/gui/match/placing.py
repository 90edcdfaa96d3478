"""A board on which a move is one cell: pointing, keys and the optional second click."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gridhouse.gui.common.drawing import repaint_hover
from gridhouse.gui.common.geometry import ARROWS, GridGeometry
from gridhouse.text.language import tr

_CHOOSING = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_SHADOW = 0.2  # of a cell; how far a previewed piece may reach beyond its own


class PlacingBoard(QWidget):
    """A game's board adds `paint`. Cells count row by row from the top left."""

    chosen = Signal(str)

    def __init__(self, side: int, margin: float, name_of: Callable[[int], str]) -> None:
        super().__init__()
        self._side = side
        self._margin = margin
        self._name_of = name_of
        self.hovered: int | None = None
        self.current = side // 2 * (side + 1)
        self.by_keyboard = False
        self.pending: int | None = None
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Board"))

    @property
    def grid(self) -> GridGeometry:
        area, side = QRectF(self.rect()), self._side
        return GridGeometry.fit(area, side, side, self._margin, self.devicePixelRatioF())

    @property
    def aimed(self) -> int | None:
        """Where the next move is previewed."""
        if self.pending is not None:
            return self.pending
        return self.current if self.by_keyboard else self.hovered

    @property
    def focused(self) -> int | None:
        return self.current if self.by_keyboard and self.hasFocus() else None

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def wants_confirming(self, cell: int) -> bool:
        return False

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.grid.cell_at(event.position()))

    def leaveEvent(self, _: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cell = self.grid.cell_at(event.position())
        pending, self.pending, self.by_keyboard = self.pending, None, False
        self.update()
        if cell is None or event.button() != Qt.MouseButton.LeftButton:
            return
        self.current = cell
        if cell != pending and self.wants_confirming(cell):
            self.pending = cell
        else:
            self.choose(cell)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click confirms, but is never refused as a second move."""
        if self.pending is not None or self.grid.cell_at(event.position()) != self.current:
            self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = ARROWS.get(event.key())
        if step and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            row, column = divmod(self.current, self._side)
            self.current = (row + step[0]) % self._side * self._side
            self.current += (column + step[1]) % self._side
            self.setAccessibleDescription(self._name_of(self.current))
        elif event.key() in _CHOOSING:
            if not event.isAutoRepeat():
                self.choose(self.current)
        elif event.key() != Qt.Key.Key_Escape or self.pending is None:
            event.ignore()
            return
        self.by_keyboard, self.pending = True, None
        self.update()

    def choose(self, cell: int) -> None:
        self.chosen.emit(self._name_of(cell))

    def _hover(self, cell: int | None) -> None:
        if cell != self.hovered and self.by_keyboard and cell is not None:
            self.by_keyboard = False
            self.update()
        repaint_hover(self, self.grid, self.hovered, cell, _SHADOW)
        self.hovered = cell
