"""The pages that explain: rules, shortcuts and About."""

import platform
import sys
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QWidget

from gridhouse import __version__, catalog
from gridhouse.core.request import Request
from gridhouse.core.rules import Game
from gridhouse.gui.common import commands
from gridhouse.gui.common.buttons import Button
from gridhouse.gui.common.drawing import Picture
from gridhouse.gui.common.game_page import GamePage
from gridhouse.gui.common.host import ui_of
from gridhouse.gui.common.layouts import STRETCH, card, column, row
from gridhouse.gui.common.sheet import titled_sheet
from gridhouse.gui.common.theme import MARGIN
from gridhouse.gui.common.widgets import label, rule
from gridhouse.gui.match import commands as match_commands
from gridhouse.gui.shell import menus
from gridhouse.gui.shell.home import paint_logo
from gridhouse.text.language import say, tr

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window


def rules_page(window: "Window", game: Game[Any]) -> QWidget:
    cards, lessons = [], ui_of(game.id).lessons()
    for lesson in lessons:
        title, text = label(say(lesson.title), "large"), label(say(lesson.text), wrap=True)
        line = row(
            Picture(lesson.picture, 312), column(STRETCH, title, text, STRETCH), gap=MARGIN + 8
        )
        cards.append(card(line))
    base = window.pages.base
    is_on_table = isinstance(base, GamePage) and base.table.game is game
    play = window.go_back if is_on_table else partial(window.start, Request(game.id))
    page = titled_sheet(
        tr("How to play {game}", game=game.title),
        window.go_back,
        *cards,
        action=Button(tr("Start"), play, "primary", "play"),
    )
    page.setAccessibleDescription(" ".join(say(lesson.text) for lesson in lessons))
    return page


def shortcuts_page(window: "Window") -> QWidget:
    def named(listed: Iterable[commands.Command]) -> list[tuple[str, list[str]]]:
        return [(say(command.title), command.key_names) for command in listed]

    shared = named((commands.UNDO, commands.REDO, commands.HINT, commands.PAUSE))
    cards = [_keys_card(tr("In every game"), [*shared, (tr("Close a hint or a page"), ["Esc"])])]
    cards.append(_keys_card(tr("In games for two"), named(match_commands.ALL)))
    for game_id in catalog.GAME_IDS:
        ui = ui_of(game_id)
        gestures = [(say(what), [_as_labelled(say(how))]) for what, how in ui.gestures]
        cards.append(_keys_card(say(catalog.game(game_id).title), gestures + named(ui.commands)))
    cards.append(_keys_card(tr("Everywhere"), named(menus.ALL)))
    return titled_sheet(tr("Keyboard shortcuts"), window.go_back, *cards)


def _as_labelled(keys: str) -> str:
    """On a Mac, the key that Qt calls Ctrl is Command."""
    return keys.replace("Ctrl", "⌘") if sys.platform == "darwin" else keys


def _keys_card(title: str, entries: list[tuple[str, list[str]]]) -> QWidget:
    lines = [
        row(label(what), STRETCH, *(label(key, "key") for key in keys)) for what, keys in entries
    ]
    return card(label(title, "large"), *(part for one in lines for part in (rule(), one)), gap=5)


def about_page(window: "Window") -> QWidget:
    if catalog.kernels_are_compiled():
        kernels = tr("The solvers are compiled and run at full speed.")
    else:
        kernels = tr("The solvers are not compiled, so they are slower. A C compiler fixes that.")
    folder = label(tr("Your games are kept in {folder}", folder=window.store.folder), wrap=True)
    folder.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    folder.setMinimumWidth(1)
    words = column(
        label(f"Gridhouse {__version__}", "title"),
        label(tr("Classic grid games that teach you, and never lose your progress."), wrap=True),
        label(tr("Free software under the MIT licence."), "muted"),
    )
    versions = label(f"Python {platform.python_version()} · Qt {qVersion()}", "muted")
    top = row(Picture(paint_logo, 96), words, gap=MARGIN)
    return titled_sheet(
        tr("About Gridhouse"),
        window.go_back,
        card(top, rule(), label(kernels, wrap=True), folder, versions),
    )
