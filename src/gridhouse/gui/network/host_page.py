"""The page on which a room is set up."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from gridhouse import catalog
from gridhouse.core.errors import GridhouseError
from gridhouse.core.match import time_control
from gridhouse.core.message import Message
from gridhouse.core.rules import CUSTOM_LEVEL, Game
from gridhouse.gui.common.buttons import Button
from gridhouse.gui.common.controls import Stepper, choices, preference, setting
from gridhouse.gui.common.layouts import card, column, framed
from gridhouse.gui.common.notice import Notice
from gridhouse.gui.common.sheet import titled_sheet
from gridhouse.gui.common.widgets import discard, rule
from gridhouse.gui.network.preferences import NetworkPreferences, name_row
from gridhouse.net.invitation import read_invitation
from gridhouse.net.messages import MOST_RACERS
from gridhouse.net.room_state import Terms
from gridhouse.text.language import say, sentence, tr

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window

_RACERS = range(2, MOST_RACERS + 1)


def host_page(window: "Window") -> QWidget:
    settings, form, notice = window.store.settings, _TermsForm(window), Notice()
    server = QLineEdit(placeholderText=tr("This computer"))

    def start() -> None:
        terms = replace(form.terms, open=settings.section("network", NetworkPreferences).open)
        try:
            if server.text().strip():
                window.network.enter(read_invitation(server.text()).address, terms)
            else:
                window.network.host(terms)
        except GridhouseError as error:
            notice.say(sentence(error.message), "error")

    games = {one: say(catalog.game(one).title) for one in catalog.GAME_IDS}
    begin = Button(tr("Open the room"), start, "primary", "play")
    body = card(
        setting(tr("Game"), choices(games, window.game_id, form.show_game)),
        *(form, rule(), name_row(settings)),
        setting(
            tr("Open to the local network"),
            preference(settings, "network", NetworkPreferences, "open"),
            tr("Anyone on it can then join with one click. Otherwise they need the invitation."),
        ),
        setting(tr("Server"), server, tr("Or the address of a machine that runs gridhouse serve.")),
        notice,
        gap=11,
    )
    page = titled_sheet(tr("Host a game"), window.go_back, body, action=begin)
    page.start_at(begin)
    return page


class _TermsForm(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._settings = window.store.settings
        self._layout, self._rows = column(), QWidget()
        self.setLayout(self._layout)
        self.terms = Terms(window.game_id)
        self.show_game(window.game_id)

    def show_game(self, game_id: str) -> None:
        game = catalog.game(game_id)
        last = self._settings.last_options(game)
        level = "" if game.duel else game.usual_level if last.level == CUSTOM_LEVEL else last.level
        self.terms = Terms(game_id, level, last.variant)
        discard(self._rows)
        rows = self._match_rows(game) if game.duel else self._race_rows(game)
        if len(game.variants.names) > 1:
            rows.insert(1, self._pick(say(game.variants.title), "variant", game.variants.names))
        self._rows = framed(column(*rows, gap=11))
        self._layout.addWidget(self._rows)

    def _change(self, **values: object) -> None:
        self.terms = replace(self.terms, **values)

    def _pick(self, title: str, field: str, names: Mapping[Any, Message]) -> QWidget:
        worded = {key: say(name) for key, name in names.items()}
        current, per_row = (
            getattr(self.terms, field),
            5 if len(names) <= 5 else (len(names) + 1) // 2,
        )
        return setting(
            title, choices(worded, current, lambda key: self._change(**{field: key}), per_row)
        )

    def _race_rows(self, game: Game[Any]) -> list[QWidget]:
        levels = {key: name for key, name in game.levels.items() if key != CUSTOM_LEVEL}
        seats: Stepper = Stepper(
            tr("Racers"), 2, _RACERS, lambda: self._change(seats=seats.value())
        )
        return [self._pick(tr("Level"), "level", levels), setting(tr("Racers"), seats)]

    def _match_rows(self, game: Game[Any]) -> list[QWidget]:
        paces = {key: say(name) for key, name in game.paces.names.items()}
        clocks = choices(
            paces, game.paces.usual, lambda key: self._change(control=time_control(key))
        )
        rows = [setting(say(game.paces.title), clocks)]
        if duel := game.duel:
            rows.insert(0, self._pick(tr("You play"), "side", dict(enumerate(duel.sides))))
            if duel.sizes:
                title = tr("Board size")
                size: Stepper = Stepper(
                    title,
                    duel.usual_size,
                    duel.sizes,
                    lambda: self._change(size=(size.value(),) * 2),
                )
                rows.append(setting(title, size))
        return rows
