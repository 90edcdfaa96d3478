"""The longer jobs of the coach: a whole solution, and a look back at a finished game."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gridhouse.games.sudoku.candidates_kernel import Candidates
from gridhouse.games.sudoku.grid import CELLS
from gridhouse.games.sudoku.logic import take
from gridhouse.games.sudoku.repertoire import teaching_step
from gridhouse.games.sudoku.techniques.step import Step, Technique


class Frame(NamedTuple):
    digits: bytes
    masks: tuple[int, ...]
    step: Step | None
    """What comes next. None in the last frame: the grid is solved, or logic has run out."""


class Need(NamedTuple):
    technique: Technique
    steps: int
    """How many the puzzle takes."""
    seconds: float
    """How long the player took at the points where it was the easiest way on."""


class Debrief(NamedTuple):
    needs: list[Need]
    """The hardest first."""
    seconds: dict[int, float]
    """For each cell, the time since the one before it was settled."""
    complete: bool
    """Whether the known techniques solve the puzzle."""


def walk_through(givens: bytes) -> list[Frame]:
    board, frames = Candidates(givens), []
    while True:
        step = teaching_step(board) if board.unsolved else None
        frames.append(Frame(bytes(board.digits), tuple(board.masks), step))
        if step is None:
            return frames
        take(board, step)


def debrief(grids: Sequence[bytes], times: Sequence[float]) -> Debrief:
    """`grids` runs from the givens to the solution, and `times` has the clock at each move."""
    frames = walk_through(grids[0])
    steps = Counter(frame.step.technique for frame in frames if frame.step)
    spent: dict[Technique, float] = dict.fromkeys(steps, 0.0)
    board, seconds, before = Candidates(grids[0]), {}, 0.0
    for move, cell in _settled(grids):
        seconds[cell], before = max(0.0, times[move] - before), times[move]
        if technique := _way_on(board):
            spent[technique] = spent.get(technique, 0.0) + seconds[cell]
        board.place(cell, grids[-1][cell])
    needs = [Need(one, steps[one], time) for one, time in spent.items()]
    needs.sort(key=lambda need: -need.technique.rating)
    return Debrief(needs, seconds, all(frames[-1].digits))


def _settled(grids: Sequence[bytes]) -> list[tuple[int, int]]:
    """For each open cell, the move since which it has been right; in the order of those moves."""
    moves = range(len(grids) - 1)
    return sorted(
        (max(move for move in moves if grids[move][cell] != grids[-1][cell]), cell)
        for cell in CELLS
        if not grids[0][cell]
    )


def _way_on(board: Candidates) -> Technique | None:
    """The hardest step before any digit can be placed. Its removals stay on the board."""
    taken = []
    while step := teaching_step(board):
        taken.append(step.technique)
        if step.placements:
            return max(taken, key=lambda technique: technique.rating)
        take(board, step)
    return None
