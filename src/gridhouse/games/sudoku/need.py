"""Whether a puzzle needs a technique: whether it comes up when the easiest step is always taken.

For a technique of the scale only the scale's steps count, as in a rating. For the others, it is
the hints that must come to it.
"""

from collections.abc import Iterator
from enum import IntEnum

from gridhouse.games.sudoku.candidates_kernel import Candidates
from gridhouse.games.sudoku.grid import to_digits
from gridhouse.games.sudoku.logic import FINDERS, finders_up_to, take
from gridhouse.games.sudoku.repertoire import teaching_step
from gridhouse.games.sudoku.techniques import extras, intersections, singles
from gridhouse.games.sudoku.techniques.step import Step, Technique

FORESTALLED = {intersections.DIRECT_CLAIMING: intersections.DIRECT_POINTING}
"""Techniques that no puzzle needs, and the easier one that applies wherever they do."""


class Need(IntEnum):
    NONE = 0
    ON_THE_WAY = 1
    """It comes up, and something harder does later."""
    HARDEST = 2


def need_for(technique: Technique, puzzle: bytes) -> Need:
    board = Candidates(to_digits(puzzle.decode()))
    steps = list(steps_up_to(technique, board))
    if all(step.technique != technique for step in steps):
        return Need.NONE
    if board.unsolved or max(steps, key=lambda step: step.rating).technique != technique:
        return Need.ON_THE_WAY
    return Need.HARDEST


def steps_up_to(technique: Technique, board: Candidates) -> Iterator[Step]:
    """Walk as far as the technique and the easier ones go, yielding each step before taking it.

    Hidden singles are passed over in silence, unless the technique is one.
    """
    by_runs = technique not in singles.HIDDEN_BY_GRADE
    finders = finders_up_to(technique.rating) if by_runs else FINDERS[:1]
    while True:
        if by_runs:
            board.place_hidden_singles()
        if not board.unsolved:
            return
        if technique in extras.TECHNIQUES:
            step = teaching_step(board, technique.rating)
        else:
            step = next((step for finder in finders for step in finder(board)), None)
        if step is None:
            return
        yield step
        take(board, step)
