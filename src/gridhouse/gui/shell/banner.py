"""Warnings across the top of the window. The latest are shown, until they are dismissed."""

from PySide6.QtWidgets import QFrame

from gridhouse.core.message import Message
from gridhouse.gui.common.buttons import Button
from gridhouse.gui.common.layouts import column, framed, row
from gridhouse.gui.common.speech import announce
from gridhouse.gui.common.theme import MARGIN, SMALL_GAP
from gridhouse.gui.common.widgets import label
from gridhouse.storage.files import NotSaved
from gridhouse.text.language import say, tr

_MOST_SHOWN = 2
_NOT_SAVED = "not saved"  # one key, however many files fail


class Banner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._messages: dict[str, Message] = {}
        self._text = label(role="notice-text", wrap=True)
        self._text.setMinimumWidth(1)  # a long path must not widen the window
        self._close = Button("", self._dismiss, icon="close")
        line = row(self._text, self._close)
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
            announce(self, say(message))
        self._messages[key] = message
        self.reword()

    def saving_works_again(self) -> None:
        self._messages.pop(_NOT_SAVED, None)
        self.reword()

    def reword(self) -> None:
        shown = list(self._messages.values())[-_MOST_SHOWN:]
        self._text.setText("\n".join(map(say, shown)))
        self._close.set_glyph("close", tr("Close"))
        self.setVisible(bool(shown))

    def _dismiss(self) -> None:
        for key in list(self._messages)[-_MOST_SHOWN:]:
            del self._messages[key]
        self.reword()
