"""Warnings across the top of the window. All are shown, until they are dismissed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea

from gridhouse.core.message import Message
from gridhouse.gui.theme import MARGIN, SMALL_GAP
from gridhouse.gui.widgets.accessibility import announce
from gridhouse.gui.widgets.buttons import Button
from gridhouse.gui.widgets.labels import label
from gridhouse.gui.widgets.layouts import column, framed, make_transparent, row
from gridhouse.i18n.language import tr, translate
from gridhouse.storage.files import NotSaved

_MAX_HEIGHT = 0.3  # of the window; beyond it the warnings scroll
_NOT_SAVED = "not saved"  # one key, however many files fail


class _Scroller(QScrollArea):
    """A scroll area that is as tall as its text, up to a share of the window."""

    def __init__(self, text: QLabel) -> None:
        super().__init__()
        self._text = text
        make_transparent(self)
        self.setWidget(text)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        text.setAutoFillBackground(False)

    def fit(self) -> None:
        wanted = self._text.heightForWidth(self.width())
        most = int(self.window().height() * _MAX_HEIGHT)
        self.setFixedHeight(max(0, min(wanted, most)))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if wanted > most else Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(self._text.text())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()


class Banner(QFrame):
    """Shows warnings, each once. A save warning is withdrawn when saving works again."""

    def __init__(self) -> None:
        super().__init__()
        self._messages: dict[str, Message] = {}
        self._text = label(role="notice-text", wrap=True)
        self._text.setMinimumWidth(1)  # a long path must not widen the window
        self._close = Button("", self._dismiss, icon="close")
        self._count = label(role="strong")
        self._scroller = _Scroller(self._text)
        line = row(column(self._count, self._scroller, gap=2), self._close)
        line.setStretch(0, 1)
        strip = framed(line, "notice", SMALL_GAP)
        strip.setProperty("tone", "error")
        layout = column(strip)
        layout.setContentsMargins(MARGIN - 4, 2, MARGIN - 4, SMALL_GAP)
        self.setLayout(layout)
        self.hide()

    def warn(self, message: Message) -> None:
        key = _NOT_SAVED if isinstance(message, NotSaved) else str(message)
        if key not in self._messages:
            announce(self, translate(message))
        self._messages[key] = message
        self.retranslate()

    def clear_save_warning(self) -> None:
        self._messages.pop(_NOT_SAVED, None)
        self.retranslate()

    def retranslate(self) -> None:
        shown = list(self._messages.values())
        self._count.setText(tr("Problems: {count}", count=len(shown)))
        self._count.setVisible(len(shown) > 1)
        self._text.setText("\n".join(map(translate, shown)))
        self._close.set_icon("close", tr("Close"))
        self.setVisible(bool(shown))
        self._scroller.fit()

    def _dismiss(self) -> None:
        self._messages.clear()
        self.retranslate()
