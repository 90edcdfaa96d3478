"""The page on which a new game is set up."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from gridhouse.core.message import Message
from gridhouse.core.request import Request
from gridhouse.core.rules import CUSTOM_LEVEL, SMALLEST_SIDE, Game
from gridhouse.gui.common.buttons import Button
from gridhouse.gui.common.controls import Stepper, choices, setting
from gridhouse.gui.common.layouts import STRETCH, card, column, framed, row
from gridhouse.gui.common.sheet import titled_sheet
from gridhouse.gui.common.theme import GAP
from gridhouse.gui.common.widgets import label, rule
from gridhouse.gui.match.options import change_options, players_form, size_row
from gridhouse.storage.settings import Settings
from gridhouse.text.language import say, tr

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window


def options_page(window: "Window", game: Game[Any]) -> QWidget:
    settings = window.store.settings
    rows = [players_form(settings, game, game.duel) if game.duel else _level_form(settings, game)]
    for field, choice in (("pace", game.paces), ("variant", game.variants)):
        count = len(choice.names)
        if count > 1:
            per_row = 4 if count > 6 else 3 if field == "variant" else 6
            control = _picker(settings, game, field, choice.names, per_row)
            detail = say(choice.detail) if choice.detail else ""
            rows.append(setting(say(choice.title), control, detail))
    if game.duel and game.duel.sizes:
        rows.append(size_row(settings, game, game.duel))
    start = Button(tr("Start"), lambda: window.start(Request(game.id, new=True)), "primary", "play")
    form = card(*(part for one in rows for part in (one, rule())), row(STRETCH, start), gap=GAP - 4)
    page = titled_sheet(tr("New game of {game}", game=game.title), window.go_back, form)
    page.start_at(start)
    return page


def _picker(
    settings: Settings,
    game: Game[Any],
    field: str,
    names: Mapping[str, Message],
    per_row: int = 6,
    then: Callable[[str], object] = str,
) -> QWidget:
    def choose(key: str) -> None:
        change_options(settings, game, **{field: key})
        then(key)

    worded = {key: say(name) for key, name in names.items()}
    return choices(worded, getattr(settings.last_options(game), field), choose, per_row)


def _level_form(settings: Settings, game: Game[Any]) -> QWidget:
    """The size is asked only of the custom level."""
    last = settings.last_options(game)

    def resize() -> None:
        change_options(settings, game, size=(rows.value(), columns.value()))

    def show_size(level: str) -> None:
        size.setVisible(level == CUSTOM_LEVEL)

    names = (tr("Rows"), tr("Columns"))
    rows, columns = (
        Stepper(name, value, range(SMALLEST_SIDE, max(SMALLEST_SIDE, most) + 1), resize)
        for name, value, most in zip(names, last.size, game.largest, strict=True)
    )
    size = framed(row(STRETCH, label(names[0]), rows, label(names[1]), columns, gap=GAP))
    level = setting(tr("Level"), _picker(settings, game, "level", game.levels, then=show_size))
    form = framed(column(level, size, gap=GAP))
    show_size(last.level)
    return form
