"""What the page says during play, with the next actions as buttons. It stands in for pop-ups."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame

from gridhouse.gui.common.theme import SMALL_GAP
from gridhouse.gui.common.widgets import Button, column, discard, label, row, with_role

Tone = Literal["plain", "hint", "good", "error"]
Offer = tuple[str, Callable[[], object]]


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        with_role(self, "notice")
        self._title = label(role="strong", wrap=True)
        self._text = label(role="notice-text", wrap=True)
        self._offers = row()
        self._buttons: list[Button] = []
        layout = column(self._title, self._text, self._offers, gap=SMALL_GAP - 2)
        layout.setContentsMargins(10, 8, 10, 8)
        self.setLayout(layout)
        self.hide()

    def say(
        self, text: str, tone: Tone = "plain", title: str = "", offers: Sequence[Offer] = ()
    ) -> None:
        self._title.setText(title)
        self._title.setVisible(bool(title))
        self._text.setText(text)
        self._text.setVisible(bool(text))
        self._drop_buttons()
        for name, accept in offers:
            self._buttons.append(Button(name, accept, "" if self._buttons else "primary"))
            self._offers.addWidget(self._buttons[-1])
        self.setProperty("tone", tone)
        self.style().polish(self)
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, f"{title} {text}"))

    def clear(self) -> None:
        self._drop_buttons()
        self.hide()

    @property
    def holds_focus(self) -> bool:
        return any(button.hasFocus() for button in self._buttons)

    def focus_offer(self) -> None:
        if self._buttons:
            self._buttons[0].setFocus()

    def _drop_buttons(self) -> None:
        while self._buttons:
            button = self._buttons.pop()
            if button.hasFocus():  # or Qt would hand the focus to whatever comes next
                page = self.parentWidget()
                while page and not page.focusProxy():
                    page = page.parentWidget()
                (page or self).setFocus()
            discard(button)
