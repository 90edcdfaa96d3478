"""What hints, the robot and the check for dead ends ask of the solver."""

from collections.abc import Sequence
from random import Random

from gridhouse.core.errors import GridhouseError
from gridhouse.games.lianliankan.board import Board, Pair
from gridhouse.games.lianliankan.field_kernel import COMPILED
from gridhouse.games.lianliankan.rules import NEXT_STAGE, LianliankanRules, Position, read_pair
from gridhouse.games.lianliankan.shuffler import shuffle
from gridhouse.games.lianliankan.solver import Analysis, Prospect, solve

QUICK_SECONDS = 0.03 if COMPILED else 0.5
PATIENT_SECONDS = 3.0


def advise(position: Position, solution: Sequence[str], seconds: float) -> Analysis:
    """Where the search is unsure, the deal's own solution may still pass through the position."""
    analysis = solve(position.board, seconds)
    if analysis.prospect is Prospect.UNKNOWN and (line := _rest_of(solution, position)):
        return Analysis(Prospect.WINNABLE, line)
    return analysis


def last_winnable(positions: Sequence[Position]) -> int:
    """The index of the last position that is known to be winnable; the last one given is not.

    A stage as it was dealt or shuffled is winnable, and so is any position on the way to a
    winnable one. So the answer is found by halving.
    """
    low = high = len(positions) - 1
    while low and positions[low - 1].board.count > positions[low].board.count:
        low -= 1
    while high - low > 1:
        middle = (low + high) // 2
        if solve(positions[middle].board, 8 * QUICK_SECONDS).prospect is Prospect.WINNABLE:
            low = middle
        else:
            high = middle
    return low


def reshuffle(board: Board) -> tuple[Board, tuple[Pair, ...]]:
    return shuffle(board, Random())


def _rest_of(solution: Sequence[str], position: Position) -> tuple[Pair, ...] | None:
    """It is replayed to its end, since it came from a file and may be wrong."""
    rules, state = LianliankanRules(), Position(position.deals[0], position.deals)
    line: list[Pair] | None = None
    try:
        for move in solution:
            if state == position:
                line = []
            if line is not None and move != NEXT_STAGE:
                line.append(read_pair(state.board, move))
            state = rules.apply(state, move)
            if line and not state.board.count:
                return tuple(line)
    except GridhouseError:
        pass
    return None
