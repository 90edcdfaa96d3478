"""Forced wins as whole lines of moves, from the proofs of the solver and of the search.

Each function raises `TimeoutError` if its deadline leaves the question open.
"""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from typing import NamedTuple

from gridhouse.engines.scores import DECIDED
from gridhouse.games.gomoku.engine.levels import FULL_STRENGTH
from gridhouse.games.gomoku.engine.player import engine_for
from gridhouse.games.gomoku.rules.board import (
    DIRECTIONS,
    WHITE,
    Point,
    Rule,
    Stones,
    along,
    is_free,
    run_through,
    winning_row,
)
from gridhouse.games.gomoku.rules.position import Position, to_move
from gridhouse.games.gomoku.rules.renju import foul_at

_SHORTENING_NODES = 2000
_FIRST_TURN = 0.2  # seconds
_PROOF = FULL_STRENGTH._replace(stops_at_proof=True)


class ForcedWin(NamedTuple):
    line: tuple[Point, ...]
    """The attacker's moves and the best replies, up to the five."""
    by_fours: bool
    """Whether it is a VCF. If not, it is a VCT."""


class Defence(NamedTuple):
    point: Point | None
    """None if there is no legal move."""
    holds: bool


def forced_win(position: Position, deadline: float) -> tuple[Point, ...] | None:
    """The line of any forced win for the side to move, or None once it is known to have no VCT.

    Only the solver can show that there is none, but the playing search finds many long wins sooner,
    and those with a quiet move. So they take turns, with ever more time. Both keep in their tables
    what they have found.
    """
    seconds = _FIRST_TURN
    while True:
        with suppress(TimeoutError):
            if not _first_move(position, min(deadline, time.monotonic() + seconds), threes=True):
                return None
            if win := win_by_threats(position, deadline):
                return win.line
        if line := _searched_win(position, min(deadline, time.monotonic() + seconds), deadline):
            return line
        if time.monotonic() > deadline:
            raise TimeoutError
        seconds *= 2


def win_by_threats(position: Position, deadline: float) -> ForcedWin | None:
    """The side to move's VCF, or else its VCT, or None if it has neither."""
    line: list[Point] = []
    while not (fours := win_by_fours(position, deadline)):
        attack = _first_move(position, deadline, threes=True)
        if attack is None and not line:
            return None
        if attack is None:
            raise TimeoutError  # the solver's table lost a part of the proof
        position = placed(position, attack)
        defence = best_defence(position, deadline, threes=True)
        if defence.holds or defence.point is None:
            raise TimeoutError
        line += [attack, defence.point]
        position = placed(position, defence.point)
    return ForcedWin((*line, *fours), by_fours=not line)


def _searched_win(
    position: Position, turn_ends: float, deadline: float
) -> tuple[Point, ...] | None:
    """A win that the playing search proves within its turn, against the longest defences."""
    engine, line = engine_for(position.size, position.rule), list[Point]()
    while not position.winning_row:
        result = engine.choose(
            position.stones, to_move(position), deadline if line else turn_ends, _PROOF
        )
        if result is None or result.value * (-1) ** len(line) < DECIDED:
            return None
        if len(line) % 2 == 0:
            with suppress(TimeoutError):
                if fours := win_by_fours(position, min(deadline, time.monotonic() + _FIRST_TURN)):
                    return (*line, *fours)
        line.append(result.point)
        position = placed(position, result.point)
    return tuple(line)


def win_by_fours(position: Position, deadline: float) -> list[Point] | None:
    """A victory by continuous fours, and the shortest if that is quick to find."""
    attacks, reached = [], position
    while attack := _first_move(reached, deadline, threes=False):
        attacks.append(attack)
        reached = placed(reached, attack)
        if reached.winning_row or (reply := _answer_to_four(reached, attack)) is None:
            break
        reached = placed(reached, reply)
    line = _line_of_fours(position, attacks)
    for attack in attacks[:-1] if line else ():
        fewer = [one for one in attacks if one != attack]
        if shorter := _line_of_fours(position, fewer):
            attacks, line = fewer, shorter
    return line and (_ShortestFours(position, deadline).within(len(attacks) - 2) or line)


class _ShortestFours:
    """Iterative deepening over fours, since the solver's win need not be the shortest.

    It only proposes lines, by counting stones in rows of five. The rules then check each.
    """

    def __init__(self, position: Position, deadline: float) -> None:
        self._position, self._deadline, self._colour = position, deadline, to_move(position)
        self._nodes = 0

    def within(self, most: int) -> list[Point] | None:
        """A win by at most that many fours, if one is found within the limits."""
        lines = (self._search(self._position.stones, [], fours, set()) for fours in range(most + 1))
        return next(filter(None, lines), None)

    def _search(
        self, stones: Stones, attacks: list[Point], left: int, seen: set[frozenset[Point]]
    ) -> list[Point] | None:
        self._nodes += 1
        if self._nodes > _SHORTENING_NODES or time.monotonic() > self._deadline:
            return None
        for (five,) in self._gaps(stones, self._colour, 1):
            is_five = winning_row(stones, five, self._colour, self._position.rule)  # no overline
            if is_five and (line := _line_of_fours(self._position, [*attacks, five])):
                return line
        threats = {point for (point,) in self._gaps(stones, 1 - self._colour, 1)} if left else set()
        for pair in self._gaps(stones, self._colour, 2) if left else ():
            for four, block in (pair, pair[::-1]):
                if threats - {four} or (key := frozenset([*attacks, four])) in seen:
                    continue
                seen.add(key)
                after = {**stones, four: self._colour}
                if not self._is_foul(after, block):
                    after[block] = 1 - self._colour
                if line := self._search(after, [*attacks, four], left - 1, seen):
                    return line
        return None

    def _is_foul(self, stones: Stones, block: Point) -> bool:
        is_black = self._position.rule is Rule.RENJU and self._colour == WHITE
        return is_black and foul_at(stones, self._position.size, block) is not None

    def _gaps(self, stones: Stones, colour: int, count: int) -> list[tuple[Point, ...]]:
        """The empty points of each row of five that has that many, and else only this colour."""
        size, own = self._position.size, (point for point in stones if stones[point] == colour)
        rows = Counter(row for point in own for row in _rows_through(point, size))
        full = (row for row, filled in rows.items() if filled == 5 - count)
        gaps = (tuple(point for point in row if point not in stones) for row in full)
        return [gap for gap in gaps if len(gap) == count]


@cache
def _rows_through(point: Point, size: int) -> list[tuple[Point, ...]]:
    rows = (
        tuple(along(point, way, first + step) for step in range(5))
        for way in DIRECTIONS
        for first in range(-4, 1)
    )
    return [row for row in rows if all(is_free({}, size, one) for one in row)]


def best_defence(position: Position, deadline: float, *, threes: bool) -> Defence:
    """A reply that leaves the attacker no forced win, or else the one that resists longest.

    Every legal reply is tried, so this does not rely on the solver's choice of defences.
    """
    engine, attacker = engine_for(position.size, position.rule), 1 - to_move(position)
    resistance: dict[Point, tuple[bool, bool, int]] = {}
    for point in _legal_points(position):
        after = placed(position, point)
        if after.winning_row:
            return Defence(point, holds=True)
        win, nodes = engine.prove(after.stones, attacker, deadline, threes=False)
        needs_threes = win is None and threes
        if needs_threes:
            win, nodes = engine.prove(after.stones, attacker, deadline, threes=True)
        if win is None:
            return Defence(point, holds=True)
        # A four of the defender's only puts the question off, so it comes last.
        resistance[point] = (not fives_through(after, point), needs_threes, nodes)
    last = position.last
    blocks = (
        [point for point in fives_through(position, last) if point in resistance] if last else []
    )
    return Defence(max(blocks or resistance, key=resistance.__getitem__, default=None), holds=False)


def placed(position: Position, point: Point) -> Position:
    """The position after a move that is known to be legal."""
    colour = to_move(position)
    row = winning_row(position.stones, point, colour, position.rule) or ()
    return position._replace(stones={**position.stones, point: colour}, winning_row=tuple(row))


def fives_through(position: Position, stone: Point) -> list[Point]:
    """The empty points on which that stone's colour would make five with it."""
    size, rule, stones = position.size, position.rule, position.stones
    runs = {way: run_through(stones, stone, way, stones[stone]) for way in DIRECTIONS}
    ends = (
        along(run[at], way, step) for way, run in runs.items() for at, step in ((0, -1), (-1, 1))
    )
    return [
        point
        for point in ends
        if is_free(stones, size, point)
        and stone in (winning_row(stones, point, stones[stone], rule) or ())
    ]


def is_allowed(position: Position, point: Point) -> bool:
    return is_free(position.stones, position.size, point) and not (
        position.has_fouls and foul_at(position.stones, position.size, point)
    )


def _first_move(position: Position, deadline: float, *, threes: bool) -> Point | None:
    engine = engine_for(position.size, position.rule)
    return engine.prove(position.stones, to_move(position), deadline, threes=threes)[0]


def _legal_points(position: Position) -> Iterator[Point]:
    """Those nearest the last stone come first, as the likeliest defences."""
    x, y = position.last or (0, 0)
    points = product(range(position.size), range(position.size))
    nearest = sorted(points, key=lambda point: max(abs(point[0] - x), abs(point[1] - y)))
    return (point for point in nearest if is_allowed(position, point))


def _answer_to_four(position: Position, four: Point) -> Point | None:
    """The block, or any move if the block is forbidden. None if the stone makes no four."""
    fives = fives_through(position, four)
    blocks = (point for point in fives if is_allowed(position, point))
    return next(blocks, None) or next(_legal_points(position), None) if fives else None


def _line_of_fours(position: Position, attacks: Sequence[Point]) -> list[Point] | None:
    """The attacks with their forced replies, if by the rules they win by continuous fours."""
    line: list[Point] = []
    defender = 1 - to_move(position)
    threats = {
        five
        for stone, colour in position.stones.items()
        if colour == defender and attacks
        for five in fives_through(position, stone)
    }
    for attack in attacks:
        if not is_allowed(position, attack):
            return None
        position = placed(position, attack)
        if position.winning_row:
            return [*line, attack]
        reply = _answer_to_four(position, attack)
        if reply is None or threats - {attack}:
            return None
        position = placed(position, reply)
        line += [attack, reply]
        threats = set(fives_through(position, reply))
    return None
