"""Uses the solver for hints, for the robot and for finding dead ends."""

from collections.abc import Sequence
from random import Random

from gridhouse.core.errors import GridhouseError
from gridhouse.games.lianliankan.board import Board, Pair
from gridhouse.games.lianliankan.rules import NEXT_STAGE, LianliankanRules, Position, read_pair
from gridhouse.games.lianliankan.shuffler import shuffle
from gridhouse.games.lianliankan.solver import Analysis, Solvability, solve
from gridhouse.games.lianliankan.solver_kernel import COMPILED

QUICK_SECONDS = 0.04 if COMPILED else 0.5
PATIENT_SECONDS = 3.0


def analyse(position: Position, solution: Sequence[str], seconds: float) -> Analysis:
    """Solve the position. If that times out, try the deal's own solution from here."""
    analysis = solve(position.board, seconds)
    if analysis.solvability is Solvability.UNKNOWN and (line := _rest_of(solution, position)):
        return Analysis(Solvability.WINNABLE, line)
    return analysis


def last_winnable(positions: Sequence[Position]) -> int:
    """The index of the last position known to be winnable. The last one given is lost.

    A stage as it was dealt or shuffled is winnable, and so is any position on the way to a winnable
    one. So the answer is found by binary search.
    """
    low = high = len(positions) - 1
    while low and positions[low - 1].board.count > positions[low].board.count:
        low -= 1
    while high - low > 1:
        middle = (low + high) // 2
        if solve(positions[middle].board, 8 * QUICK_SECONDS).solvability is Solvability.WINNABLE:
            low = middle
        else:
            high = middle
    return low


def reshuffle(board: Board) -> tuple[Board, tuple[Pair, ...]]:
    return shuffle(board, Random())


def _rest_of(solution: Sequence[str], position: Position) -> tuple[Pair, ...] | None:
    """The solution's moves from this position on. It is replayed, since a file may be wrong."""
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
