"""One game of a network room, drawn by the game's own terminal."""

from typing import Any

from gridhouse import catalog
from gridhouse.cli.output import print_message
from gridhouse.cli.terminal.match import print_prompt
from gridhouse.core.game_spec import Deal, TwoPlayerSpec
from gridhouse.core.match_info import NETWORK_LEVEL
from gridhouse.core.message import Message, printable
from gridhouse.core.saved_game import new_game
from gridhouse.i18n.language import clock_text, tr
from gridhouse.net.client.replica import is_playing, own_member, replay, shared_length
from gridhouse.net.client.wording import describe_result, seat_name
from gridhouse.net.protocol.room_state import RoomState
from gridhouse.play.match import open_session
from gridhouse.storage.settings import Settings


class Round:
    """Replays a room's moves in a local session, and prints the board and the result."""

    def __init__(self, room: RoomState, settings: Settings) -> None:
        game = catalog.game(room.terms.game)
        self.two_player = game if isinstance(game, TwoPlayerSpec) else None
        self._identity = (room.round, room.setup)
        self._session = open_session(game, new_game(game.id, NETWORK_LEVEL, Deal(room.setup or {})))
        self.terminal = catalog.terminal_of(game.id)(self._session, settings)
        self._shown: tuple[str, ...] | None = None
        self._printed_ending = self._printed_result = False

    @property
    def to_move(self) -> int | None:
        return self.two_player.to_move(self._session.state) if self.two_player else None

    def is_played_in(self, room: RoomState) -> bool:
        return self._identity == (room.round, room.setup)

    def follow(self, room: RoomState) -> None:
        """Print what is new since the last call."""
        if self._shown != room.moves:
            self._draw(room)
        if room.phase == "over" and not self._printed_ending:
            self._printed_ending = True
            if self.two_player:
                for text in filter(None, describe_result(room, self._session.state)):
                    print_message(text)
            else:
                _print_ranking(room)
        if not self._printed_result and (result := self._result(room)):
            self._printed_result = True
            print(f"result: {result}", flush=True)

    def _result(self, room: RoomState) -> str | None:
        if self.two_player and room.outcome:
            return self.two_player.result_of(self._session.state, room.outcome)
        if own_member(room) is None or is_playing(room):
            return None
        return (None if self.two_player else self._session.outcome) or "lost"

    def _draw(self, room: RoomState) -> None:
        shown, self._shown = self._shown or (), room.moves
        replay(self._session.history, room.moves)
        if self.two_player:
            _print_moves(shown, room.moves)
        print(self.terminal.draw(), flush=True)
        if self.two_player and room.phase == "playing" and not self._session.outcome:
            _print_turn(self.two_player, self._session.state, room)


def _print_moves(shown: tuple[str, ...], moves: tuple[str, ...]) -> None:
    kept = shared_length(shown, moves)
    if kept < len(shown):
        print_message(Message("Moves were taken back."))
    for number, move in enumerate(moves[kept:], kept + 1):
        print(f"move {number}: {printable(move)}", flush=True)


def _print_turn(game: TwoPlayerSpec[Any], state: object, room: RoomState) -> None:
    side = game.to_move(state)
    name = tr("You") if side == room.you else seat_name(room, side)
    clocks = [one.clock for one in room.members if one and one.clock is not None]
    if clocks:
        print_message(f"[{' | '.join(clock_text(max(0, one)) for one in clocks)}] ", end="")
    print_message(Message("{side} to move: {name}.", side=game.side_name(state, side), name=name))
    if side == room.you:
        print_prompt(game.prompt(state))


def _print_ranking(room: RoomState) -> None:
    print_message(Message("The race is over."))
    ranked = [(one.rank, seat, one) for seat, one in enumerate(room.members) if one and one.rank]
    for rank, seat, one in sorted(ranked, key=lambda entry: entry[:2]):
        mark = f"{one.progress:.0%}" if one.seconds is None else clock_text(one.seconds)
        print_message(f"{rank}. {seat_name(room, seat)}  {mark}")
