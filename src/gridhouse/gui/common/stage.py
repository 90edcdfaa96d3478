"""The layout of every page with a board: the board as large as it can be, a panel beside it."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from gridhouse.gui.common.panel import Panel
from gridhouse.gui.common.theme import GAP, MARGIN, PANEL_WIDTH, theme

_SHORTEST_PANEL = 560


class Stage(QWidget):
    """Keeps the two side by side and centred, however wide or tall the window is."""

    _aspect = 1.0

    def arrange(self, board: QWidget, panel: QLayout) -> None:
        self._board = board
        self._panel = Panel(panel)
        board.setParent(self)
        self._panel.setParent(self)
        self.setFocusProxy(board)

    def set_aspect(self, aspect: float) -> None:
        """The board's width over its height."""
        if aspect != self._aspect:
            self._aspect = aspect
            self._place()

    def minimumSizeHint(self) -> QSize:
        return QSize(2 * PANEL_WIDTH, PANEL_WIDTH)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._place()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._place()

    def _place(self) -> None:
        look = theme()
        panel_width = look.px(PANEL_WIDTH) + 2 * max(1, look.outline)
        gap, margin = look.px(GAP - 4), look.px(MARGIN - 4)
        tallest = self.height() - margin - 2
        width = min(self.width() - panel_width - gap - 2 * margin, round(tallest * self._aspect))
        height = min(tallest, max(round(width / self._aspect), look.px(_SHORTEST_PANEL)))
        left, top = (self.width() - width - gap - panel_width) // 2, 2 + (tallest - height) // 2
        self._board.setGeometry(left, top, width, height)
        self._panel.setGeometry(left + width + gap, top, panel_width, height)
        self.placed()

    def placed(self) -> None:
        """Called once the board has its place."""
