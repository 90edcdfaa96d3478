"""The board as chains see it: 324 units, each of which holds exactly one true candidate.

A candidate is `cell * 9 + digit - 1`. A fact is `candidate * 2`, plus 1 if it says that the
candidate is true. Units 0 to 80 are the cells, whose nine slots are the digits. Unit
`81 + house * 9 + digit - 1` is a digit in a house, whose slots are the house's cells. A candidate
lies in four units, one of each kind: its cell, box, row and column.
"""

from collections.abc import Sequence

import cython

from gridhouse.games.sudoku import grid

if not cython.compiled:
    from gridhouse.core.native import lowest_bit

    MEMBER = [0] * 2916  # unit * 9 + slot -> candidate
    UNIT = [0] * 2916  # candidate * 4 + kind -> unit
    SLOT_BIT = [0] * 2916  # candidate * 4 + kind -> its slot in that unit, as a bit
    COUNT = [0] * 512


def _build_tables() -> None:
    for cell in range(81):
        box, column, row = grid.HOUSES_OF[cell]
        for digit in range(9):
            candidate = cell * 9 + digit
            _enter(candidate, 0, cell, digit)
            _enter(candidate, 1, 81 + box * 9 + digit, cell // 9 % 3 * 3 + cell % 3)
            _enter(candidate, 2, 81 + row * 9 + digit, cell % 9)
            _enter(candidate, 3, 81 + column * 9 + digit, cell // 9)
    for bits in range(1, 512):
        COUNT[bits] = COUNT[bits >> 1] + (bits & 1)


def _enter(candidate: int, kind: int, unit: int, slot: int) -> None:
    MEMBER[unit * 9 + slot] = candidate
    UNIT[candidate * 4 + kind] = unit
    SLOT_BIT[candidate * 4 + kind] = 1 << slot


_build_tables()


def length_rating(length: int) -> int:
    """The tenths that a proof of so many facts adds to a rating.

    It is one for each of 4, 6, 8, 12, 16, 24... that the length less two exceeds.
    """
    if not 0 <= length <= 100_000:
        raise ValueError("no proof has such a length")
    tenths = 0
    while length - 2 > (4 + tenths % 2 * 2) << tenths // 2:
        tenths += 1
    return tenths


class Units:
    """The candidates of a grid by unit. `slots[unit]` has a bit for each of them."""

    def __init__(self, masks: Sequence[int]) -> None:
        if len(masks) != 81:
            raise ValueError("a grid is 81 cells")
        if not cython.compiled:
            self.slots = [0] * 324
            self.candidates = [0] * 729
        for unit in range(324):
            self.slots[unit] = 0
        self.count = 0
        for cell in range(81):
            self._add(cell, masks[cell])

    def _add(self, cell: int, digits: int) -> None:
        for digit in range(9):
            if digits >> digit & 2:
                candidate = cell * 9 + digit
                self.candidates[self.count] = candidate
                self.count += 1
                for at in range(candidate * 4, candidate * 4 + 4):
                    self.slots[UNIT[at]] |= SLOT_BIT[at]

    def _load(self, slots: list[int]) -> None:
        """Take on the candidates that a propagation has left."""
        for unit in range(324):
            self.slots[unit] = slots[unit]
        self.count = 0
        for cell in range(81):
            digits = slots[cell]
            while digits:
                self.candidates[self.count] = cell * 9 + lowest_bit(digits)
                self.count += 1
                digits &= digits - 1
