"""The base of every page without a board: a centred column that scrolls."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from gridhouse.gui.theme import GAP, MARGIN, SMALL_GAP
from gridhouse.gui.widgets.buttons import Button
from gridhouse.gui.widgets.labels import label
from gridhouse.gui.widgets.layouts import STRETCH, Item, column, framed, make_transparent, row
from gridhouse.i18n.language import tr


class FormPage(QScrollArea):
    def __init__(
        self, heading: QLayout, *items: Item, back: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self._back = back
        body = column(framed(heading, "heading", SMALL_GAP), *items, STRETCH, gap=GAP)
        centred = row(STRETCH, framed(body, "column"), STRETCH, gap=0)
        centred.setStretch(1, 1000)
        make_transparent(self)
        self.setWidget(framed(centred, margin=MARGIN))
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def set_initial_focus(self, widget: QWidget, margin: int = 0) -> None:
        """Focus the widget, and scroll it into view with that margin after layout."""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # or Tab would stop here and jump to it
        self.setFocusProxy(widget)
        sized = QTimer(self, singleShot=True)
        sized.timeout.connect(lambda: self.ensureWidgetVisible(widget, 0, margin))
        sized.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._back:
            self._back()
        else:
            super().keyPressEvent(event)


def titled_page(
    title: str, back: Callable[[], object], *items: Item, action: QWidget | None = None
) -> FormPage:
    """A form page with a title and a Back button. `action` stays visible beside the title."""
    heading = row(Button("", back, "quiet", "back", tr("Back")), label(title, "title"), STRETCH)
    if action:
        heading.addWidget(action)
    page = FormPage(heading, *items, back=back)
    page.setAccessibleName(title)
    return page
