"""Filters for digit sets, sums and automata: each narrows one relation's candidates."""

import cython

from gridhouse.games.sudoku.variants.search.network_kernel import Network

if not cython.compiled:
    from gridhouse.core.native import highest_bit, lowest_bit
    from gridhouse.games.sudoku.variants.search.primitives import (
        bit64,
        new_ints,
        shifted,
    )

MOST_OPEN = 4  # in a sum that is filtered exactly; with more, the time is not repaid


class Filters:
    """Each filter reads a relation's record at `start`, and its cells' candidates in `masks`.

    It narrows `masks`, or returns False if the relation cannot hold.
    """

    def attach(self, net: Network) -> int:
        """Make room to filter that network's relations."""
        if not cython.compiled:
            self.masks, self.ends = [0] * 258, [0] * 257
            self.open, self.trial, self.kept = [0] * 17, [0] * 17, [0] * 17
            self.lows, self.highs = [0] * 256, [0] * 256
            self.triples, self.weights, self.bases = [0] * 12, [0] * 4, [0] * 4
            self.prefixes, self.sums = [0] * 4, [0] * 4
        self.blocks: list[object] = []
        self.code, self.size, self.all_digits = net.code, net.size, net.all_digits
        self.required = 0
        self.fitting = new_ints(self.blocks, net.most_sets + 1)
        self.marks = new_ints(self.blocks, net.most_states)
        self.reached = new_ints(self.blocks, net.most_states + 1)
        self.edges = new_ints(self.blocks, 2 * net.most_edges + 2)
        return 0

    def fit_set(self, count: int, digits: int) -> bool:
        """Give the open cells these digits, one each, in `trial`, by naked and hidden singles.

        False if that fails, or could add nothing to what earlier sets have shown.
        """
        if count == 2:
            first, second = self.masks[self.open[0]] & digits, self.masks[self.open[1]] & digits
            self.trial[0] = first & (digits if second == digits else digits ^ second)
            self.trial[1] = second & (digits if first == digits else digits ^ first)
            return self.trial[0] != 0 and self.trial[1] != 0
        news = self.required & ~digits
        for at in range(count):
            self.trial[at] = self.masks[self.open[at]] & digits
            news |= self.trial[at] & ~self.kept[at]
        if not news and count:
            return False
        changed = 1
        while changed:
            once = twice = fixed = changed = 0
            for at in range(count):
                mask = self.trial[at]
                if not mask & (mask - 1):
                    if not mask & ~fixed:
                        return False
                    fixed |= mask
                twice |= once & mask
                once |= mask
            if once != digits:
                return False
            if twice == digits and not fixed:
                break
            for at in range(count):
                mask = self.trial[at]
                if mask & ~twice:
                    mask &= ~twice
                    if mask & (mask - 1):
                        return False
                elif mask & (mask - 1):
                    mask &= ~fixed
                changed |= mask ^ self.trial[at]
                self.trial[at] = mask
        return True

    def digit_sets(self, start: int, claimed: int) -> bool:
        """Try each set that has the claimed digits. `required` gets the unplaced digits of all."""
        length = self.code[start]
        count = union = fixed = 0
        for at in range(length):
            mask = self.masks[at]
            union |= mask
            is_open = mask & (mask - 1) != 0
            self.open[count], self.kept[count] = at, 0
            count += is_open
            fixed |= mask & is_open - 1
        self.required, is_possible = self.all_digits & ~fixed, False
        claimed |= fixed
        fitting = 0
        for index in range(start + length + 2, start + length + 2 + self.code[start + length + 1]):
            digits = self.fitting[fitting] = self.code[index]
            fitting += not (digits & ~union | claimed & ~digits)
        for index in range(fitting):
            digits = self.fitting[index] & ~fixed
            if self.fit_set(count, digits):
                self.required &= digits
                is_possible = True
                for at in range(count):
                    self.kept[at] |= self.trial[at]
        for at in range(count):
            self.masks[self.open[at]] = self.kept[at]
        return is_possible

    def linear_sum(self, start: int) -> bool:
        """Bounds that allow for each group's digits being distinct, and then `subset_sum`."""
        length = self.code[start]
        total, groups = self.code[start + length + 1], self.code[start + length + 2]
        shapes = start + length + 3
        while True:
            low = high = end = count = 0
            for group in range(groups):
                weight, first = self.code[shapes + 2 * group], end
                end += self.code[shapes + 2 * group + 1]
                # Each cell takes the nearest digit to its bound that no earlier cell has taken.
                lowest = highest = least = most = 0
                for at in range(first, end):
                    mask = self.masks[at]
                    count += mask & (mask - 1) != 0
                    above = self.all_digits & ~lowest & -(mask & -mask)
                    below = ~highest & (2 << highest_bit(mask)) - 2
                    if not (above and below):
                        return False
                    lowest, least = lowest | above & -above, least + lowest_bit(above)
                    highest, most = highest | 1 << highest_bit(below), most + highest_bit(below)
                self.lows[group], self.highs[group] = lowest, highest
                low += weight * (least if weight > 0 else most)
                high += weight * (most if weight > 0 else least)
            if not low <= total <= high:
                return False
            if count <= MOST_OPEN and self.gather_triples(start) < 64:
                return self.subset_sum()
            changed = end = 0
            for group in range(groups):
                weight, first = self.code[shapes + 2 * group], end
                end += self.code[shapes + 2 * group + 1]
                kept = self.within_bounds(group, weight, total - low, high - total)
                for at in range(first, end):
                    changed |= self.masks[at] & ~kept
                    self.masks[at] &= kept
                    if not self.masks[at]:
                        return False
            if not changed:
                return True

    def within_bounds(self, group: int, weight: int, above_least: int, below_most: int) -> int:
        """The digits that a group can use, if the total is that far from the sum's bounds.

        Any digit costs at least its distance from the next digit down in the group's least sum.
        """
        up, down = (above_least, below_most) if weight > 0 else (below_most, above_least)
        if weight * weight != 1:
            up, down = up // max(weight, -weight), down // max(weight, -weight)
        lowest, highest = self.lows[group], self.highs[group]
        if up >= self.size - 1:
            lowest = -1
        else:
            for _ in range(up):
                lowest |= lowest << 1
        if down >= self.size - 1:
            return lowest
        for _ in range(down):
            highest |= highest >> 1
        return lowest & highest

    def gather_triples(self, start: int) -> int:
        """Put each group's open cells in triples, and list each triple's sums.

        Returns `excess`, how far the total is above the least that all of them can add.
        """
        length = self.code[start]
        total, shapes = self.code[start + length + 1], start + length + 3
        self.masks[256] = self.masks[257] = 1  # a short triple is padded with the digit 0
        count = end = 0
        for group in range(self.code[start + length + 2]):
            weight, first, room = self.code[shapes + 2 * group], end, 0
            end += self.code[shapes + 2 * group + 1]
            for at in range(first, end):
                mask = self.masks[at]
                if not mask & (mask - 1):
                    total -= weight * lowest_bit(mask)
                elif room:
                    self.triples[3 * count - room] = at
                    room -= 1
                else:
                    self.triples[3 * count], self.weights[count] = at, weight
                    self.triples[3 * count + 1], self.triples[3 * count + 2] = 256, 257
                    count, room = count + 1, 2
        for at in range(count):
            sums = self.sums[at] = self.triple_sums(at)
            if not sums:
                self.excess = -1
                return -1
            self.bases[at] = lowest_bit(sums) if self.weights[at] > 0 else highest_bit(sums)
            total -= self.weights[at] * self.bases[at]
        self.triple_count, self.excess = count, total
        return total

    def triple_sums(self, at: int) -> int:
        """The bitset of the sums that a triple's cells can have with different digits."""
        first, second = self.masks[self.triples[3 * at]], self.masks[self.triples[3 * at + 1]]
        third = self.masks[self.triples[3 * at + 2]]
        if second == 1:
            return first
        sums = 0
        while third:
            one = third & -third
            third ^= one
            others = second & ~one
            while others:
                two = others & -others
                others ^= two
                sums |= shifted(first & ~(one | two), lowest_bit(one) + lowest_bit(two))
        return sums

    def keep_sums(self, at: int, wanted: int) -> None:
        """Leave a triple's cells the digits that are part of a wanted sum."""
        first, second = self.masks[self.triples[3 * at]], self.masks[self.triples[3 * at + 1]]
        third = self.masks[self.triples[3 * at + 2]]
        if second == 1:
            self.masks[self.triples[3 * at]] = wanted
            return
        kept_first = kept_second = kept_third = 0
        while third:
            one = third & -third
            third ^= one
            others = second & ~one
            while others:
                two = others & -others
                others ^= two
                fitting = wanted >> lowest_bit(one) + lowest_bit(two) & first & ~(one | two)
                kept_first |= fitting
                kept_second |= two if fitting else 0
                kept_third |= one if fitting else 0
        self.masks[self.triples[3 * at]], self.masks[self.triples[3 * at + 1]] = (
            kept_first,
            kept_second,
        )
        self.masks[self.triples[3 * at + 2]] = kept_third

    def subset_sum(self) -> bool:
        """Dynamic programming over the triples, on one-word bitsets of partial sums."""
        count, total = self.triple_count, self.excess
        if total < 0:
            return False
        self.prefixes[0] = 1
        for at in range(count - 1):
            sums, reach = self.sums[at], 0
            while sums:
                offset = self.weights[at] * (lowest_bit(sums) - self.bases[at])
                sums &= sums - 1
                if offset <= total:
                    reach |= shifted(self.prefixes[at], offset)
            self.prefixes[at + 1] = reach
        targets = bit64(total)
        for at in range(count - 1, -1, -1):
            sums, reach, wanted = self.sums[at], 0, 0
            while sums:
                value = lowest_bit(sums)
                sums &= sums - 1
                offset = self.weights[at] * (value - self.bases[at])
                if offset <= total and targets >> offset & self.prefixes[at]:
                    reach |= targets >> offset
                    wanted |= bit64(value)
            if not wanted:
                return False
            if wanted != self.sums[at]:
                self.keep_sums(at, wanted)
            targets = reach
        return targets & 1 != 0

    def automaton(self, start: int) -> bool:
        """Pesant's filter: follow the edges forward, and keep those that lead back from the end.

        `marks` has bit 0 for a state that was reached, and bit 1 if it leads to the end.
        """
        length = self.code[start]
        table = self.code[start + length + 1]
        self.reached[0] = self.ends[0] = done = live = 0
        count = 1
        code, edges, marks, reached = self.code, self.edges, self.marks, self.reached
        for layer in range(length):
            mask, first = self.masks[layer], live
            for at in range(done, count):
                state = reached[at]
                edge, end = table + code[table + state + 1], table + code[table + state + 2]
                while edge < end:
                    edges[live], edges[live + 1] = state, edge
                    live += 2 * (code[edge] & mask != 0)
                    edge += 2
            done, self.ends[layer + 1] = count, live
            for at in range(first, live, 2):
                after = reached[count] = code[edges[at + 1] + 1]
                count += 1 - marks[after]
                marks[after] = 1
        for at in range(done, count):
            self.marks[self.reached[at]] = 2
        for layer in range(length - 1, -1, -1):
            kept = 0
            for at in range(self.ends[layer], self.ends[layer + 1], 2):
                edge = edges[at + 1]
                mask = marks[code[edge + 1]] & 2
                marks[edges[at]] |= mask
                kept |= code[edge] & -(mask >> 1)
            self.masks[layer] &= kept
        for at in range(count):
            self.marks[self.reached[at]] = 0
        return done < count
