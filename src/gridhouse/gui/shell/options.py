"""The page on which a new game is set up."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gridhouse.core.message import Message
from gridhouse.core.request import Request
from gridhouse.core.rules import CUSTOM_LEVEL, SMALLEST_SIDE, Game
from gridhouse.gui.common.controls import Stepper, choices, setting
from gridhouse.gui.common.sheet import titled_sheet
from gridhouse.gui.common.theme import GAP
from gridhouse.gui.common.widgets import STRETCH, Button, card, column, framed, label, row, rule
from gridhouse.gui.match.options import players_form, size_row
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
    if game.duel:
        rows_of_form = [players_form(settings, game, game.duel)]
    else:
        level = setting(tr("Level"), pick("level", game.levels))
        rows_of_form = [framed(column(level, size, gap=GAP))]
        size.setHidden(last.level != CUSTOM_LEVEL)
    for field, choice in (("pace", game.paces), ("variant", game.variants)):
        count = len(choice.names)
        if count > 1:
            control = pick(field, choice.names, 4 if count > 6 else 3 if field == "variant" else 6)
            detail = say(choice.detail) if choice.detail else ""
            rows_of_form.append(setting(say(choice.title), control, detail))
    if game.duel and game.duel.sizes:
        rows_of_form.append(size_row(settings, game, game.duel))
    start = Button(tr("Start"), lambda: window.start(Request(game.id, new=True)), "primary", "play")
    form = card(
        *(part for one in rows_of_form for part in (one, rule())), row(STRETCH, start), gap=GAP - 4
    )
    page = titled_sheet(tr("New game of {game}", game=game.title), window.go_back, form)
    page.start_at(start)
    return page
