"""Breadth-first search for chains that come back to their start.

One that comes back to the same fact is a cycle. One that comes back to its denial refutes it.
"""

from collections.abc import Sequence

import cython

from gridhouse.games.sudoku.techniques.chains.units_kernel import Units

if not cython.compiled:
    from gridhouse.core.native import lowest_bit
    from gridhouse.games.sudoku.techniques.chains.units_kernel import (
        COUNT,
        MEMBER,
        SLOT_BIT,
        UNIT,
        length_rating,
    )


Loop = tuple[int, list[int], list[int]]
"""Its cost, its facts in order, and the candidates that it removes if it is a cycle."""


class Loops(Units):
    """Finds cycles and self-refuting chains. A loop's cost is its rating, and then its length.

    Unless `every` is set, a search lists only loops that cost less than all found before, in this
    search or an earlier one, and looks no deeper than that allows.
    """

    def __init__(self, masks: Sequence[int], every: bool) -> None:
        Units.__init__(self, masks)
        if not cython.compiled:
            self.strong, self.strong_count = [0] * 2916, [0] * 729
            self.weak, self.weak_count = [0] * 20412, [0] * 729
            self.seen, self.cause = [0] * 1458, [0] * 1458
            self.queue, self.length = [0] * 729, [0] * 729
            self.sees_start, self.closes = [0] * 729, [0] * 729
            self.marked, self.in_cycle = [0] * 729, [0] * 81
            self.skipped = [0] * 729  # candidates from which no loop is sought
            self.stamp = self.mark = 0
        self.every = every
        self.bound = 1 << 30

    def search(self, in_cells: bool, in_houses: bool, cycle: int, refutation: int) -> list[Loop]:
        """Loops whose strong links lie in cells, in houses or in both. `cycle` and `refutation`
        are what the two kinds rate, in tenths; a kind that rates 0 is not wanted."""
        if not (0 <= cycle < 200 and 0 <= refutation < 200):
            raise ValueError("no such rating")
        self.found: list[Loop] = []
        self.cycle, self.refutation = cycle, refutation
        self._limit_lengths()
        if max(self.longest_cycle, self.longest_refutation) < 4:
            return self.found
        self._list_strong_links(in_cells, in_houses)
        self._list_weak_links(in_cells)
        for index in range(self.count):
            start = self.candidates[index]
            choices = COUNT[self.slots[start // 9]]
            if not self.skipped[start] and (choices == 2 or (choices > 2 and in_houses)):
                self._suppose_true(start)
                self._suppose_false(start)
        return self.found

    def _list_strong_links(self, in_cells: bool, in_houses: bool) -> None:
        for index in range(self.count):
            candidate = self.candidates[index]
            count = 0
            for kind in range(4):
                unit = UNIT[candidate * 4 + kind]
                if COUNT[self.slots[unit]] == 2 and (in_houses if kind else in_cells):
                    slot = lowest_bit(self.slots[unit] ^ SLOT_BIT[candidate * 4 + kind])
                    self.strong[candidate * 4 + count] = MEMBER[unit * 9 + slot]
                    count += 1
            self.strong_count[candidate] = count

    def _list_weak_links(self, in_cells: bool) -> None:
        """Only those to a candidate with a strong link, since no chain goes on from another."""
        for index in range(self.count):
            candidate = self.candidates[index]
            if self.skipped[candidate] and not self.strong_count[candidate]:
                continue
            count = 0
            self.mark += 1
            for at in range(candidate * 4 + (0 if in_cells else 1), candidate * 4 + 4):
                slots = self.slots[UNIT[at]] ^ SLOT_BIT[at]
                while slots:
                    other = MEMBER[UNIT[at] * 9 + lowest_bit(slots)]
                    slots &= slots - 1
                    if self.strong_count[other] and self.marked[other] != self.mark:
                        self.marked[other] = self.mark
                        self.weak[candidate * 28 + count] = other
                        count += 1
            self.weak_count[candidate] = count

    def _suppose_true(self, start: int) -> None:
        self._begin(start * 2 + 1)
        for at in range(start * 28, start * 28 + self.weak_count[start]):
            self.sees_start[self.weak[at]] = self.stamp
        for at in range(start * 4, start * 4 + self.strong_count[start]):
            self.closes[self.strong[at]] = self.stamp
        self.queue[0], self.length[0], self.queued = start, 1, 1
        head, refuter, refuted_in = 0, -1, 0
        while head < self.queued:
            true, length = self.queue[head], self.length[head] + 1
            head += 1
            may_close = length <= self.longest_cycle and self.strong_count[start] > 0
            if not may_close and (refuter >= 0 or length > self.longest_refutation):
                break
            if refuter < 0 and self.sees_start[true] == self.stamp:
                refuter, refuted_in = true, length
            for at in range(true * 28, true * 28 + self.weak_count[true]):
                false = self.weak[at]
                if self.closes[false] == self.stamp and 4 <= length <= self.longest_cycle:
                    self._try_cycle(true, false)
                if self.seen[false * 2] != self.stamp:
                    self._deny(false, true * 2 + 1, length)
        # Offered last, since the scale prefers a cycle of the same length from the same start.
        if refuter >= 0 and refuted_in <= self.longest_refutation:
            self._offer(self.refutation, [*self._path(refuter * 2 + 1), start * 2], [])

    def _suppose_false(self, start: int) -> None:
        self._begin(start * 2)
        self.queued = head = 0
        self._deny(start, -1, 1)
        while head < self.queued and self.length[head] + 2 <= self.longest_refutation:
            true, length = self.queue[head], self.length[head] + 1
            head += 1
            for at in range(true * 28, true * 28 + self.weak_count[true]):
                if self.seen[self.weak[at] * 2] != self.stamp:
                    self._deny(self.weak[at], true * 2 + 1, length)
            if self.seen[start * 2 + 1] == self.stamp:
                self._offer(self.refutation, self._path(start * 2 + 1), [])
                return

    def _begin(self, fact: int) -> None:
        self.stamp += 1
        self.seen[fact], self.cause[fact] = self.stamp, -1

    def _deny(self, false: int, cause: int, length: int) -> None:
        self.seen[false * 2], self.cause[false * 2] = self.stamp, cause
        for at in range(false * 4, false * 4 + self.strong_count[false]):
            true = self.strong[at]
            if self.seen[true * 2 + 1] != self.stamp:
                self.seen[true * 2 + 1], self.cause[true * 2 + 1] = self.stamp, false * 2
                self.queue[self.queued], self.length[self.queued] = true, length + 1
                self.queued += 1

    def _try_cycle(self, true: int, false: int) -> None:
        """Offer the cycle if it eliminates a candidate: one that sees a true and a false fact."""
        self.mark += 1
        self.in_cycle[false // 9] = self.mark
        fact = true * 2 + 1
        while fact >= 0:
            if fact == false * 2:
                return
            self.in_cycle[fact // 18] = self.mark
            if fact & 1:
                self._mark_peers(fact >> 1)
            fact = self.cause[fact]
        self.removed: list[int] = []
        self._remove_marked_peers(false)
        fact = true * 2 + 1
        while fact >= 0:
            if not fact & 1:
                self._remove_marked_peers(fact >> 1)
            fact = self.cause[fact]
        if self.removed:
            self._offer(self.cycle, [*self._path(true * 2 + 1), false * 2], sorted(self.removed))

    def _mark_peers(self, candidate: int) -> None:
        for at in range(candidate * 4 + 1, candidate * 4 + 4):
            slots = self.slots[UNIT[at]]
            while slots:
                self.marked[MEMBER[UNIT[at] * 9 + lowest_bit(slots)]] = self.mark
                slots &= slots - 1

    def _remove_marked_peers(self, candidate: int) -> None:
        for at in range(candidate * 4 + 1, candidate * 4 + 4):
            slots = self.slots[UNIT[at]]
            while slots:
                peer = MEMBER[UNIT[at] * 9 + lowest_bit(slots)]
                slots &= slots - 1
                if self.marked[peer] == self.mark and self.in_cycle[peer // 9] != self.mark:
                    self.marked[peer] = 0
                    self.removed.append(peer)

    def _path(self, fact: int) -> list[int]:
        path = []
        while fact >= 0:
            path.append(fact)
            fact = self.cause[fact]
        path.reverse()
        return path

    def _offer(self, rating: int, path: list[int], removed: list[int]) -> None:
        cost = _cost(rating, len(path))
        self.found.append((cost, path, removed))
        if not self.every:
            self.bound = cost
            self._limit_lengths()

    def _limit_lengths(self) -> None:
        self.longest_cycle = self._longest(self.cycle)
        self.longest_refutation = self._longest(self.refutation)

    def _longest(self, rating: int) -> int:
        """The longest loop of this rating that costs less than the bound."""
        length, stride = 0, 1024 if rating else 0
        while stride:
            if _cost(rating, length + stride) < self.bound:
                length += stride
            stride >>= 1
        return length


def _cost(rating: int, length: int) -> int:
    return (rating + length_rating(length)) * 2048 + length
