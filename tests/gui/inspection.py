"""What a careful eye, and a screen reader, would find wrong with the page on show."""

import re

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QLabel,
    QLineEdit,
    QPushButton,
    QScrollBar,
    QToolButton,
    QWidget,
)

from gridhouse.games.sudoku.gui.pad import DigitButton
from gridhouse.gui.board.board_widget import BoardWidget
from gridhouse.gui.widgets.labels import ElidedLabel

_CONTROLS = (QAbstractButton, QAbstractScrollArea, QAbstractSlider, QLineEdit, BoardWidget)
_SLACK = 2  # pixels
_SAME_IN_CHINESE = re.compile(
    r"\S*[/\\]\S*|Swap2|Ctrl|Shift|Alt|Esc|Enter|Backspace|Del(ete)?|Home|End|Pg(Up|Down)|Gridhouse|gridhouse"
    r"|serve|Python|English|Letter|Gomocup|Ann|Player|Nishio|Wing|pbrain"
    r"|SudokuPad|SudokuWiki|f-puzzles|HoDoKu|Sue de Coq|Han Tseng|Nian Chen|xqbase.com"
)


def accessible_text(widget, kind=QAccessible.Text.Name):
    return QAccessible.queryAccessibleInterface(widget).text(kind)


def _shown(player):
    return [one for one in player.visible(QWidget) if not isinstance(one, QScrollBar)]


def _identity(widget):
    return (
        f"{type(widget).__name__} {accessible_text(widget)!r} in {type(widget.parent()).__name__}"
    )


def unnamed_controls(player):
    controls = [one for one in _shown(player) if isinstance(one, _CONTROLS)]
    return [_identity(one) for one in controls if not re.search(r"\w", accessible_text(one))]


def untranslated_texts(player):
    """Texts that hold an English word, on the page, in its tips or in the menus."""
    menus = [one.menu() for one in player.window.menuBar().actions()]
    texts = [action.text() for menu in menus for action in menu.actions()]
    for widget in _shown(player):
        texts += [
            accessible_text(widget),
            accessible_text(widget, QAccessible.Text.Description),
            widget.toolTip(),
        ]
    return [one for one in texts if re.search("[A-Za-z][a-z]{2}", _SAME_IN_CHINESE.sub("", one))]


def clipped_widgets(player):
    return [_identity(one) for one in _shown(player) if _lacks_room(one) or _sticks_out(one)]


def _lacks_room(widget):
    if isinstance(widget, QLabel) and not isinstance(widget, ElidedLabel):
        room, metrics, text = widget.contentsRect(), widget.fontMetrics(), widget.text()
        if widget.wordWrap():
            return bool(text) and widget.heightForWidth(widget.width()) > widget.height() + _SLACK
        needed = metrics.size(0, text)
        return needed.width() > room.width() + _SLACK or needed.height() > room.height() + _SLACK
    if isinstance(widget, QPushButton | QToolButton):
        beside = isinstance(widget, QPushButton) and not widget.icon().isNull()
        needed = widget.fontMetrics().horizontalAdvance(widget.text())
        needed += widget.iconSize().width() * beside
        return needed + 2 * _SLACK > widget.width() or (
            widget.height() + _SLACK < widget.sizeHint().height()
        )
    return False


def _sticks_out(widget):
    """A page that scrolls may be taller than its view, but no wider."""
    parent, place = widget.parentWidget(), widget.geometry()
    if isinstance(parent.parentWidget(), QAbstractScrollArea):
        return place.width() > parent.width()
    return not parent.rect().adjusted(-1, -1, 1, 1).contains(place) and not place.isEmpty()


def unreachable_buttons(player):
    """The buttons that Tab never visits. The Sudoku pad needs no stop, as digits can be typed."""
    stops = []
    while QApplication.focusWidget() not in stops:
        stops.append(QApplication.focusWidget())
        player.type("Tab")
    buttons = [one for one in player.visible(QAbstractButton) if one.isEnabled()]
    missed = [one for one in buttons if one not in stops and not isinstance(one, DigitButton)]
    return list(map(_identity, missed))


def ambiguous_shortcuts(player):
    """The keys that two actions share, in the window's menus or on the page."""
    actions = {one for one in player.window.menus._actions.values() if one.isEnabled()}
    actions |= set(player.page.findChildren(QAction))
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    return sorted({key for key in keys if keys.count(key) > 1})


def is_in_view(widget):
    window = widget.window()
    return window.rect().contains(QRect(widget.mapTo(window, QPoint()), widget.size()).center())
