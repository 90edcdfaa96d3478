"""The panel beside a board. Where even its smallest form lacks room, it scrolls."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QScrollArea

from gridhouse.gui.common.layouts import framed
from gridhouse.gui.common.theme import GAP
from gridhouse.gui.common.widgets import with_role
from gridhouse.text.language import tr


class Panel(QScrollArea):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self._layout = layout
        self._content = framed(layout, margin=GAP - 2)
        with_role(self, "panel").setWidget(self._content)
        self.setAccessibleName(tr("Controls"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAutoFillBackground(False)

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
        """Qt's own fitting would scroll as soon as the content is denied the size it prefers."""
        room, layout = self.viewport().size(), self._layout
        least = max(layout.totalMinimumSize().height(), layout.minimumHeightForWidth(room.width()))
        grew = least > max(room.height(), self._content.height())
        self._content.resize(room.width(), max(least, room.height()))
        if grew:  # by a notice, which is near the foot
            self.ensureVisible(0, least)
