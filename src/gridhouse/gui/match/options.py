"""The rows of the options page that set up a match."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from gridhouse.core.duel import Duel
from gridhouse.core.match import LONGEST_NAME, Player, tidy_name
from gridhouse.core.rules import Game
from gridhouse.gui.common.controls import Stepper, choices, setting
from gridhouse.gui.common.layouts import column, framed, row
from gridhouse.gui.common.theme import GAP
from gridhouse.gui.common.widgets import rule
from gridhouse.storage.lineup import change_lineup, engines_of, lineup_of
from gridhouse.storage.settings import Settings
from gridhouse.text.language import say, tr


def change_options(settings: Settings, game: Game[Any], **values: object) -> None:
    settings.remember_options(game, replace(settings.last_options(game), **values))


def players_form(settings: Settings, game: Game[Any], duel: Duel[Any]) -> QWidget:
    """Only the rows that the chosen players need are shown."""
    lineup, outside = lineup_of(settings, game), engines_of(settings, game.id).engines
    computers = {Player(level=key): say(name) for key, name in game.levels.items()}
    computers |= {Player(engine=one.name): one.name for one in outside}
    first = Player(level=settings.last_options(game).level)
    first = Player(engine=lineup.engine) if lineup.engine else first

    def change(**values: object) -> None:
        change_lineup(settings, game, **values)
        arrange()

    def choose_first(player: Player) -> None:
        if player.level:
            change_options(settings, game, level=player.level)
        change(engine=player.engine)

    def ruled(name: str, control: QWidget) -> QWidget:
        return framed(column(rule(), setting(name, control), gap=GAP - 4))

    def arrange() -> None:
        mode = lineup_of(settings, game).mode
        for line, modes in lines.items():
            line.setHidden(mode not in modes)
        fields[1].setHidden(mode != "human")
        fields[0].setPlaceholderText(
            tr("Player {number}", number=1) if mode == "human" else tr("You")
        )

    fields = [QLineEdit(name, maxLength=LONGEST_NAME) for name in lineup.names]
    for number, field in enumerate(fields, 1):
        field.setPlaceholderText(tr("Player {number}", number=number))
        field.setAccessibleName(field.placeholderText())
        field.textEdited.connect(lambda: change(names=[tidy_name(one.text()) for one in fields]))
    modes = {
        "computer": tr("You and the computer"),
        "human": tr("Two people"),
        "watch": tr("Two computers"),
    }
    sides = dict(enumerate(map(say, duel.sides)))
    per_row = 6 if len(computers) <= 6 else 3
    level = choices(computers, first, choose_first, per_row)
    second = choices(computers, lineup.second, lambda player: change(second=player), per_row)
    side = choices(sides, int(lineup.side), lambda chosen: change(side=chosen))
    lines = {
        ruled(tr("Level"), level): ("computer", "watch"),
        ruled(tr("Against"), second): ("watch",),
        ruled(tr("You play"), side): ("computer",),
        ruled(tr("Names"), framed(row(*fields))): ("computer", "human"),
    }
    who = setting(tr("Players"), choices(modes, str(lineup.mode), lambda mode: change(mode=mode)))
    form = framed(column(who, *lines, gap=GAP - 4))
    arrange()
    return form


def size_row(settings: Settings, game: Game[Any], duel: Duel[Any]) -> QWidget:
    def resize() -> None:
        change_options(settings, game, size=(stepper.value(), stepper.value()))

    size = duel.size_for(settings.last_options(game).size)
    stepper = Stepper(tr("Board size"), size, duel.sizes, resize)
    return setting(tr("Board size"), stepper)
