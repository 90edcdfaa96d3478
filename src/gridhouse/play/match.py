"""A session of a two-player game: turns, clocks, resignation, draws and rematches."""

from collections.abc import Callable

from msgspec.structs import replace

from gridhouse.core.engine import MoveRequest
from gridhouse.core.errors import IllegalMoveError, UnreadableError
from gridhouse.core.game_spec import OWN_POSITION, GameSpec, PlayedGame, TwoPlayerSpec
from gridhouse.core.match_info import EndCause, MatchInfo, Player, Verdict
from gridhouse.core.message import Message
from gridhouse.core.rules import Outcome, Record, State
from gridhouse.core.saved_game import SavedGame, new_id
from gridhouse.play.clock import awake_time
from gridhouse.play.session import Ending, Scoring, Session

_MOVES_TO_GO = 25  # a computer spreads its clock over this many


def open_session(game: GameSpec[State], saved: SavedGame) -> Session[State]:
    """A `Session` or `Match` for a saved game. Raises a `GridhouseError` if it is unplayable."""
    if saved.game != game.id:
        raise UnreadableError(Message("it holds another game"))
    if not isinstance(game, TwoPlayerSpec):
        return Session(game.rules, saved)
    for player in (saved.match or MatchInfo()).players:
        if player.remote or (player.level and player.level not in game.levels):
            raise UnreadableError(Message("it names a level that this game does not have"))
    return Match(game, saved)


class Match(Session[State]):
    """A session of a game for two."""

    sends_offers = False
    """Whether `agree_draw` only sends an offer to an opponent who answers it elsewhere."""

    def __init__(
        self, game: TwoPlayerSpec[State], saved: SavedGame, now: Callable[[], float] = awake_time
    ) -> None:
        super().__init__(game.rules, saved, now)
        self.game = game
        self.ending = Ending.DECIDED if self.outcome else None

    @property
    def info(self) -> MatchInfo:
        return self.saved.match or MatchInfo()

    @property
    def outcome(self) -> Outcome | None:
        verdict = self.info.verdict
        return self.rules.outcome(self.state) or (verdict.outcome if verdict else None)

    @property
    def won(self) -> bool:
        """Whether a person has beaten the computer."""
        outcome = self.outcome
        return outcome is not None and self.info.human_sides == [outcome.winner]

    @property
    def has_moves(self) -> bool:
        sides = (self.side_at(cursor) for cursor in range(self.history.length))
        return any(side in self.info.human_sides for side in sides)

    @property
    def hides_when_paused(self) -> bool:
        return self.info.control is not None

    @property
    def to_move(self) -> int:
        return self.game.to_move(self.state)

    @property
    def player_to_move(self) -> Player:
        return self.info.players[self.to_move]

    @property
    def acting_side(self) -> int:
        """The side that resigns or offers a draw: the lone person, or else the side to move."""
        people = self.info.human_sides
        return people[0] if len(people) == 1 else self.to_move

    @property
    def score(self) -> tuple[tuple[int, int], int]:
        """Wins by side, and draws, with this game once it is over."""
        (first, second), outcome = self.info.wins, self.outcome
        winner = outcome.winner if outcome else None
        wins = (first + (winner == 0), second + (winner == 1))
        return wins, self.info.draws + (outcome is Outcome.DRAW)

    def number_of(self, cursor: int) -> int:
        """The move number at the cursor, as this game's players count."""
        if self.game.counts_in_pairs:
            return (cursor + self.side_at(0)) // 2 + 1
        return self.plies_at(cursor) + 1

    def plies_at(self, cursor: int) -> int:
        """How many of the moves up to the cursor a record holds. An opening rule adds others."""
        record = self.history.record
        return len(self.game.as_record(PlayedGame(record.setup, moves=record.moves[:cursor])).moves)

    def side_name(self, side: int) -> Message:
        return self.game.side_name(self.state, side)

    def side_at(self, cursor: int) -> int:
        return self.game.to_move(self.history.state_at(cursor))

    def request_at(self, cursor: int, seconds: float | None) -> MoveRequest:
        record = self.history.record
        return MoveRequest(record.setup, record.moves[:cursor], seconds, self.info.seed)

    def transcript(self, names: tuple[str, str]) -> PlayedGame:
        """The game as other programs' files hold it."""
        setup = self.history.record.setup
        played = PlayedGame(setup, moves=self.moves, names=names, outcome=self.outcome)
        return self.game.as_record(played)

    # Clocks

    def clock_of(self, side: int) -> float | None:
        info = self.info
        if info.control is None:
            return None
        running = self.clock.elapsed - info.turn_began if side == self.to_move else 0.0
        return max(0.0, info.control.seconds - info.time_used[side] - running)

    @property
    def time_left(self) -> float | None:
        return self.clock_of(self.to_move)

    @property
    def thinking_time(self) -> float | None:
        """The seconds that a computer may spend on this move, or None without clocks."""
        left, control = self.time_left, self.info.control
        if left is None or control is None:
            return None
        return min(left / 4, left / _MOVES_TO_GO + control.increment / 2)

    def check_time(self) -> None:
        if self.time_left == 0:
            self._decide(Outcome.win_for(1 - self.to_move), EndCause.TIME)

    def _charge_clock(self, *, moved: bool) -> None:
        info, now = self.info, self.clock.elapsed
        if info.control:
            used = list(info.time_used)
            used[self.to_move] += now - info.turn_began - moved * info.control.increment
            self._set_info(time_used=(round(used[0], 3), round(used[1], 3)), turn_began=now)

    # Moves

    def play(self, move: str, scoring: Scoring | None = None) -> None:
        self.check_time()
        if self.ending:
            raise IllegalMoveError(Message("the game is over"))
        after = self.rules.apply(self.state, move)
        self._charge_clock(moved=True)
        self._record_move(move, after)
        self._after_change()

    @property
    def last_turn(self) -> int | None:
        """The cursor at which a person last had the move."""
        earlier = reversed(range(self.history.cursor))
        return next((one for one in earlier if self.side_at(one) in self.info.human_sides), None)

    @property
    def can_undo(self) -> bool:
        return self.ending is None and self.last_turn is not None

    def go_to(self, cursor: int) -> None:
        self.check_time()
        if self.ending is None:
            self._charge_clock(moved=False)
            super().go_to(cursor)

    def undo(self) -> None:
        if (cursor := self.last_turn) is not None:
            self.go_to(cursor)

    def redo(self) -> None:
        length, people = self.history.length, self.info.human_sides
        later = range(self.history.cursor + 1, length)
        self.go_to(next((one for one in later if self.side_at(one) in people), length))

    def replace_player(self, side: int, player: Player) -> None:
        """A change of players counts as help, since the level no longer tells who was beaten."""
        first, second = self.info.players
        self._set_info(players=(player, second) if side == 0 else (first, player))
        self._update_saved(level=self.info.level, hints=max(1, self.saved.hints))

    # Endings

    def resign(self, side: int) -> None:
        self._decide(Outcome.win_for(1 - side), EndCause.RESIGNATION)

    def agree_draw(self) -> None:
        self._decide(Outcome.DRAW, EndCause.AGREEMENT)

    def computer_accepts_draw(self, advantage: float) -> bool:
        """Whether the computer takes a draw, given the advantage of the side to move.

        It does when it stands clearly worse, or level in a game that is well under way.
        """
        own = -advantage if self.acting_side == self.to_move else advantage
        return own < -0.6 or (own <= 0.1 and self.rules.progress(self.state) >= 0.25)

    def _decide(self, outcome: Outcome, cause: EndCause) -> None:
        if self.ending is None:
            self._set_info(verdict=Verdict(outcome, cause))
            self._after_change()

    def _after_change(self) -> None:
        if self.outcome:
            self._end(Ending.DECIDED)
        else:
            self._notify_listeners()

    def _set_info(self, **changes: object) -> None:
        self.saved = replace(self.saved, match=replace(self.info, **changes))

    # The games that follow from this one

    @property
    def can_rematch(self) -> bool:
        return self.ending is not None and (bool(self.info.human_sides) or self.can_restart)

    def rematch(self) -> SavedGame | None:
        """The next game, with sides swapped and the score carried on. None if it must wait."""
        (first, second), draws = self.score
        players = self.info.players
        return self._follow_up_game(0, players=players[::-1], wins=(second, first), draws=draws)

    def branch(self, cursor: int) -> SavedGame:
        """This game again from an earlier move, as an assisted one with fresh clocks."""
        saved = self._follow_up_game(cursor, wins=self.info.wins, draws=self.info.draws)
        return replace(saved, hints=1, imported=self.saved.imported)

    def again(self) -> SavedGame:
        """A new game from the same start, between the same players."""
        is_assisted = OWN_POSITION in self.game.category(self.info.level, self.saved.record.setup)
        return replace(self._follow_up_game(0), level=self.info.level, hints=int(is_assisted))

    def _follow_up_game(self, cursor: int, **changes: object) -> SavedGame:
        info, record = self.info, self.history.record
        fresh = MatchInfo(info.players, info.seed + 1, control=info.control)
        return SavedGame(
            new_id(),
            self.saved.game,
            self.saved.level,
            Record(record.setup, record.moves[:cursor], cursor),
            match=replace(fresh, **changes),
        )
