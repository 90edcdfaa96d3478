"""The computer player: a move at each level, and an assessment for hints and analysis."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random

from gridhouse.core.engine import (
    Assessment,
    MoveRequest,
    NoCandidateError,
    advantage_of,
    deadline_within,
)
from gridhouse.games.xiangqi.engine.beginner import heuristic_move
from gridhouse.games.xiangqi.engine.deepening import DEFAULT_MEGABYTES, Engine, Limits, SearchResult
from gridhouse.games.xiangqi.engine.levels import FULL_STRENGTH, LEVELS, TOP_LEVEL, HeuristicLevel
from gridhouse.games.xiangqi.openings.book import book_move
from gridhouse.games.xiangqi.rules.board import Move, legal_moves, move_name
from gridhouse.games.xiangqi.rules.position import Position, position_of
from gridhouse.games.xiangqi.rules.repetition_warnings import safe_moves

_OPENING_MOVES, _OPENING_NOISE = 4, 25
_FULL_ARMIES = 30  # pieces: a composed position may be numbered as the first move too
_SMALL_TABLE = 1  # megabytes
_HORSE = 400

_cached_engine = lru_cache(maxsize=1)(Engine)


def choose(level: str, request: MoveRequest) -> str:
    limits = Limits(deadline_within(request.seconds, LEVELS[level].seconds), seed=request.seed)
    position = position_of(request)
    if len(moves := list(legal_moves(position.board, position.side))) == 1:
        return move_name(moves[0])
    if len(request.moves) < LEVELS[level].book_plies:
        random = Random(f"{request.seed} {len(request.moves)}")
        if move := book_move(request.setup, request.moves, position.side, random):
            return move
    *_, last = search_at_level(level, engine_for(level), position, limits)
    return move_name(last.line[0])


def engine_for(level: str, megabytes: int = DEFAULT_MEGABYTES, threads: int = 1) -> Engine:
    """The engine for a level. A limited level gets a new, small one, so that its moves repeat."""
    if LEVELS[level].strength != FULL_STRENGTH:
        return Engine(_SMALL_TABLE)
    engine = _cached_engine(megabytes)
    engine.use_threads(threads)
    return engine


def search_at_level(
    level: str, engine: Engine, position: Position, limits: Limits
) -> Iterator[SearchResult]:
    """The results of a search, within both the level's limits and these."""
    strength, seed = LEVELS[level].strength, f"{limits.seed} {position.diagram.fen}"
    if isinstance(strength, HeuristicLevel):
        moves = [*(limits.search_moves or legal_moves(position.board, position.side))]
        move = heuristic_move(position, safe_moves(position, moves), strength, Random(seed))
        return iter([SearchResult((move,), 0, 0, 0)])
    is_opening = position.diagram.number <= _OPENING_MOVES
    is_opening &= sum(map(str.isalpha, position.board)) >= _FULL_ARMIES
    bounded = limits._replace(
        depth=min(limits.depth, strength.depth),
        nodes=min(limits.nodes, strength.nodes),
        noise=max(strength.noise, _OPENING_NOISE * is_opening),
        seed=seed,
    )
    return engine.iterate(position, bounded)


def moves_left(position: Position, request: MoveRequest) -> list[Move]:
    """The legal moves that a request does not exclude, or none if it excludes nothing."""
    if not request.excluded:
        return []
    legal = legal_moves(position.board, position.side)
    if left := [move for move in legal if move_name(move) not in request.excluded]:
        return left
    raise NoCandidateError


def assess(request: MoveRequest) -> Assessment:
    """The best line and its score. A win by repetition has neither centipawns nor a mate."""
    seconds = LEVELS[TOP_LEVEL].seconds if request.seconds is None else request.seconds
    position = position_of(request)
    limits = Limits(deadline_within(seconds), search_moves=moves_left(position, request))
    result = engine_for(TOP_LEVEL, threads=request.threads).best(position, limits)
    line = tuple(map(move_name, result.line))
    if result.mate_in:
        advantage = math.copysign(1, result.mate_in)
        return Assessment(line[0], advantage, line, None, result.mate_in, result.depth)
    advantage = advantage_of(result.value / _HORSE)
    centipawns = None if result.is_decided_by_repetition else result.value
    return Assessment(line[0], advantage, line, centipawns, None, result.depth)
