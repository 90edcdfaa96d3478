"""Small builders for labels, buttons and layouts, so that pages read as their structure."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gridhouse.gui.common.icons import line_icon
from gridhouse.gui.common.theme import GAP, MARGIN, SMALL_GAP, theme

STRETCH = None
Item = QWidget | QLayout | None

_Widget = TypeVar("_Widget", bound=QWidget)
_Box = TypeVar("_Box", bound=QBoxLayout)


def with_role(widget: _Widget, role: str) -> _Widget:
    widget.setProperty("role", role)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Always plain text, so that a file name or a player's words can never be markup."""
    result = with_role(QLabel(text), role)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setWordWrap(wrap)
    return result


class Elided(QLabel):
    """One line of plain text that gives way with an ellipsis where it has no room."""

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self._whole = ""
        with_role(self, role).setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def set_whole_text(self, text: str) -> None:
        self._whole = text
        self.setAccessibleName(text)
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))

    def resizeEvent(self, _: QResizeEvent) -> None:
        self.set_whole_text(self._whole)


def row(*items: Item, gap: int = SMALL_GAP) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, gap)


def column(*items: Item, gap: int = SMALL_GAP) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, gap)


def _filled(box: _Box, items: tuple[Item, ...], gap: int) -> _Box:
    box.setSpacing(gap)
    box.setContentsMargins(0, 0, 0, 0)
    for item in items:
        if isinstance(item, QWidget):
            box.addWidget(item)
        elif item is STRETCH:
            box.addStretch(1)
        else:
            box.addLayout(item)
    return box


def framed(layout: QLayout, role: str = "clear", margin: int = 0) -> QFrame:
    frame = with_role(QFrame(), role)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def card(*items: Item, gap: int = GAP) -> QFrame:
    return framed(column(*items, gap=gap), "card", MARGIN + 2)


def scrolling(name: str, layout: QLayout) -> QScrollArea:
    """Takes the height that is left, and scrolls if its content needs more."""
    area = QScrollArea(widgetResizable=True)
    area.setAccessibleName(name)
    area.setWidget(framed(layout))
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    area.viewport().setAutoFillBackground(False)
    return area


class PlainList(QListWidget):
    """Takes the height that is left, and keeps its current row in view as that changes."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(theme().px(34))

    def reveal(self) -> None:
        if self.count():
            self.scrollToItem(self.item(max(0, self.currentRow())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.reveal()


def rule() -> QFrame:
    return with_role(QFrame(), "rule")


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


class Button(QPushButton):
    """Takes focus from the keyboard only, so that a click never takes it from a board."""

    def __init__(
        self,
        text: str,
        pressed: Callable[[], object],
        role: str = "",
        icon: str = "",
        tip: str = "",
    ) -> None:
        super().__init__((" " if icon and text else "") + text.replace("&", "&&"))
        self._glyph = icon
        with_role(self, role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(text or tip)
        self.setToolTip(tip)
        self.clicked.connect(lambda: pressed())
        _paint_icon(self, icon, 18)

    def set_glyph(self, icon: str, tip: str) -> None:
        self._glyph = icon
        self.setAccessibleName(tip)
        self.setToolTip(tip)
        _paint_icon(self, icon, 18)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            _paint_icon(self, self._glyph, 18)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _clicked_by_enter(self, event):
            super().keyPressEvent(event)


class Tool(QToolButton):
    """An icon above a word, which follows an action."""

    def __init__(self, action: QAction, text: str, icon: str) -> None:
        super().__init__()
        self._action = action
        self._glyph = icon
        self.setText(text)
        self.setToolTip(action.toolTip())
        self.setCheckable(action.isCheckable())
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._trigger)
        action.changed.connect(self._follow)
        self._follow()
        _paint_icon(self, icon, 22)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _clicked_by_enter(self, event):
            super().keyPressEvent(event)

    def _trigger(self) -> None:
        """PySide leaks a little for each connection made straight to one of Qt's own slots."""
        self._action.trigger()

    def _follow(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setChecked(self._action.isChecked())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            _paint_icon(self, self._glyph, 22)


class ActionButton(Button):
    """Follows an action, and is named by it where it has no text."""

    def __init__(self, action: QAction, text: str, role: str = "", icon: str = "") -> None:
        super().__init__(text, action.trigger, role, icon, action.toolTip())
        self._action = action
        self.setAccessibleName(text or action.text())
        self.setCheckable(action.isCheckable())
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setChecked(self._action.isChecked())


def _clicked_by_enter(button: QAbstractButton, event: QKeyEvent) -> bool:
    """Outside a dialog, Qt gives only Space that meaning.

    A key still held from the winning move must not press the button that has just appeared.
    """
    entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
    if entered and (button.autoRepeat() or not event.isAutoRepeat()):
        button.click()
    return entered


def _paint_icon(button: QAbstractButton, name: str, size: int) -> None:
    if not name:
        return
    look = theme()
    side = look.px(size)
    pixels = round(side * button.devicePixelRatioF())
    colour = look.on_accent if button.property("role") == "primary" else look.ink
    icon = QIcon(line_icon(name, colour, pixels))
    if button.isCheckable():
        icon.addPixmap(line_icon(name, look.on_accent, pixels), QIcon.Mode.Normal, QIcon.State.On)
    icon.addPixmap(line_icon(name, look.muted, pixels, 0.45), QIcon.Mode.Disabled)
    button.setIcon(icon)
    button.setIconSize(QSize(side, side))
