"""The base class for two-player games in the terminal."""

from collections.abc import Callable
from typing import cast

from gridhouse.cli.output import print_message
from gridhouse.cli.terminal.base import Terminal
from gridhouse.core.engine import Assessment, MoveRequest
from gridhouse.core.errors import GridhouseError
from gridhouse.core.game_spec import Prompt
from gridhouse.core.message import Message
from gridhouse.core.rules import State
from gridhouse.engines.players import HINT_SECONDS, analyst, move_chooser
from gridhouse.i18n.match_text import cannot_move, describe_hint, player_names
from gridhouse.play.computer_turns import ComputerTurnDriver, ErrorCallback
from gridhouse.play.match import Match
from gridhouse.play.session import Session
from gridhouse.storage.engine_settings import engine_settings_of
from gridhouse.storage.settings import Settings


def print_prompt(prompt: Prompt | None) -> None:
    if prompt:
        print_message(prompt.text)
    if prompt and prompt.choices:
        print_message(Message("Type one of: {words}", words=", ".join(prompt.choices)))


class _BlockingPlayer:
    """A `ComputerPlayer` that thinks in the calling thread."""

    def __init__(self, think: Callable[[MoveRequest], str]) -> None:
        self._think = think

    def ask(
        self, request: MoveRequest, on_move: Callable[[str], object], on_error: ErrorCallback
    ) -> None:
        try:
            move = self._think(request)
        except GridhouseError as error:
            on_error(error.message)
        else:
            on_move(move)

    def cancel(self) -> None:
        """Do nothing, since `ask` has already answered."""


class MatchTerminal(Terminal[State]):
    """Handles turns, hints, draws and resignation. A game adds `how_to_move` and `draw`."""

    own_commands = Message("resign gives up, and draw offers or accepts a draw.")

    def __init__(self, session: Session[State], settings: Settings) -> None:
        super().__init__(session, settings)
        self.match = cast(Match[State], session)
        self._game = self.match.game
        self._engines = engine_settings_of(settings, self._game.id)
        self._turn_driver = ComputerTurnDriver(
            self.match, self._player_for, self._raise_engine_error
        )
        self._offered_at: tuple[str, ...] | None = None

    def comment_on_position(self) -> None:
        match = self.match
        while match.ending is None and not match.player_to_move.is_person:
            self._turn_driver.request_move()
            if match.info.verdict is None:
                print(f"computer: {match.moves[-1]}\n{self.draw()}", flush=True)
        self._turn_driver.stop()
        if match.ending is None:
            name, side = player_names(self._game, match)[match.to_move], match.to_move
            print_message(Message("{side} to move: {name}.", side=match.side_name(side), name=name))
            print_prompt(match.game.prompt(match.state))

    def hint(self) -> None:
        move, advantage, *_ = self._assess()
        self.match.count_help()
        print_message(describe_hint(move, advantage))
        print(f"hint: {move}", flush=True)

    def enter(self, line: str) -> None:
        if line == "resign":
            self.match.resign(self.match.acting_side)
        elif line == "draw":
            self._offer_draw()
        else:
            self.match.play(self.read(line))
            self._offered_at = None

    def _offer_draw(self) -> None:
        match = self.match
        if len(match.info.human_sides) == 1:
            if match.computer_accepts_draw(self._assess().advantage):
                match.agree_draw()
            else:
                print_message(Message("The computer wants to play on."))
        elif self._offered_at == match.moves:
            match.agree_draw()
        else:
            self._offered_at = match.moves
            print_message(Message("A draw is offered. The other player types draw to accept."))

    def _assess(self) -> Assessment:
        match = self.match
        assess = analyst(match.game, self._engines)
        return assess(match.request_at(match.history.cursor, HINT_SECONDS))

    def _player_for(self, side: int) -> _BlockingPlayer:
        return _BlockingPlayer(
            move_chooser(self.match.game, self.match.info.players[side], self._engines)
        )

    def _raise_engine_error(self, reason: Message) -> None:
        raise GridhouseError(cannot_move(self._game, self.match.player_to_move, reason))
