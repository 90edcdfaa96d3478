"""The candidates of a grid, and the scans for patterns that the techniques are built on."""

import cython

from gridhouse.games.sudoku import grid

if not cython.compiled:
    from gridhouse.core.native import lowest_bit

    HOUSE_CELL = [0] * 243  # house * 9 + spot -> cell
    CELL_HOUSE = [0] * 243  # cell * 3 + kind of house -> house
    CELL_SPOT = [0] * 243  # cell * 3 + kind of house -> its spot in that house
    COUNT = [0] * 1024


def _build_tables() -> None:
    for house in range(27):
        for spot in range(9):
            cell = grid.HOUSES[house][spot]
            HOUSE_CELL[house * 9 + spot] = cell
            CELL_HOUSE[cell * 3 + house // 9] = house
            CELL_SPOT[cell * 3 + house // 9] = spot
    for bits in range(1, 1024):
        COUNT[bits] = COUNT[bits >> 1] + (bits & 1)


_build_tables()


def _check(cell: int, digit: int) -> None:
    if not (0 <= cell < 81 and 1 <= digit <= 9):
        raise ValueError("no such cell or digit")


class Candidates:
    """Which digits each empty cell can still take.

    `masks[cell]` holds a cell's digits. `spots[house * 10 + digit]` is the same knowledge turned
    round: which of the house's nine cells can take the digit. Compiled, each read of these
    attributes copies the array, so read them once.
    """

    def __init__(self, digits: bytes) -> None:
        if len(digits) != 81:
            raise ValueError("a grid is 81 digits")
        if not cython.compiled:
            self.digits = [0] * 81
            self.masks = [0] * 81
            self.spots = [0] * 270
            self.empty = [0] * 27
            self._items = [0] * 10
        for cell in range(81):
            self.digits[cell] = 0
            self.masks[cell] = 0b111_111_111_0
        for house in range(27):
            self.empty[house] = 9
            for digit in range(10):
                self.spots[house * 10 + digit] = 0b111_111_111 if digit else 0
        self.unsolved = 81
        for cell in range(81):
            if digits[cell]:
                self.place(cell, digits[cell])

    def place(self, cell: int, digit: int) -> None:
        _check(cell, digit)
        if self.digits[cell]:
            raise ValueError("the cell is not empty")
        self.digits[cell] = digit
        self.unsolved -= 1
        while self.masks[cell]:
            self._remove(cell, lowest_bit(self.masks[cell]))
        for kind in range(3):
            house = CELL_HOUSE[cell * 3 + kind]
            self.empty[house] -= 1
            while self.spots[house * 10 + digit]:
                spot = lowest_bit(self.spots[house * 10 + digit])
                self._remove(HOUSE_CELL[house * 9 + spot], digit)

    def eliminate(self, cell: int, digit: int) -> None:
        _check(cell, digit)
        self._remove(cell, digit)

    def _remove(self, cell: int, digit: int) -> None:
        self.masks[cell] &= ~(1 << digit)
        for kind in range(cell * 3, cell * 3 + 3):
            self.spots[CELL_HOUSE[kind] * 10 + digit] &= ~(1 << CELL_SPOT[kind])

    def hidden_single(self) -> tuple[int, int, int, int] | None:
        """The easiest digit with one place in a house: its grade, house, cell and digit.

        Grade 0 is a house's last empty cell, 1 lies in a box, and 2 in a line.
        """
        at = self._find_hidden()
        if at < 0:
            return None
        return self._grade(at // 10), at // 10, self._only_cell(at), at % 10

    def place_hidden_singles(self) -> int:
        """Place hidden singles, easiest first, while there are any. Returns the highest grade."""
        highest = 0
        at = self._find_hidden()
        while at >= 0:
            highest = max(highest, self._grade(at // 10))
            self.place(self._only_cell(at), at % 10)
            at = self._find_hidden()
        return highest

    def _find_hidden(self) -> int:
        for most_empty in (1, 9):
            for house in range(27):
                if 0 < self.empty[house] <= most_empty:
                    for at in range(house * 10 + 1, house * 10 + 10):
                        if COUNT[self.spots[at]] == 1:
                            return at
        return -1

    def _grade(self, house: int) -> int:
        return 0 if self.empty[house] == 1 else 1 if house < 9 else 2

    def _only_cell(self, at: int) -> int:
        return HOUSE_CELL[at // 10 * 9 + lowest_bit(self.spots[at])]

    def naked_single(self) -> tuple[int, int] | None:
        """A cell with one candidate, and that digit."""
        for cell in range(81):
            if COUNT[self.masks[cell]] == 1:
                return cell, lowest_bit(self.masks[cell])
        return None

    def locked_candidates(self, base_kind: int, cover_kind: int) -> list[tuple[int, int, int]]:
        """Each base house, cover house and digit where the digit's places in the first all lie in
        the second, which has more. Kinds are 0 for boxes, 1 for columns and 2 for rows."""
        if min(base_kind, cover_kind) != 0 or not 1 <= max(base_kind, cover_kind) <= 2:
            raise ValueError("one kind of house must be a box, and the other a line")
        found = []
        for digit in range(1, 10):
            for base in range(base_kind * 9, base_kind * 9 + 9):
                spots = self.spots[base * 10 + digit]
                if not 2 <= COUNT[spots] <= 3:
                    continue
                first = lowest_bit(spots)
                shared = 0b001_001_001 << first % 3 if cover_kind == 1 else 0b111 << first // 3 * 3
                if spots & shared == spots:
                    cover = CELL_HOUSE[HOUSE_CELL[base * 9 + first] * 3 + cover_kind]
                    if COUNT[self.spots[cover * 10 + digit]] > COUNT[spots]:
                        found.append((base, cover, digit))
        return found

    def naked_sets(self, size: int) -> list[tuple[int, int, int]]:
        """Each house, spots and digits where `size` cells hold only `size` digits."""
        found: list[tuple[int, int, int]] = []
        self._items[9] = 0
        for house in range(27):
            for spot in range(9):
                self._items[spot] = self.masks[HOUSE_CELL[house * 9 + spot]]
            self._closed_sets(house, size, 0, 0, 0, found)
        return found

    def hidden_sets(self, size: int) -> list[tuple[int, int, int]]:
        """Each house, digits and spots where `size` digits fit only `size` cells."""
        found: list[tuple[int, int, int]] = []
        for house in range(27):
            for digit in range(10):
                self._items[digit] = self.spots[house * 10 + digit]
            self._closed_sets(house, size, 0, 0, 0, found)
        return found

    def fish(self, size: int, kind: int) -> list[tuple[int, int, int]]:
        """Each digit, base lines and cover lines where, in `size` columns (kind 1) or rows (2),
        the digit fits only `size` of the lines that cross them."""
        if not 1 <= kind <= 2:
            raise ValueError("no such kind of line")
        found: list[tuple[int, int, int]] = []
        self._items[9] = 0
        for digit in range(1, 10):
            for line in range(9):
                self._items[line] = self.spots[(kind * 9 + line) * 10 + digit]
            self._closed_sets(digit, size, 0, 0, 0, found)
        return found

    def _closed_sets(
        self,
        label: int,
        size: int,
        start: int,
        members: int,
        union: int,
        found: list[tuple[int, int, int]],
    ) -> None:
        """Find `size` items with only `size` bits between them, which another item wants too.

        Naked sets, hidden sets and fish are this one pattern, seen along different axes.
        """
        if COUNT[members] == size:
            wanted = 0
            for index in range(10):
                if not members >> index & 1:
                    wanted |= self._items[index]
            if COUNT[union] == size and wanted & union:
                found.append((label, members, union))
            return
        for index in range(start, 10):
            item = self._items[index]
            if COUNT[item] > 1 and COUNT[union | item] <= size:
                self._closed_sets(label, size, index + 1, members | 1 << index, union | item, found)
