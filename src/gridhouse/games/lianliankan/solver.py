"""Decide whether a board can be cleared."""

import time
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from gridhouse.games.lianliankan.board import Board, Pair
from gridhouse.games.lianliankan.field_kernel import Field


class Prospect(Enum):
    WINNABLE = auto()
    LOST = auto()
    UNKNOWN = auto()


class Analysis(NamedTuple):
    prospect: Prospect
    line: tuple[Pair, ...] = ()
    """A winning line or, where the prospect is unknown, the longest that was found."""


def legal_moves(board: Board) -> list[Pair]:
    return Field(board.width, board.tiles, (), 0).moves()


def solve(board: Board, seconds: float) -> Analysis:
    """The answer does not depend on the machine, except for whether it comes in time.

    One bad early pairing can trap a depth-first search for ever, so it starts afresh often, now
    and then with a far larger budget. What each run proves lost is kept, so proofs add up.
    """
    deadline = time.monotonic() + seconds
    if board.without(()) != board:
        return _solve_unsettled(board, deadline)
    field = Field(board.width, board.tiles, board.lanes, 0)
    if field.is_walled_in():
        return Analysis(Prospect.LOST)
    most = max(board.count, 2_000, int(seconds * 50_000))  # no run may go far past the deadline
    for run in count(1):
        won = field.search(min(board.count * (run & -run), most))
        if won is not None or time.monotonic() > deadline:
            break
    if won is False:
        return Analysis(Prospect.LOST)
    return Analysis(Prospect.WINNABLE if won else Prospect.UNKNOWN, tuple(field.longest_line()))


def _solve_unsettled(board: Board, deadline: float) -> Analysis:
    """Tiles that hang in the air stay there until the first pair goes."""
    moves, unsure = legal_moves(board), False
    for index, pair in enumerate(moves):
        share = (deadline - time.monotonic()) / (len(moves) - index)
        if share < 0:
            return Analysis(Prospect.UNKNOWN, (pair,))
        prospect, line = solve(board.without(pair), share)
        if prospect is Prospect.WINNABLE:
            return Analysis(prospect, (pair, *line))
        unsure |= prospect is Prospect.UNKNOWN
    return Analysis(Prospect.UNKNOWN, (moves[0],)) if unsure else Analysis(Prospect.LOST)
