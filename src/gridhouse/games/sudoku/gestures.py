"""What one press of a digit means for a selection of cells."""

from collections.abc import Collection

from gridhouse.games.sudoku.rules import Position, edit_of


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
