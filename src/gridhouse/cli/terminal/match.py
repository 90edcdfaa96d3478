"""What the games for two share in the terminal. Each adds `how_to_move` and `draw`."""

from collections.abc import Callable
from typing import cast

from gridhouse import catalog
from gridhouse.cli.output import tell
from gridhouse.cli.terminal.contract import Terminal
from gridhouse.core.duel import Assessment, Turn
from gridhouse.core.errors import GridhouseError
from gridhouse.core.message import Message
from gridhouse.core.rules import State
from gridhouse.engines.thinking import HINT_SECONDS, analyst, thinker
from gridhouse.play.match import Match
from gridhouse.play.seats import Failed, Umpire
from gridhouse.play.session import Session
from gridhouse.storage.lineup import engines_of
from gridhouse.storage.settings import Settings
from gridhouse.text.match import cannot_move, describe_hint, player_names


class _WaitedSeat:
    """Thinks on the spot, since a terminal has nothing else to do meanwhile."""

    def __init__(self, think: Callable[[Turn], str]) -> None:
        self._think = think

    def ask(self, turn: Turn, reply: Callable[[str], object], failed: Failed) -> None:
        try:
            move = self._think(turn)
        except GridhouseError as error:
            failed(error.message)
        else:
            reply(move)

    def cancel(self) -> None:
        """It has always answered by now."""


class MatchTerminal(Terminal[State]):
    own_commands = Message("resign gives up, and draw offers or accepts a draw.")

    def __init__(self, session: Session[State], settings: Settings) -> None:
        super().__init__(session, settings)
        self.match = cast(Match[State], session)
        self._game = catalog.game(session.facts.game)
        self._engines = engines_of(settings, self._game.id)
        self._umpire = Umpire(self.match, self._seat_of, self._give_up)
        self._offered_at: tuple[str, ...] | None = None

    def remark(self) -> None:
        match = self.match
        while match.ending is None and not match.mover.is_person:
            self._umpire.prompt()
            if match.terms.verdict is None:
                print(f"computer: {match.moves[-1]}\n{self.draw()}", flush=True)
        self._umpire.stop()
        if match.ending is None:
            name, side = player_names(self._game, match)[match.to_move], match.to_move
            tell(Message("{side} to move: {name}.", side=match.duel.sides[side], name=name))

    def hint(self) -> None:
        move, prospects, *_ = self._assess()
        self.match.count_help()
        tell(describe_hint(move, prospects))
        print(f"hint: {move}", flush=True)

    def enter(self, line: str) -> None:
        if line == "resign":
            self.match.resign(self.match.speaker)
        elif line == "draw":
            self._offer_draw()
        else:
            self.match.play(self.read(line))
            self._offered_at = None

    def _offer_draw(self) -> None:
        match = self.match
        if len(match.terms.people) == 1:
            if match.tempts_computer(self._assess().prospects):
                match.agree_draw()
            else:
                tell(Message("The computer wants to play on."))
        elif self._offered_at == match.moves:
            match.agree_draw()
        else:
            self._offered_at = match.moves
            tell(Message("A draw is offered. The other player types draw to accept."))

    def _assess(self) -> Assessment:
        match = self.match
        assess = analyst(match.rules, match.duel, self._engines)
        return assess(match.turn_at(match.history.cursor, HINT_SECONDS))

    def _seat_of(self, side: int) -> _WaitedSeat:
        return _WaitedSeat(thinker(self.match.duel, self.match.terms.players[side], self._engines))

    def _give_up(self, reason: Message) -> None:
        raise GridhouseError(cannot_move(self._game, self.match.mover, reason))
