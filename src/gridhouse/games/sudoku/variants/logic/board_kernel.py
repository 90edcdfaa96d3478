"""The candidates of a grid of any layout, and the scans that its easier techniques are built on.

`advance` takes those steps without describing them, which is how the generator grades quickly.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from gridhouse.core.native import lowest_bit

    COUNT = [0] * 65536  # a mask without its bit 0 -> how many digits it has
    TOTAL = [0] * 65536  # and their sum

MAX_HOUSES = 128
MAX_SUMS = 1024
LONGEST_DERIVED = 8
MAX_FILL_STEPS = 20_000  # for one sum; past that, its candidates are kept
MOST_OPEN = 4  # empty cells of a derived sum that `advance` looks at


def _build_tables() -> None:
    for bits in range(1, 65536):
        COUNT[bits] = COUNT[bits & bits - 1] + 1
        TOTAL[bits] = TOTAL[bits & bits - 1] + lowest_bit(bits) + 1


_build_tables()


class BoardKernel:
    """Which digits each empty cell can still take. Houses are numbered as in a `Layout`."""

    def __init__(
        self, size: int, houses: Sequence[Sequence[int]], peers: Sequence[Sequence[int]]
    ) -> None:
        if not (1 <= size <= 16 and len(peers) == size * size and len(houses) <= MAX_HOUSES):
            raise ValueError("no such grid")
        if not cython.compiled:
            self._digits, self._masks, self._nodes = [0] * 256, [0] * 256, [0] * 256
            self._cage_of, self._inside = [0] * 256, [0] * 256
            self._sees, self._house_cells = [0] * 65536, [0] * 2048
            self._sum_cells, self._sum_length = [0] * 16384, [0] * 1024
            self._sum_innies, self._sum_total = [0] * 1024, [0] * 1024
            self._sum_area, self._sum_seen = [0] * 1024, [0] * 1024
            self._items, self._open, self._options = [0] * 17, [0] * 17, [0] * 17
            self._chosen, self._supported = [0] * 17, [0] * 17
            self._least, self._most = [0] * 17, [0] * 17
        self.size, self._cell_count, self._house_count = size, size * size, 0
        self._cage_count = self._sum_count = self._steps_left = self.unsolved = 0
        for house, cells in enumerate(houses):
            if len(cells) != size or house == MAX_HOUSES:
                raise ValueError("a house has a cell for each digit")
            for at in range(size):
                self._check(cell := cells[at], 1)
                self._house_cells[house * 16 + at] = cell
            self._house_count = house + 1
        for cell in range(size * size):
            for other in peers[cell]:
                self._check(other, 1)
                self._sees[cell * 256 + other] = 1  # bit 1 is for a cage of `set_cages`
        self.reset(bytes(size * size))

    @property
    def digits(self) -> list[int]:
        return [self._digits[cell] for cell in range(self._cell_count)]

    @property
    def masks(self) -> list[int]:
        """0 for a filled cell."""
        return [self._masks[cell] for cell in range(self._cell_count)]

    def reset(self, digits: bytes) -> None:
        """Start again from these digits."""
        if len(digits) != self._cell_count:
            raise ValueError("a grid has a digit for each cell")
        self.unsolved = self._cell_count
        for cell in range(self._cell_count):
            self._digits[cell], self._masks[cell] = 0, (2 << self.size) - 2
        for cell in range(self._sum_count):
            self._sum_seen[cell] = -1
        for cell in range(self._cell_count):
            digit = digits[cell]
            if digit:
                self._check(cell, digit)
                self._place(cell, digit)

    def place(self, cell: int, digit: int) -> None:
        self._check(cell, digit)
        if self._digits[cell]:
            raise ValueError("the cell is not empty")
        self._place(cell, digit)

    def eliminate(self, cell: int, digit: int) -> None:
        self._check(cell, digit)
        self._masks[cell] &= ~(1 << digit)

    def _check(self, cell: int, digit: int) -> None:
        if not (0 <= cell < self._cell_count and 1 <= digit <= self.size):
            raise ValueError("no such cell or digit")

    def _place(self, cell: int, digit: int) -> None:
        self._digits[cell], self._masks[cell] = digit, 0
        self.unsolved -= 1
        keep, row = ~(1 << digit), cell * 256
        for other in range(self._cell_count):
            self._masks[other] &= keep if self._sees[row + other] else -1

    # Cages, and the sums that follow from them

    def set_cages(self, cages: list[tuple[Sequence[int], int]], areas: list[bytes]) -> None:
        """Replace the cages, which must not overlap, and derive their innies and outies.

        An area is a union of houses that do not overlap, with a byte for each cell: 1 if it is in.
        """
        for index in range(self._cage_count):
            for at in range(index * 16, index * 16 + self._sum_length[index]):
                for other in range(index * 16, index * 16 + self._sum_length[index]):
                    self._sees[self._sum_cells[at] * 256 + self._sum_cells[other]] &= 1
        self._cage_count = self._sum_count = 0
        for cell in range(self._cell_count):
            self._cage_of[cell] = -1
        for cells, total in cages:
            if not (1 <= len(cells) <= self.size and 0 <= total <= 1000):
                raise ValueError("no such cage")
            index, at = self._cage_count, 0
            for cell in cells:
                self._check(cell, 1)
                if self._cage_of[cell] >= 0 or at == 16:
                    raise ValueError("cages overlap")
                self._cage_of[cell], self._sum_cells[index * 16 + at] = index, cell
                for other in range(index * 16, index * 16 + at):
                    self._sees[cell * 256 + self._sum_cells[other]] |= 2
                    self._sees[self._sum_cells[other] * 256 + cell] |= 2
                at += 1
            self._sum_length[index] = self._sum_innies[index] = at
            self._sum_total[index], self._sum_seen[index] = total, -1
            self._cage_count = self._sum_count = index + 1
        for index in range(len(areas) if cages else 0):
            self._derive(index, areas[index])

    def _derive(self, area: int, members: bytes) -> None:
        """Three forms: each crossing cage gives its innies; its outies; or whichever are fewer."""
        if len(members) != self._cell_count:
            raise ValueError("an area has a byte for each cell")
        count = 0
        for cage in range(self._cage_count):
            self._inside[cage] = 0
        for cell in range(self._cell_count):
            if members[cell]:
                count += 1
                if self._cage_of[cell] >= 0:
                    self._inside[self._cage_of[cell]] += 1
        for form in range(3):
            if self._sum_count == MAX_SUMS:
                return
            total = count // self.size * (self.size * (self.size + 1) // 2)
            for cage in range(self._cage_count):  # `_nodes` says which cages are subtracted
                at, length = self._inside[cage], self._sum_length[cage]
                self._nodes[cage] = at == length or (
                    at > 0 and (form == 1 or (form == 2 and 2 * at > length))
                )
                total -= self._sum_total[cage] * self._nodes[cage]
            start, length, innies = self._sum_count * 16, 0, 0
            for sign in range(2):
                innies = length
                for cell in range(self._cell_count):
                    cage = self._cage_of[cell]
                    is_in = cage >= 0 and self._nodes[cage] != 0
                    if is_in == sign and (members[cell] == 0) == sign and length <= LONGEST_DERIVED:
                        self._sum_cells[start + length] = cell
                        length += 1
            at = self._sum_count
            self._sum_length[at], self._sum_innies[at] = length, innies
            self._sum_total[at], self._sum_area[at], self._sum_seen[at] = total, area, -1
            if 0 < length <= LONGEST_DERIVED and self._is_new(at):
                self._sum_count += 1

    def _is_new(self, index: int) -> bool:
        for other in range(self._cage_count, index):
            at = 0
            if self._sum_length[other] == self._sum_length[index]:
                while (
                    at < self._sum_length[index]
                    and self._sum_cells[other * 16 + at] == self._sum_cells[index * 16 + at]
                ):
                    at += 1
            if at == self._sum_length[index]:
                return False
        return True

    def derived_sums(self) -> list[tuple[int, list[int], list[int], int]]:
        """Each area's index, its innies, its outies, and the innies' sum less the outies'."""
        found = []
        for index in range(self._cage_count, self._sum_count):
            start = index * 16
            cells = [self._sum_cells[start + at] for at in range(self._sum_length[index])]
            innies, outies = cells[: self._sum_innies[index]], cells[self._sum_innies[index] :]
            found.append((self._sum_area[index], innies, outies, self._sum_total[index]))
        return found

    # Solving

    def advance(self, tier: int) -> bool:
        """Take every step of a tier and those below it, and return whether the grid is solved.

        Tier 0 has the steps on houses and cages that rate up to 1.4, and tier 1 those up to 2.5.
        Tier 2 has most of those up to 3.9.
        """
        while self.unsolved and (
            self._place_singles(tier)
            or self._prune_sums(min(tier, 1))
            or (tier > 1 and (self._prune_sums(2) or self._apply_patterns()))
        ):
            pass
        return self.unsolved == 0

    def _place_singles(self, tier: int) -> bool:
        before = self.unsolved
        for house in range(self._house_count):
            once = twice = empty = 0
            for at in range(house * 16, house * 16 + self.size):
                cell = self._house_cells[at]
                twice |= once & self._masks[cell]
                once |= self._masks[cell]
                empty += self._digits[cell] == 0
            hidden = once & ~twice
            if hidden and (tier > 0 or house < self.size or empty == 1):
                for at in range(house * 16, house * 16 + self.size):
                    cell = self._house_cells[at]
                    if self._masks[cell] & hidden:
                        self._place(cell, lowest_bit(self._masks[cell] & hidden))
        for cell in range(self._cell_count if tier > 0 else 0):
            if COUNT[self._masks[cell] >> 1] == 1:
                self._place(cell, lowest_bit(self._masks[cell]))
        return self.unsolved != before

    def _prune_sums(self, tier: int) -> bool:
        changed = False
        for index in range(self._sum_count if tier > 0 else self._cage_count):
            if 0 < self._sum_innies[index] < self._sum_length[index]:
                continue  # a difference, which rates higher
            is_cage, left = index < self._cage_count, abs(self._sum_total[index])
            count = used = seen = 0
            for at in range(index * 16, index * 16 + self._sum_length[index]):
                cell = self._sum_cells[at]
                left -= self._digits[cell]
                used |= 1 << self._digits[cell]
                seen += self._masks[cell]  # masks only shrink, so the same sum means no change
                if not self._digits[cell]:
                    self._open[count], self._options[count] = cell, self._masks[cell]
                    count += 1
            if count == 1 and 0 < left <= self.size and self._options[0] >> left & 1:
                self._place(self._open[0], left)
                changed = True
            if count < 2 or seen == self._sum_seen[index]:
                continue
            if not (is_cage or (tier > 1 and count <= MOST_OPEN)):
                continue
            if is_cage:
                used = self._combinations(count, left, (2 << self.size) - 2 & ~used, tier > 0)
                for at in range(count):
                    self._options[at] &= used
            if tier > 0:
                self._find_supports(count, left)
            seen = 0
            for at in range(count):
                changed |= self._masks[self._open[at]] != self._options[at]
                self._masks[self._open[at]] = self._options[at]
                seen += self._options[at]
            self._sum_seen[index] = seen if tier > 0 else -1
        return changed

    def _combinations(self, count: int, total: int, available: int, by_candidates: bool) -> int:
        """The digits of the sets that make the total.

        Without `by_candidates`, only a single such set tells anything, and otherwise all remain.
        """
        if by_candidates:
            available = 0
            for at in range(count):
                available |= self._options[at]
        available >>= 1
        found = union = 0
        digits = available
        while digits:  # every subset
            if TOTAL[digits] == total and COUNT[digits] == count:
                fits = True
                for at in range(count if by_candidates else 0):
                    fits = fits and self._options[at] >> 1 & digits != 0
                found += fits
                union |= digits if fits else 0
            digits = digits - 1 & available
        return union << 1 if by_candidates or found == 1 else -1

    def _find_supports(self, count: int, total: int) -> None:
        """Keep in `_options` only the digits that are part of some way to fill the open cells."""
        self._least[count] = self._most[count] = 0
        for at in range(count - 1, -1, -1):
            options, other = self._options[at], self.size
            while other and not options >> other & 1:
                other -= 1
            self._least[at] = self._least[at + 1] + (lowest_bit(options) if options else 0)
            self._most[at], self._supported[at] = self._most[at + 1] + other, 0
        self._steps_left = MAX_FILL_STEPS
        for at in range(count):
            options = self._options[at]
            while options & ~self._supported[at] and self._steps_left > 0:
                wanted = 1 << lowest_bit(options & ~self._supported[at])
                self._options[at] = wanted
                if self._fill(0, count, total):
                    for other in range(count):
                        self._supported[other] |= 1 << self._chosen[other]
                elif self._steps_left > 0:
                    options ^= wanted
            self._options[at] = options

    def _fill(self, at: int, count: int, left: int) -> bool:
        if at == count:
            return left == 0
        self._steps_left -= 1
        options, row = self._options[at] if self._steps_left > 0 else 0, self._open[at] * 256
        for earlier in range(at):
            if self._sees[row + self._open[earlier]]:
                options &= ~(1 << self._chosen[earlier])
        while options:
            digit = lowest_bit(options)
            options &= options - 1
            if self._least[at + 1] <= left - digit <= self._most[at + 1]:
                self._chosen[at] = digit
                if self._fill(at + 1, count, left - digit):
                    return True
        return False

    def _apply_patterns(self) -> bool:
        if self._scan_common_peers(None):
            return True
        for view in range(4):
            if self._scan_closed_sets(view, 2, None):
                return True
        return self._scan_closed_sets(0, 3, None)

    # Scans. Each lists what it finds or, without a list, makes the eliminations.

    def common_peers(self) -> list[tuple[int, int, int]]:
        """Each house, digit and cell that has the digit and sees all its places in the house."""
        found: list[tuple[int, int, int]] = []
        self._scan_common_peers(found)
        return found

    def _scan_common_peers(self, found: list[tuple[int, int, int]] | None) -> bool:
        changed = False
        for house in range(self._house_count):
            for digit in range(1, self.size + 1):
                count = 0
                for at in range(house * 16, house * 16 + self.size):
                    cell = self._house_cells[at]
                    if self._masks[cell] >> digit & 1:
                        self._open[count] = cell
                        count += 1
                for target in range(self._cell_count if count > 1 else 0):
                    at = 0 if self._masks[target] >> digit & 1 else count + 1
                    while at < count and self._sees[self._open[at] * 256 + target]:
                        at += 1
                    if at == count:
                        changed = True
                        if found is None:
                            self._masks[target] &= ~(1 << digit)
                        else:
                            found.append((house, digit, target))
        return changed

    def closed_sets(self, view: int, size: int) -> list[tuple[int, list[int], list[int]]]:
        """Naked sets (view 0), hidden sets (1), and fish in rows (2) or in columns (3).

        Each is its house or digit, its candidates and those it removes, as cell * 32 + digit.
        """
        if not (0 <= view <= 3 and 2 <= size <= 4):
            raise ValueError("no such kind of set")
        found: list[tuple[int, list[int], list[int]]] = []
        self._scan_closed_sets(view, size, found)
        return found

    def _scan_closed_sets(
        self, view: int, size: int, found: list[tuple[int, list[int], list[int]]] | None
    ) -> bool:
        """Each view is a square of candidates, with one true in each line and in each spot."""
        changed, n = False, self.size
        for label in range(self._house_count if view < 2 else n):
            for line in range(n):
                self._items[line] = 0
                for spot in range(n):
                    if view < 2:
                        cell = self._house_cells[label * 16 + (spot if view else line)]
                        digit = (line if view else spot) + 1
                    else:
                        cell, digit = line * n + spot if view == 2 else spot * n + line, label + 1
                    self._nodes[line * 16 + spot] = cell * 32 + digit
                    self._items[line] |= (self._masks[cell] >> digit & 1) << spot
            changed |= self._extend(label + (view > 1), size, 0, 0, 0, found)
        return changed

    def _extend(
        self,
        label: int,
        size: int,
        start: int,
        members: int,
        union: int,
        found: list[tuple[int, list[int], list[int]]] | None,
    ) -> bool:
        """Find `size` lines with only `size` spots between them, which another line has too."""
        changed = False
        if COUNT[members] < size:
            for index in range(start, self.size):
                item = self._items[index]
                if COUNT[item] > 1 and COUNT[union | item] <= size:
                    changed |= self._extend(
                        label, size, index + 1, members | 1 << index, union | item, found
                    )
            return changed
        for index in range(self.size):
            spare = 0 if members >> index & 1 else self._items[index] & union
            changed |= spare != 0
            while spare and found is None:
                node = self._nodes[index * 16 + lowest_bit(spare)]
                self._masks[node >> 5] &= ~(1 << (node & 31))
                spare &= spare - 1
        if changed and found is not None:
            found.append((label, self._listed(members, union), self._listed(~members, union)))
        return changed

    def _listed(self, members: int, spots: int) -> list[int]:
        nodes = []
        for index in range(self.size):
            for spot in range(self.size):
                if members >> index & (self._items[index] & spots) >> spot & 1:
                    nodes.append(self._nodes[index * 16 + spot])
        return nodes
