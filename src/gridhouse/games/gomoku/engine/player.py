"""The computer player: a move at each level, and an assessment for hints and reviews."""

import math
import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from random import Random

from gridhouse.core.engine import (
    Assessment,
    MoveRequest,
    NoCandidateError,
    advantage_of,
    deadline_within,
)
from gridhouse.engines.scores import DECIDED, NO_NODE_LIMIT
from gridhouse.games.gomoku.engine.beginner import heuristic_move
from gridhouse.games.gomoku.engine.deepening import Engine, SearchResult
from gridhouse.games.gomoku.engine.levels import FULL_STRENGTH, LEVELS, HeuristicLevel, SearchLevel
from gridhouse.games.gomoku.engine.opening_moves import opening_move
from gridhouse.games.gomoku.engine.shapes import FIVE, UNSTOPPABLE_FOUR
from gridhouse.games.gomoku.rules.board import (
    PASS,
    Point,
    Rule,
    Stones,
    point_name,
    read_point,
    winning_row,
)
from gridhouse.games.gomoku.rules.position import Position, read_setup, replayed

_ASSESSING_SECONDS = 1.0  # unless the request has a limit
_OPENING_STONES = 3
_OPENING_LEVEL = HeuristicLevel((0.0, 0.0, 0.0), sees_forks=False, noise=0.5)
_NO_SEARCH = SearchLevel(0, 0)
_CLEAR_ADVANTAGE = 350  # the engine's value that is shown as about one half
_SMALL_TABLE = 1  # megabytes
_DECIDED_PLIES, _LINE_LEVEL = 41, SearchLevel(5, 1500)

engine_for = lru_cache(maxsize=1)(Engine)


def choose(level: str, request: MoveRequest) -> str:
    position = replayed(request.setup, request.moves)
    if position.opening.steps:
        strength = LEVELS[level].strength
        nodes = strength.nodes if isinstance(strength, SearchLevel) else 0
        return _opening_move(position, request, LEVELS[level].seconds, nodes)[0]
    size, rule, moves = position.size, position.rule, list(position.stones)
    return point_name(choose_move(size, rule, moves, level, request.seed, request.seconds))


def _opening_move(
    position: Position, request: MoveRequest, seconds: float, nodes: int
) -> tuple[str, int]:
    engine = Engine(position.size, position.rule, megabytes=_SMALL_TABLE)
    random = Random(f"{request.seed} {len(request.moves)}")
    return opening_move(engine, position, random, deadline_within(request.seconds, seconds), nodes)


def choose_move(
    size: int, rule: Rule, moves: Sequence[Point], level: str, seed: int, seconds: float | None
) -> Point:
    """The move after `moves`, within `seconds` if given. There must be one to make."""
    deadline = deadline_within(seconds, LEVELS[level].seconds)
    stones, colour, random = _stones(moves), len(moves) % 2, Random(f"{seed} {len(moves)}")
    if not moves:
        return size // 2 + random.randint(-1, 1), size // 2 + random.randint(-1, 1)
    engine, strength = engine_for(size, rule), LEVELS[level].strength
    if len(moves) < _OPENING_STONES:
        strength = _OPENING_LEVEL
    engine.use_threads(1)
    point = move_at_strength(engine, stones, colour, strength, random, deadline)
    if point is None:
        raise ValueError("there is no move to make")
    return point


def move_at_strength(
    engine: Engine,
    stones: Stones,
    colour: int,
    strength: HeuristicLevel | SearchLevel,
    random: Random,
    deadline: float,
) -> Point | None:
    """A move at that strength, or None if there is none. `stones` is in order of play."""
    size, rule = engine.size, engine.rule
    if isinstance(strength, HeuristicLevel):
        if point := heuristic_move(size, rule, stones, colour, strength, random, engine.blocked):
            return point
        strength = _NO_SEARCH
    elif engine.can_make(stones, 1 - colour, FIVE):
        strength = _NO_SEARCH
    elif strength != FULL_STRENGTH:  # what an engine remembers would change its move
        engine = Engine(size, rule, engine.blocked, _SMALL_TABLE)
        missed = _overlooked(engine, stones, colour, strength.miss_chance, random)
        if other := missed and engine.choose_other(stones, colour, deadline, missed, strength):
            return other.point
    result = engine.choose(stones, colour, deadline, strength)
    return result.point if result else None


def _overlooked(
    engine: Engine, stones: Stones, colour: int, chance: float, random: Random
) -> list[Point]:
    for side, threat in product((0, 1), (UNSTOPPABLE_FOUR, FIVE)):
        if engine.can_make(stones, side, threat):
            return []
    return [point for point in engine.likely_moves(stones, colour) if random.random() < chance]


def assess(request: MoveRequest) -> Assessment:
    """The best line and its score. The request's moves may include passes."""
    if "opening" in request.setup:
        position = replayed(request.setup, request.moves)
        if position.opening.steps:
            move, value = _opening_move(position, request, _ASSESSING_SECONDS, NO_NODE_LIMIT)
            return Assessment(move, advantage_of(value / _CLEAR_ADVANTAGE), (move,))
        request = request._replace(moves=tuple(map(point_name, position.stones)))
    deadline = time.monotonic() + (request.seconds or _ASSESSING_SECONDS)
    engine, colour = engine_for(*read_setup(request.setup)), len(request.moves) % 2
    stones = {read_point(move): ply % 2 for ply, move in enumerate(request.moves) if move != PASS}
    engine.use_threads(request.threads)
    if request.excluded:
        excluded = list(map(read_point, request.excluded))
        result = engine.choose_other(stones, colour, deadline, excluded)
    else:
        result = engine.choose(stones, colour, deadline)
    if result is None:
        raise NoCandidateError
    line = tuple(map(point_name, _principal_variation(engine, stones, colour, result)))
    if abs(result.value) > DECIDED:
        return Assessment(line[0], math.copysign(1, result.value), line, depth=result.depth)
    advantage = advantage_of(result.value / _CLEAR_ADVANTAGE)
    return Assessment(line[0], advantage, line, result.value, depth=result.depth)


def _principal_variation(
    engine: Engine, stones: Stones, colour: int, first: SearchResult
) -> Iterator[Point]:
    """The search keeps no line, so it is read back from the table.

    The table lacks the replies to fours and the last moves of a win, which short searches find.
    """
    point, is_decided = first.point, abs(first.value) > DECIDED
    for _ in range(_DECIDED_PLIES if is_decided else max(1, first.depth)):
        yield point
        if winning_row(stones, point, colour, engine.rule):
            return
        stones, colour = {**stones, point: colour}, 1 - colour
        if stored := engine.stored_move(stones, colour):
            point = stored
        elif is_decided or engine.can_make(stones, 1 - colour, FIVE):
            if not (result := engine.choose(stones, colour, math.inf, _LINE_LEVEL)):
                return
            point = result.point
        else:
            return


def _stones(moves: Sequence[Point]) -> Stones:
    return {point: index % 2 for index, point in enumerate(moves)}
