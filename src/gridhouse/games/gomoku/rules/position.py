"""A Gomoku position, and the `Rules` that play it. A move is a point's name, and Black begins.

A setup has a `size` and a `rule`. It may also name an `opening` rule, and under renju say
`tournament`: then forbidden points are not shown, and a foul loses.
"""

from collections.abc import Iterable
from functools import reduce
from itertools import product
from typing import NamedTuple

from gridhouse.core.errors import IllegalMoveError, UnreadableError
from gridhouse.core.message import Message
from gridhouse.core.rules import Outcome, Setup
from gridhouse.games.gomoku.rules.board import (
    BLACK,
    SIZES,
    Point,
    Rule,
    Stones,
    point_name,
    read_point,
    require_free,
    winning_row,
)
from gridhouse.games.gomoku.rules.opening_rules import Opening, OpeningRule
from gridhouse.games.gomoku.rules.renju import Foul, forbidden_points, foul_at

WRONG_SIZE = Message("the board must be square, from 9 to 20 points a side")
_FOULS = {
    Foul.OVERLINE: Message("six or more in a row"),
    Foul.DOUBLE_FOUR: Message("two fours at once"),
    Foul.DOUBLE_THREE: Message("two open threes at once"),
}


class Position(NamedTuple):
    size: int
    rule: Rule
    stones: Stones
    """In the order in which they were played."""
    winning_row: tuple[Point, ...] = ()
    skipped: int = 0
    """1 if the turn is not the one that the count of stones gives, as after a record's pass."""
    opening: Opening = Opening()
    is_tournament: bool = False
    foul: Foul | None = None
    """What the last stone made, if Black has lost by it."""

    @property
    def last(self) -> Point | None:
        return list(self.stones)[-1] if self.stones else None

    @property
    def has_fouls(self) -> bool:
        return self.rule is Rule.RENJU and to_move(self) == BLACK and not self.winning_row

    @property
    def forbidden(self) -> list[Point]:
        """The points that the side to move may not play. In a tournament it may, and loses."""
        is_guarded = self.has_fouls and not self.is_tournament
        return forbidden_points(self.stones, self.size) if is_guarded else []


def to_move(position: Position) -> int:
    """The colour of the next stone."""
    return (len(position.stones) + position.skipped) % 2


def player_to_move(position: Position) -> int:
    """Whose turn it is: 0 for the player who began as Black."""
    steps, is_swapped, *_ = position.opening
    return (steps[0].colour if steps else to_move(position)) ^ is_swapped


def make_setup(size: int, rule: Rule) -> Setup:
    return {"size": size, "rule": rule.value}


def read_setup(setup: Setup) -> tuple[int, Rule]:
    size, rule = setup.get("size"), setup.get("rule")
    if type(size) is not int or size not in SIZES:
        raise UnreadableError(WRONG_SIZE)
    if rule not in list(Rule):
        raise UnreadableError(Message("the rule must be freestyle, standard or renju"))
    return size, Rule(rule)


class GomokuRules:
    undo_is_help = True

    def start(self, setup: Setup) -> Position:
        position = Position(*read_setup(setup), {}, is_tournament=setup.get("tournament") is True)
        if "opening" not in setup:
            return position
        if setup["opening"] not in list(OpeningRule):
            raise UnreadableError(Message("it names an opening rule that Gridhouse does not know"))
        return position._replace(opening=Opening.under(OpeningRule(setup["opening"])))

    def apply(self, state: Position, move: str) -> Position:
        if not state.opening.steps:
            return self.place(state, read_point(move))
        opening, point = state.opening.after(move, state.stones, state.size)
        return (self.place(state, point) if point else state)._replace(opening=opening)

    def place(self, state: Position, point: Point) -> Position:
        """Put the next stone down, whatever an opening rule asks for."""
        require_free(state.stones, state.size, point)
        foul = foul_at(state.stones, state.size, point) if state.has_fouls else None
        if foul and not state.is_tournament:
            raise IllegalMoveError(
                Message(
                    "{cell} is forbidden to Black, as it makes {foul}",
                    cell=point_name(point),
                    foul=_FOULS[foul],
                )
            )
        colour = to_move(state)
        row = tuple(winning_row(state.stones, point, colour, state.rule) or ())
        return state._replace(stones={**state.stones, point: colour}, winning_row=row, foul=foul)

    def outcome(self, state: Position) -> Outcome | None:
        """A player's win by five or by a foul, or a draw when there is no allowed point."""
        if state.winning_row or state.foul:
            return Outcome.win_for(player_to_move(state) ^ (not state.foul))
        for x, y in product(range(state.size), repeat=2):
            if (x, y) not in state.stones and not (
                state.has_fouls and foul_at(state.stones, state.size, (x, y))
            ):
                return None
        return Outcome.DRAW

    def progress(self, state: Position) -> float:
        return len(state.stones) / state.size**2


def replayed(setup: Setup, moves: Iterable[str]) -> Position:
    return reduce(GomokuRules().apply, moves, GomokuRules().start(setup))


def end_reason(position: Position) -> Message | None:
    if position.winning_row:
        return Message("Five in a row.")
    if position.foul:
        return Message("Black loses by a foul: {foul}.", foul=_FOULS[position.foul])
    if len(position.stones) == position.size**2:
        return Message("The board is full.")
    if GomokuRules().outcome(position):
        return Message("Every point that is left is forbidden to Black.")
    return None
