"""What one press means for a selection of cells, and which cells a filter lights."""

from collections.abc import Collection

from gridhouse.games.sudoku.grid import CELLS, allowed
from gridhouse.games.sudoku.rules import Position, edit_of

PAIRS = 10
"""As a filter: the cells with two candidates."""


def move_for(position: Position, cells: Collection[int], digit: int, *, as_note: bool) -> str:
    """Cells that cannot take the edit are passed over, unless all are: then the rules say why."""
    own = [cell for cell in cells if not position.givens[cell]] or cells
    if not digit:
        filled = [cell for cell in own if position.digits[cell]]
        return edit_of(filled or own, "=", [0])
    if not as_note:
        return edit_of(own, "=", [digit])
    empty = [cell for cell in own if not position.digits[cell]] or own
    everywhere = all(position.notes[cell] >> digit & 1 for cell in empty)
    return edit_of(empty, "-" if everywhere else "+", [digit])


def corner_move(position: Position, cells: Collection[int], digit: int) -> str:
    empty = [cell for cell in cells if not position.digits[cell]] or cells
    everywhere = all(position.corners[cell] >> digit & 1 for cell in empty)
    return edit_of(empty, "^-" if everywhere else "^+", [digit])


def colour_move(position: Position, cells: Collection[int], colour: int, note: int = 0) -> str:
    """Colours the cells, or that note in them. The colour that they all have already comes off."""
    noted = [cell for cell in cells if not note or position.notes[cell] >> note & 1] or cells
    everywhere = all(position.colours[cell * 10 + note] == colour for cell in noted)
    return edit_of(noted, "#", [0 if everywhere else colour]) + (f":{note}" if note else "")


def filtered(position: Position, choice: int) -> frozenset[int]:
    """A cell's candidates are its notes or, without any, the digits that its peers allow."""
    masks = {
        cell: position.notes[cell] or allowed(position.digits, cell) & ~position.struck[cell]
        for cell in CELLS
        if choice and not position.digits[cell]
    }
    return frozenset(
        cell
        for cell, mask in masks.items()
        if (mask.bit_count() == 2 if choice == PAIRS else mask >> choice & 1)
    )
