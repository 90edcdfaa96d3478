"""The computer's moves under an opening rule, by minimax over the rule's next few steps.

Values are for Black, whoever holds it. Whoever chooses a colour takes the better one, so the
player who places a stone before that does best with the most even position.
"""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from gridhouse.games.gomoku.engine.deepening import Engine
from gridhouse.games.gomoku.engine.levels import FULL_STRENGTH
from gridhouse.games.gomoku.rules.board import BLACK, Point, point_name, read_point
from gridhouse.games.gomoku.rules.opening_rules import COLOURS, Action, points_alike
from gridhouse.games.gomoku.rules.position import GomokuRules, Position, to_move

_RULES = GomokuRules()
_LEAF_NODES = (20, 200, 1500, 10_000)  # for each position, in ever more careful passes
_HORIZON = 2  # stones
_CHOICES = 14  # of the stone to place now
_STRONG_REPLIES = (0, 1, 2)  # by their place in the policy
_WEAK_REPLIES = (5, 11)  # which may be what evens the game
_SPARE_OFFERS = 3  # fifth stones that are tried beyond those needed
_SPREAD = 3  # the farthest from the centre that the computer starts a free opening
_NOISE = 25  # so that of several even openings it does not always play the same


def opening_move(
    engine: Engine, position: Position, random: Random, deadline: float, nodes: int
) -> tuple[str, int]:
    """The move, and its value for the player who makes it. `nodes` limits each leaf's search."""
    opening, size = position.opening, position.size
    step, points = opening.steps[0], opening.points(position.stones, size)
    if step.action is Action.PLACE and len(position.stones) < 2:
        near = [point for point in points if max(abs(at - size // 2) for at in point) <= _SPREAD]
        return point_name(random.choice(near)), 0
    moves = opening.words or list(map(point_name, _points_to_try(engine, position, random)))
    noise = {move: random.random() * _NOISE * (step.action is Action.PLACE) for move in moves}
    best = _better_colour(engine, position) if COLOURS[BLACK] in moves else (moves[0], 0)
    with suppress(TimeoutError):
        for leaf_nodes in (count for count in _LEAF_NODES if count <= max(nodes, _LEAF_NODES[0])):
            planner = _Planner(engine, deadline, leaf_nodes, len(position.stones) + _HORIZON)
            values = {move: planner.worth_of(position, move) for move in moves}
            move = max(moves, key=lambda one: values[one] + noise[one])
            best = move, values[move]
    return best


def _better_colour(engine: Engine, position: Position) -> tuple[str, int]:
    """The colour to take if time runs out in the first pass. One very short search decides."""
    colour, level = to_move(position), FULL_STRENGTH._replace(nodes=_LEAF_NODES[0])
    result = engine.choose(position.stones, colour, math.inf, level)
    value = result.value if result else 0
    return COLOURS[colour if value >= 0 else 1 - colour], abs(value)


def _points_to_try(engine: Engine, position: Position, random: Random) -> list[Point]:
    opening, ranked = position.opening, _ranked_points(engine, position)
    if any(step.action is Action.CHOOSE for step in opening.steps):
        strong, rest = ranked[: _CHOICES // 2], ranked[_CHOICES // 2 : 3 * _CHOICES]
        return strong + random.sample(rest, min(len(rest), _CHOICES // 2))
    return ranked[:_CHOICES]


def _ranked_points(engine: Engine, position: Position) -> list[Point]:
    """The points that the next step allows, in the order of the policy."""
    likely = engine.likely_moves(position.stones, to_move(position))
    places = {point: place for place, point in enumerate(likely)}
    allowed = position.opening.points(position.stones, position.size)
    return sorted(allowed, key=lambda point: places.get(point, len(places)))


class _Planner:
    """One pass of the minimax. It raises `TimeoutError` at the deadline."""

    def __init__(self, engine: Engine, deadline: float, nodes: int, most_stones: int) -> None:
        self._engine, self._deadline, self._most_stones = engine, deadline, most_stones
        self._level = FULL_STRENGTH._replace(nodes=nodes)
        self._searched: dict[frozenset[tuple[Point, int]], int] = {}

    def worth_of(self, position: Position, move: str) -> int:
        """A move's value for the player who makes it."""
        step = position.opening.steps[0]
        if step.action is Action.OFFER:
            return self._search(_RULES.place(position, read_point(move)))
        colour = COLOURS.index(move) if move in COLOURS else step.colour
        value = self._value(_RULES.apply(position, move))
        return value if colour == BLACK else -value

    def _value(self, position: Position) -> int:
        opening, is_last = position.opening, len(position.stones) >= self._most_stones
        if not opening.steps or (is_last and not opening.words):
            return self._search(position)
        if opening.steps[0].action is Action.OFFER:
            return self._worst_offer(position)
        best = max(self.worth_of(position, move) for move in self._replies(position))
        return best if opening.steps[0].colour == BLACK else -best

    def _replies(self, position: Position) -> Iterator[str]:
        opening = position.opening
        yield from opening.words
        may_swap = any(step.action is Action.CHOOSE for step in opening.steps)
        places = (*_STRONG_REPLIES, *_WEAK_REPLIES * may_swap)
        for place, point in enumerate(
            () if opening.words else _ranked_points(self._engine, position)
        ):
            if place in places:
                yield point_name(point)

    def _worst_offer(self, position: Position) -> int:
        """The value of the last of Black's best fifth stones, which is the one that White keeps."""
        opening, values = position.opening, list[int]()
        due, ranked = opening.offers_due, _ranked_points(self._engine, position)
        while ranked and len(values) < due + _SPARE_OFFERS:
            values.append(self._search(_RULES.place(position, ranked[0])))
            alike = points_alike(ranked[:1], position.stones, position.size)
            ranked = [point for point in ranked if point not in alike]
        return sorted(values, reverse=True)[:due][-1]

    def _search(self, position: Position) -> int:
        key, colour = frozenset(position.stones.items()), to_move(position)
        if key not in self._searched:
            result = self._engine.choose(position.stones, colour, self._deadline, self._level)
            if time.monotonic() > self._deadline:
                raise TimeoutError
            self._searched[key] = (result.value if result else 0) * (1 if colour == BLACK else -1)
        return self._searched[key]
