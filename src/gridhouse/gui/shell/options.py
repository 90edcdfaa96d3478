"""The page on which a new game is set up."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gridhouse.core.request import Request
from gridhouse.core.rules import Game
from gridhouse.gui.common.controls import choices, setting
from gridhouse.gui.common.widgets import STRETCH, Button, card, row, rule
from gridhouse.gui.shell.sheet import titled_sheet
from gridhouse.text.language import say, tr

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window

_MINUTES = (3, 5, 10, 15, 30)


def options_page(window: "Window", game: Game[Any]) -> QWidget:
    settings = window.store.settings
    last = settings.last_options(game)

    def change(**values: object) -> None:
        settings.remember_options(game, replace(settings.last_options(game), **values))

    levels = {key: say(name) for key, name in game.levels.items()}
    variants = {key: say(name) for key, name in game.variants.items()}
    limits = {0: tr("Off")} | {
        minutes: tr("{minutes} min", minutes=minutes) for minutes in _MINUTES
    }
    start = Button(tr("Start"), lambda: window.start(Request(game.id, new=True)), "primary", "play")
    form = card(
        setting(tr("Level"), choices(levels, last.level, lambda level: change(level=level))),
        rule(),
        setting(
            tr("Timed challenge"),
            choices(limits, last.minutes, lambda minutes: change(minutes=minutes)),
            tr("Finish before the countdown ends."),
        ),
        rule(),
        setting(
            say(game.variant_title),
            choices(variants, last.variant, lambda variant: change(variant=variant), per_row=3),
        ),
        rule(),
        row(STRETCH, start),
    )
    page = titled_sheet(tr("New game of {game}", game=game.title), window.go_back, form)
    page.setFocusProxy(start)
    return page
