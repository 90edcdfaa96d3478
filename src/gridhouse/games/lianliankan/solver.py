"""Decide whether a board can be cleared."""

import time
from enum import Enum, auto
from itertools import count
from random import Random
from typing import NamedTuple

from gridhouse.games.lianliankan.board import Board, Pair
from gridhouse.games.lianliankan.solver_kernel import Solver

_PROVING_SIZE = 16  # a run with this many times the usual budget starts from the beginning
_MOST_TAKEN_BACK = 70  # moves of the longest line


class Solvability(Enum):
    WINNABLE = auto()
    LOST = auto()
    UNKNOWN = auto()


class Analysis(NamedTuple):
    """Whether a board can be cleared, and how."""

    solvability: Solvability
    line: tuple[Pair, ...] = ()
    """A winning line or, where the answer is unknown, the longest that was found."""


def legal_moves(board: Board) -> list[Pair]:
    return Solver(board.width, board.tiles, (), 0).moves()


def is_dead_end(board: Board) -> bool:
    """Whether tiles are left and no pair can be joined."""
    return bool(board.count) and not legal_moves(board)


def solve(board: Board, seconds: float) -> Analysis:
    """Search for a way to clear the board, with random restarts.

    One bad early pairing can trap a depth-first search for ever, so it restarts often, now and then
    with a far larger budget. What each run proves lost is kept, so proofs add up. Under gravity
    every other run takes back only the end of the longest line, where dead ends come. The answer
    does not depend on the machine, except for whether it comes in time.
    """
    deadline = time.monotonic() + seconds
    if board.without(()) != board:
        return _solve_unsettled(board, deadline)
    solver = Solver(board.width, board.tiles, board.lanes, 0)
    if solver.has_blocked_tile():
        return Analysis(Solvability.LOST)
    max_budget = max(board.count, 2_000, int(seconds * 50_000))  # or it may pass the deadline
    random = Random(0)
    for run in count(1):
        size, longest = run & -run, solver.longest_length()
        is_local = 1 < size < _PROVING_SIZE and bool(board.lanes)
        kept = max(0, longest - random.randint(1, _MOST_TAKEN_BACK)) if is_local else 0
        budget = (board.count // 2 - kept + 40) * size
        won = solver.search(min(budget, max_budget), True, kept)
        if won is not None or time.monotonic() > deadline:
            break
    if won is False:
        return Analysis(Solvability.LOST)
    return Analysis(
        Solvability.WINNABLE if won else Solvability.UNKNOWN, tuple(solver.longest_line())
    )


def _solve_unsettled(board: Board, deadline: float) -> Analysis:
    """Solve a board whose tiles have yet to fall, which they do after the first move."""
    moves, unsure = legal_moves(board), False
    for index, pair in enumerate(moves):
        share = (deadline - time.monotonic()) / (len(moves) - index)
        if share < 0:
            return Analysis(Solvability.UNKNOWN, (pair,))
        solvability, line = solve(board.without(pair), share)
        if solvability is Solvability.WINNABLE:
            return Analysis(solvability, (pair, *line))
        unsure |= solvability is Solvability.UNKNOWN
    return Analysis(Solvability.UNKNOWN, (moves[0],)) if unsure else Analysis(Solvability.LOST)
