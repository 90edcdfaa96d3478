"""The page on which a new game is set up."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gridhouse.core.message import Message
from gridhouse.core.request import Request
from gridhouse.core.rules import CUSTOM_LEVEL, SMALLEST_SIDE, Game
from gridhouse.gui.common.controls import Stepper, choices, setting
from gridhouse.gui.common.theme import GAP
from gridhouse.gui.common.widgets import STRETCH, Button, card, framed, label, row, rule
from gridhouse.gui.shell.sheet import titled_sheet
from gridhouse.text.language import say, tr

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window


def options_page(window: "Window", game: Game[Any]) -> QWidget:
    settings = window.store.settings
    last = settings.last_options(game)

    def change(**values: object) -> None:
        options = replace(settings.last_options(game), **values)
        settings.remember_options(game, options)
        size.setVisible(options.level == CUSTOM_LEVEL)

    def pick(field: str, names: Mapping[str, Message], per_row: int = 6) -> QWidget:
        worded = {key: say(name) for key, name in names.items()}
        return choices(worded, getattr(last, field), lambda key: change(**{field: key}), per_row)

    def resize() -> None:
        change(size=(rows.value(), columns.value()))

    rows, columns = (
        Stepper(name, value, range(SMALLEST_SIDE, max(SMALLEST_SIDE, most) + 1), resize)
        for name, value, most in zip(
            (tr("Rows"), tr("Columns")), last.size, game.largest, strict=True
        )
    )
    size = framed(row(STRETCH, label(tr("Rows")), rows, label(tr("Columns")), columns, gap=GAP))
    pace, variant = game.paces, game.variants
    start = Button(tr("Start"), lambda: window.start(Request(game.id, new=True)), "primary", "play")
    form = card(
        setting(tr("Level"), pick("level", game.levels)),
        size,
        rule(),
        setting(say(pace.title), pick("pace", pace.names), say(pace.detail) if pace.detail else ""),
        rule(),
        setting(say(variant.title), pick("variant", variant.names, (len(variant.names) + 1) // 2)),
        rule(),
        row(STRETCH, start),
    )
    size.setVisible(last.level == CUSTOM_LEVEL)
    page = titled_sheet(tr("New game of {game}", game=game.title), window.go_back, form)
    page.setFocusProxy(start)
    return page
