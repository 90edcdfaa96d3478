"""The layout of every page with a board: the board as large as it can be, a panel beside it."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from gridhouse.gui.theme import GAP, MARGIN, PANEL_WIDTH, current_theme
from gridhouse.gui.widgets.labels import with_role
from gridhouse.gui.widgets.layouts import framed, make_transparent
from gridhouse.i18n.language import tr

_SHORTEST_PANEL = 560


class BoardPage(QWidget):
    """Lays out a board and its panel side by side, centred in a window of any shape."""

    panel_widths = (PANEL_WIDTH, PANEL_WIDTH)
    """The least and the greatest. The panel takes what the board leaves."""
    _aspect = 1.0

    def set_content(self, board: QWidget, panel: QLayout) -> None:
        self._board = board
        self._panel = Panel(panel)
        board.setParent(self)
        self._panel.setParent(self)
        self.setFocusProxy(board)

    def set_aspect(self, aspect: float) -> None:
        """Set the board's width over its height."""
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
        theme = current_theme()
        least, most = (theme.px(one) + 2 * max(1, theme.outline) for one in self.panel_widths)
        gap, margin = theme.px(GAP - 4), theme.px(MARGIN - 4)
        tallest = self.height() - margin - 2
        room = self.width() - gap - 2 * margin
        width = min(room - least, round(tallest * self._aspect))
        panel_width = min(most, room - width)
        height = min(tallest, max(round(width / self._aspect), theme.px(_SHORTEST_PANEL)))
        left, top = (self.width() - width - gap - panel_width) // 2, 2 + (tallest - height) // 2
        self._board.setGeometry(left, top, width, height)
        self._panel.setGeometry(left + width + gap, top, panel_width, height)
        self.board_placed()

    def board_placed(self) -> None:
        """Called once the board has its place."""


class Panel(QScrollArea):
    """The column of controls beside a board. It scrolls only when it must."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self._layout = layout
        self._content = framed(layout, margin=GAP - 2)
        make_transparent(self)
        with_role(self, "panel").setWidget(self._content)
        self.setAccessibleName(tr("Controls"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # the arrows belong to the page

    def _fit(self) -> None:
        """Size the content.

        Qt's own fitting would scroll as soon as it lacks its preferred size.
        """
        room, layout = self.viewport().size(), self._layout
        least = max(layout.totalMinimumSize().height(), layout.minimumHeightForWidth(room.width()))
        grew = least > max(room.height(), self._content.height())
        self._content.resize(room.width(), max(least, room.height()))
        if grew:  # it grew by a notice, which is near the bottom
            self.ensureVisible(0, least)
