"""A message with buttons, shown within a page in place of a pop-up."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from gridhouse.gui.theme import SMALL_GAP
from gridhouse.gui.widgets.accessibility import announce
from gridhouse.gui.widgets.buttons import Button
from gridhouse.gui.widgets.labels import delete_widget, label, with_role
from gridhouse.gui.widgets.layouts import column, row

Tone = Literal["plain", "hint", "good", "error"]
NoticeAction = tuple[str, Callable[[], object]]

_MOST_IN_A_ROW = 4


class Notice(QFrame):
    """A title, a text and a row of buttons. It is hidden while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        with_role(self, "notice")
        self._title = label(role="strong", wrap=True)
        self._text = label(role="notice-text", wrap=True)
        self._button_row, self._choices = row(), QGridLayout()
        self._buttons: list[Button] = []
        self._idle: tuple[str, Sequence[NoticeAction]] = ("", ())
        self._is_idle = False
        layout = column(self._title, self._text, self._button_row, self._choices, gap=SMALL_GAP - 2)
        layout.setContentsMargins(10, 8, 10, 8)
        self.setLayout(layout)
        self.hide()

    def show_text(
        self, text: str, tone: Tone = "plain", title: str = "", actions: Sequence[NoticeAction] = ()
    ) -> None:
        self._show(text, tone, title, actions)
        announce(self, f"{title} {text}")

    def show_choices(self, text: str, actions: Sequence[NoticeAction]) -> None:
        """Like `show_text`, with buttons of equal standing. They fill as many rows as they need."""
        self._show(text, "hint", "", ())
        per_row = _MOST_IN_A_ROW if all(len(name) < 3 for name, _ in actions) else 2
        for index, (name, accept) in enumerate(actions):
            self._buttons.append(Button(name, accept, "small"))
            is_alone = index == len(actions) - 1 and index % per_row == 0
            self._choices.addWidget(
                self._buttons[-1], *divmod(index, per_row), 1, per_row if is_alone else 1
            )
        announce(self, text)

    def set_idle_text(self, text: str, actions: Sequence[NoticeAction] = ()) -> None:
        """Set what is said whenever there is nothing else to say."""
        if text != self._idle[0]:
            self._idle = (text, actions)
            announce(self, text)
            if self._is_idle or self.isHidden():
                self._is_idle = False
                self.clear()

    def clear(self) -> None:
        text, actions = self._idle
        if not text:
            self._drop_buttons()
            self.hide()
        elif not self._is_idle:
            self._show(text, "plain", "", actions)
            self._is_idle = True

    @property
    def has_action_focus(self) -> bool:
        return any(button.hasFocus() for button in self._buttons)

    def focus_action(self) -> None:
        if self._buttons:
            self._buttons[0].setFocus()

    def _show(self, text: str, tone: Tone, title: str, actions: Sequence[NoticeAction]) -> None:
        self._title.setText(title)
        self._title.setVisible(bool(title))
        self._text.setText(text)
        self._text.setVisible(bool(text))
        self._drop_buttons()
        for name, accept in actions:
            self._buttons.append(Button(name, accept, "" if self._buttons else "primary"))
            self._button_row.addWidget(self._buttons[-1])
        self.setProperty("tone", tone)
        self.style().polish(self)
        self.show()
        self._is_idle = False

    def _drop_buttons(self) -> None:
        while self._buttons:
            button = self._buttons.pop()
            if button.hasFocus():  # or Qt would hand the focus to whatever comes next
                self._page().setFocus()
            delete_widget(button)

    def _page(self) -> QWidget:
        """The outermost enclosing widget that has a focus proxy."""
        page: QWidget = self
        outer = self.parentWidget()
        while outer:
            page, outer = outer if outer.focusProxy() else page, outer.parentWidget()
        return page
