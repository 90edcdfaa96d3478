"""A digit with one place in a house, or a cell with one candidate."""

from collections.abc import Iterator

from gridhouse.core.message import Message
from gridhouse.games.sudoku.candidates_kernel import Candidates
from gridhouse.games.sudoku.techniques.step import Step, Technique

FULL_HOUSE = Technique("full-house", Message("Full House"), 1.0)
HIDDEN_SINGLE_IN_BOX = Technique("hidden-single-box", Message("Hidden Single in a Box"), 1.2)
HIDDEN_SINGLE_IN_LINE = Technique("hidden-single-line", Message("Hidden Single in a Line"), 1.5)
NAKED_SINGLE = Technique("naked-single", Message("Naked Single"), 2.3)

HIDDEN_BY_GRADE = (FULL_HOUSE, HIDDEN_SINGLE_IN_BOX, HIDDEN_SINGLE_IN_LINE)


def hidden_single(board: Candidates) -> Iterator[Step]:
    """Yields only the easiest one."""
    if found := board.hidden_single():
        grade, house, cell, digit = found
        yield Step(HIDDEN_BY_GRADE[grade], ((cell, digit),), (house,))


def naked_single(board: Candidates) -> Iterator[Step]:
    """Yields only the first one."""
    if found := board.naked_single():
        yield Step(NAKED_SINGLE, (found,))
