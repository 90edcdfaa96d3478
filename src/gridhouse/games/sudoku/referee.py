"""Judge a move by the player's choice of checking, the same in the window and the terminal."""

from typing import NamedTuple

from gridhouse.core.message import Message
from gridhouse.games.sudoku.checking import entered_cells, new_conflict, solution_of
from gridhouse.games.sudoku.grid import cell_name
from gridhouse.games.sudoku.preferences import Checking
from gridhouse.games.sudoku.rules import Position


class Verdict(NamedTuple):
    refused: bool = False
    fault: Message | None = None
    """What the player is told is wrong."""
    cells: tuple[int, ...] = ()
    """Where the fault can be seen."""
    helped: bool = False
    """Whether the solution was consulted."""


def judge(before: Position, after: Position, checking: Checking) -> Verdict:
    if checking == "solution":
        entered = entered_cells(before, after)
        solution = solution_of(after.givens)
        for cell in entered:
            if after.digits[cell] != solution[cell]:
                fault = Message(
                    "{digit} is wrong in {cell}", digit=after.digits[cell], cell=cell_name(cell)
                )
                return Verdict(fault=fault, cells=(cell,), helped=True)
        return Verdict(helped=bool(entered))
    if checking != "none" and (conflict := new_conflict(before, after)):
        return Verdict(checking == "refuse", *conflict)
    return Verdict()
