"""The search for one digit's strong links, joined end to end.

A link is a house in which the digit's places fall into two ends, each within one box and one
line. Link n has the ends 2n and 2n + 1. A cell outside the link sees a whole end exactly if it
shares a house with it, so an end is known by the mask of the houses that hold it.
"""

import cython

from gridhouse.games.sudoku import grid
from gridhouse.games.sudoku.techniques.patterns import peers

HOUSE_BITS = list(peers.HOUSE_BITS)
COUNT = list(peers.BIT_COUNTS)
HOUSE_CELL = [cell for cells in grid.HOUSES for cell in cells]
CELL_HOUSE = [house for houses in grid.HOUSES_OF for house in houses]
CELL_SPOT_BIT = [
    1 << grid.HOUSES[house].index(cell) for cell in grid.CELLS for house in grid.HOUSES_OF[cell]
]
SEARCH_ORDER = [*grid.BOXES, *grid.ROWS, *grid.COLUMNS]

Path = tuple[tuple[int, int, int], ...]

if not cython.compiled:
    from gridhouse.core.native import lowest_bit

    # A step changes few digits, so a search is skipped where the last one found nothing. These are
    # that search's places, by (size * 2 + thorough) * 10 + digit and then by house.
    FRUITLESS = [0] * (100 * 27)


def joined_links(
    masks: list[int], size: int, thorough: bool
) -> list[tuple[int, Path, tuple[int, ...], bool]]:
    """Each run of `size` links whose two free ends see a candidate: the digit, each link's house
    with the spots of its near and far end, the cells seen, and whether the run closes.

    Three places that form an L in a box split in two ways. The scale knows only one of them.
    """
    if len(masks) != 81 or not 2 <= size <= 4:
        raise ValueError("a grid is 81 masks, and a run has two to four links")
    search = _Search(masks, size, thorough)
    for digit in range(1, 10):
        search.run(digit)
    return search.found


class _Search:
    def __init__(self, masks: list[int], size: int, thorough: bool) -> None:
        if not cython.compiled:
            self.masks, self.places, self.targets = [0] * 81, [0] * 81, [0] * 81
            # A box has at most two links and a line one: 36 links, 72 ends.
            self.house, self.touched = [0] * 36, [0] * 36
            self.spots, self.within = [0] * 72, [0] * 72
            self.in_house, self.path = [0] * 27, [0] * 4
        for cell in range(81):
            self.masks[cell] = masks[cell]
        self.size, self.thorough = size, thorough
        self.digit = self.ends = self.target_count = self.reach = 0
        self.found: list[tuple[int, Path, tuple[int, ...], bool]] = []

    def run(self, digit: int) -> None:
        self.digit, self.ends = digit, 0
        count = 0
        for cell in range(81):
            self.places[count] = cell
            count += self.masks[cell] >> digit & 1
        if count <= 2 * self.size:
            return
        for house in range(27):
            self.in_house[house] = 0
        for index in range(count):
            for at in range(self.places[index] * 3, self.places[index] * 3 + 3):
                self.in_house[CELL_HOUSE[at]] |= CELL_SPOT_BIT[at]
        known, is_same = ((self.size * 2 + self.thorough) * 10 + digit) * 27, True
        for house in range(27):
            is_same &= FRUITLESS[known + house] == self.in_house[house]
        if is_same:
            return
        before = len(self.found)
        self._search(count)
        if len(self.found) == before:
            for house in range(27):
                FRUITLESS[known + house] = self.in_house[house]

    def _search(self, count: int) -> None:
        for index in range(27):
            self._split(SEARCH_ORDER[index], self.in_house[SEARCH_ORDER[index]])
        # Every run is met from both sides. It is kept from the side of its earlier link.
        for start in range(self.ends - 2):
            own = 1 << self.house[start >> 1]
            self.target_count = self.reach = 0
            for index in range(count):
                cell = self.places[index]
                if HOUSE_BITS[cell] & self.within[start] and not HOUSE_BITS[cell] & own:
                    self.targets[self.target_count] = cell
                    self.target_count += 1
                    self.reach |= HOUSE_BITS[cell]
            if self.reach:
                self.path[0] = start
                self._extend(1, own)

    def _split(self, house: int, spots: int) -> None:
        if COUNT[spots] == 2:
            self._add(house, spots & -spots, spots)
            if house < 9 and self.within[self.ends - 1] & self.within[self.ends - 2] != 1 << house:
                self.ends -= 2  # the two places share a line, whose link this is
        elif COUNT[spots] > 2 and (house >= 9 or not self._split_cross(house, spots)):
            self._split_in_thirds(house, spots, 0b000_000_111, 3)
            if house < 9:
                self._split_in_thirds(house, spots, 0b001_001_001, 1)

    def _split_cross(self, box: int, spots: int) -> bool:
        """Whether one row and one column hold all the places."""
        if COUNT[spots] > 5:
            return False
        for heart in range(9):
            row, column = 0b000_000_111 << heart // 3 * 3, 0b001_001_001 << heart % 3
            if spots & (row | column) == spots:
                across, down = spots & (row ^ 1 << heart), spots & (column ^ 1 << heart)
                if across and down:
                    self._add(box, across if COUNT[across] == 1 else down, spots)
                    if self.thorough and COUNT[across | down] == 2:
                        self._add(box, down, spots)
                return True
        return False

    def _split_in_thirds(self, house: int, spots: int, third: int, stride: int) -> None:
        filled = last = 0
        for index in range(3):
            if spots & third << index * stride:
                filled += 1
                last = spots & third << index * stride
        if filled == 2:
            self._add(house, spots ^ last, spots)

    def _add(self, house: int, first: int, spots: int) -> None:
        link = self.ends >> 1
        self.house[link], self.touched[link] = house, 0
        self.spots[self.ends], self.spots[self.ends + 1] = first, spots ^ first
        for end in range(self.ends, self.ends + 2):
            self.within[end] = (1 << 27) - 1
            left = self.spots[end]
            while left:
                houses = HOUSE_BITS[HOUSE_CELL[house * 9 + lowest_bit(left)]]
                self.within[end] &= houses
                self.touched[link] |= houses
                left &= left - 1
        self.ends += 2

    def _extend(self, length: int, used: int) -> None:
        joint = self.within[self.path[length - 1] ^ 1]
        is_last = length + 1 == self.size
        for end in range((self.path[0] | 1) + 1 if is_last else 0, self.ends):
            if self.within[end] & joint and not self.touched[end >> 1] & used:
                self.path[length] = end
                if not is_last:
                    self._extend(length + 1, used | 1 << self.house[end >> 1])
                elif self.within[end ^ 1] & self.reach:
                    self._report(self.within[end ^ 1], used | 1 << self.house[end >> 1])

    def _report(self, far_end: int, used: int) -> None:
        seen = []
        for index in range(self.target_count):
            houses = HOUSE_BITS[self.targets[index]]
            if houses & far_end and not houses & used:
                seen.append(self.targets[index])
        if seen:
            path = []
            for index in range(self.size):
                end = self.path[index]
                path.append((self.house[end >> 1], self.spots[end], self.spots[end ^ 1]))
            closes = far_end & self.within[self.path[0]] != 0
            self.found.append((self.digit, tuple(path), tuple(seen), closes))
