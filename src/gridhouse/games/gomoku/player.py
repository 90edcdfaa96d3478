"""The computer as an opponent at each level, and as an adviser."""

import math
import time
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from gridhouse.games.gomoku.board import Point, Rule, Stones
from gridhouse.games.gomoku.engine import Engine
from gridhouse.games.gomoku.intuition import glance
from gridhouse.games.gomoku.levels import FULL_REACH, LEVELS, Eye, Reach
from gridhouse.games.gomoku.shapes import DECIDED

_USABLE_SHARE = 0.9  # of a time limit, since a search takes a moment to stop
_OPENING_STONES = 3
_OPENING_EYE = Eye((0.0, 0.0, 0.0), sees_forks=False, whim=0.5)
_NO_REACH = Reach(0, 0, solves=False)
_CLEAR_ADVANTAGE = 350  # the engine's value that is shown as about one half
_MOST_UNPROVEN = 0.95
_OPTIMISM = 20  # how much the engine overrates whoever is to move

_lasting_engine = lru_cache(maxsize=1)(Engine)


def choose_move(
    size: int, rule: Rule, moves: Sequence[Point], level: str, seed: int, seconds: float | None
) -> Point:
    """The move after `moves`, within `seconds` if given. There must be one to make."""
    limit = LEVELS[level].seconds if seconds is None else min(seconds, LEVELS[level].seconds)
    deadline = time.monotonic() + limit * _USABLE_SHARE
    stones, colour, random = _stones(moves), len(moves) % 2, Random(f"{seed} {len(moves)}")
    if not moves:
        return size // 2 + random.randint(-1, 1), size // 2 + random.randint(-1, 1)
    engine, sight = _lasting_engine(size, rule), LEVELS[level].sight
    if len(moves) < _OPENING_STONES:
        sight = _OPENING_EYE
    elif sight == FULL_REACH and engine.is_forced(stones, colour):
        deadline = 0
    point = move_by_sight(engine, stones, colour, sight, random, deadline)
    if point is None:
        raise ValueError("there is no move to make")
    return point


def move_by_sight(
    engine: Engine, stones: Stones, colour: int, sight: Eye | Reach, random: Random, deadline: float
) -> Point | None:
    """The stones are in order of play. None if there is no move."""
    size, rule = engine.size, engine.rule
    if isinstance(sight, Eye):
        if point := glance(size, rule, stones, colour, sight, random):
            return point
        sight = _NO_REACH
    elif sight != FULL_REACH:  # what an engine remembers would change its move
        engine = Engine(size, rule)
    choice = engine.choose(stones, colour, deadline, sight)
    return choice.point if choice else None


def judge(size: int, rule: Rule, moves: Sequence[Point], seconds: float) -> tuple[Point, float]:
    """The best move, and the prospects of the side to move: -1 or 1 if proven, else between."""
    deadline = time.monotonic() + seconds
    choice = _lasting_engine(size, rule).choose(_stones(moves), len(moves) % 2, deadline)
    if choice is None:
        raise ValueError("there is no move to make")
    if abs(choice.value) > DECIDED:
        return choice.point, math.copysign(1, choice.value)
    lead = (choice.value - _OPTIMISM) / _CLEAR_ADVANTAGE
    return choice.point, _MOST_UNPROVEN * math.atan(lead) / (math.pi / 2)


def _stones(moves: Sequence[Point]) -> Stones:
    return {point: index % 2 for index, point in enumerate(moves)}
