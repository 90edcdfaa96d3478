"""The rows of the options page that set up a match."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from gridhouse.core.game_spec import BoardSizes, GameSpec, TwoPlayerSpec
from gridhouse.core.match_info import MAX_NAME_LENGTH, Player, clean_name
from gridhouse.gui.match.seats import Seats
from gridhouse.gui.theme import GAP
from gridhouse.gui.widgets.controls import Stepper, button_group, setting_row
from gridhouse.gui.widgets.labels import separator
from gridhouse.gui.widgets.layouts import column, framed, row
from gridhouse.i18n.language import tr, translate
from gridhouse.storage.engine_settings import engine_settings_of
from gridhouse.storage.player_settings import change_player_settings, player_settings_of
from gridhouse.storage.settings import Settings


def change_options(settings: Settings, game: GameSpec[Any], **values: object) -> None:
    settings.remember_options(game, replace(settings.last_options(game), **values))


def computer_choices(settings: Settings, game: GameSpec[Any]) -> tuple[dict[Player, str], Player]:
    """The name of each level and outside engine, and the one that was last chosen."""
    outside = engine_settings_of(settings, game.id).engines
    computers = {Player(level=key): translate(name) for key, name in game.levels.items()}
    computers |= {Player(engine=one.name): one.name for one in outside}
    engine = player_settings_of(settings, game).engine
    return computers, Player(engine=engine) if engine else Player(
        level=settings.last_options(game).level
    )


def players_form(settings: Settings, game: TwoPlayerSpec[Any]) -> QWidget:
    """The rows that choose the players. Only those that apply are shown."""
    players, (computers, first) = (
        player_settings_of(settings, game),
        computer_choices(settings, game),
    )

    def change(**values: object) -> None:
        change_player_settings(settings, game, **values)
        arrange()

    def choose_first(player: Player) -> None:
        if player.level:
            change_options(settings, game, level=player.level)
        change(engine=player.engine)

    def separated_row(name: str, control: QWidget) -> QWidget:
        return framed(column(separator(), setting_row(name, control), gap=GAP - 4))

    def arrange() -> None:
        mode = player_settings_of(settings, game).mode
        for line, modes in lines.items():
            line.setHidden(mode not in modes)
        fields[1].setHidden(mode != "human")
        fields[0].setPlaceholderText(
            tr("Player {number}", number=1) if mode == "human" else tr("You")
        )

    fields = [QLineEdit(name, maxLength=MAX_NAME_LENGTH) for name in players.names]
    for number, field in enumerate(fields, 1):
        field.setPlaceholderText(tr("Player {number}", number=number))
        field.setAccessibleName(field.placeholderText())
        field.textEdited.connect(lambda: change(names=[clean_name(one.text()) for one in fields]))
    modes = {
        "computer": tr("You and the computer"),
        "human": tr("Two people"),
        "watch": tr("Two computers"),
    }
    sides = dict(enumerate(map(translate, game.sides)))
    per_row = 7 if len(computers) <= 7 else 4
    level = button_group(computers, first, choose_first, per_row)
    second = button_group(computers, players.second, lambda player: change(second=player), per_row)
    side = button_group(sides, int(players.side), lambda chosen: change(side=chosen))
    lines: dict[QWidget, tuple[str, ...]] = {
        separated_row(tr("Level"), level): ("computer", "watch"),
        separated_row(tr("Against"), second): ("watch",),
        separated_row(tr("You play"), side): ("computer",),
        separated_row(tr("Names"), framed(row(*fields))): ("computer", "human"),
    }
    if len(settings.profiles.active()) > 1:  # profiles take the place of typed names
        lines[next(reversed(lines))] = ()
        lines[Seats(settings, game)] = ("human",)
    who = setting_row(
        tr("Players"), button_group(modes, str(players.mode), lambda mode: change(mode=mode))
    )
    form = framed(column(who, *lines, gap=GAP - 4))
    arrange()
    return form


def size_row(settings: Settings, game: GameSpec[Any], sizes: BoardSizes) -> QWidget:
    def resize() -> None:
        change_options(settings, game, size=(stepper.value(), stepper.value()))

    size = sizes.or_default(settings.last_options(game).size)[0]
    stepper = Stepper(tr("Board size"), size, sizes.rows, resize)
    return setting_row(tr("Board size"), stepper)
