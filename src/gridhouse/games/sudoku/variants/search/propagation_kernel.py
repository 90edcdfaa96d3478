"""Constraint propagation: the cells' candidates, and the loop that narrows them to a fixpoint."""

from collections.abc import Sequence

import cython

from gridhouse.games.sudoku.variants.relations import Relation
from gridhouse.games.sudoku.variants.search.filters_kernel import Filters
from gridhouse.games.sudoku.variants.search.network_kernel import Network

if not cython.compiled:
    from gridhouse.core.native import lowest_bit
    from gridhouse.games.sudoku.variants.search.primitives import (
        bit64,
        copy_ints,
        copy_words,
        new_ints,
        new_words,
        shifted,
    )


class Propagator(Network):
    """A network with candidates, which it can save and restore.

    `masks` has each cell's digits, and `places` each digit's cells, at 17 * word + digit. There is
    a slot to save them in for each depth of a search, and one spare.
    """

    def __init__(self, size: int, cell_count: int, relations: Sequence[Relation]) -> None:
        Network.__init__(self, size, cell_count, relations)
        if not cython.compiled:
            self.masks, self.places = [0] * 256, [0] * 68
        self.filters = Filters()
        self.filters.attach(self)
        self.queue = new_ints(self.blocks, (self.size + 1) * self.cell_count)
        self.pending = new_words(self.blocks, self.words + 1)
        self.saved_masks = new_ints(self.blocks, (self.cell_count + 1) * self.cell_count)
        self.saved_places = new_words(self.blocks, (self.cell_count + 1) * 17 * self.span)
        self.excluded = new_words(self.blocks, self.house_count)
        self.saved_excluded = new_words(self.blocks, (self.cell_count + 1) * self.house_count)
        self.queued = self.failed_cell = self.failed_index = 0

    def load(self, masks: Sequence[int]) -> bool:
        """Start again from these candidates, with everything queued. False if a cell has none."""
        if len(masks) != self.cell_count:
            raise ValueError("each cell needs a mask")
        for at in range(17 * self.span):
            self.places[at] = 0
        for at in range(self.house_count):
            self.excluded[at] = 0
        is_possible = not self.is_impossible
        for cell in range(self.cell_count):
            mask = masks[cell]
            mask = self.masks[cell] = mask & self.allowed[cell]
            if not mask:
                is_possible = False
            while mask:
                self.places[17 * (cell >> 6) + lowest_bit(mask)] |= bit64(cell & 63)
                mask &= mask - 1
        self.queued = self.cell_count
        for cell in range(self.cell_count):
            self.queue[cell] = cell
        for index in range(self.count):
            self.pending[index >> 6] |= bit64(index & 63)
        return is_possible

    def save(self, slot: int) -> None:
        copy_ints(self.saved_masks, slot * self.cell_count, self.masks, 0, self.cell_count)
        copy_words(self.saved_places, slot * 17 * self.span, self.places, 0, 17 * self.span)
        copy_words(self.saved_excluded, slot * self.house_count, self.excluded, 0, self.house_count)

    def restore(self, slot: int) -> None:
        copy_words(self.excluded, 0, self.saved_excluded, slot * self.house_count, self.house_count)
        copy_ints(self.masks, 0, self.saved_masks, slot * self.cell_count, self.cell_count)
        copy_words(self.places, 0, self.saved_places, slot * 17 * self.span, 17 * self.span)
        self.queued = 0
        for word in range(self.words):
            self.pending[word] = 0

    def narrow(self, cell: int, mask: int) -> bool:
        """Leave a cell only those candidates that are in the mask. False if there are none."""
        lost = self.masks[cell] & ~mask
        if not lost:
            return True
        mask &= self.masks[cell]
        if not mask:
            self.failed_cell = cell
            return False
        self.masks[cell] = mask
        base, bit = 17 * (cell >> 6), bit64(cell & 63)
        while lost:
            self.places[base + lowest_bit(lost)] ^= bit
            lost &= lost - 1
        self.queue[self.queued] = cell  # and it stays there if it is fixed or has arcs
        self.queued += (mask & (mask - 1) == 0) | (self.first_arc[cell] < self.first_arc[cell + 1])
        words = self.words
        for word in range(words):
            self.pending[word] |= self.watchers[cell * words + word]
        return True

    def eliminate(self, digit: int, word: int, cells: int) -> bool:
        """Take a digit from the cells in one word of a bitset."""
        while cells:
            if not self.narrow(64 * word + lowest_bit(cells), ~(1 << digit)):
                return False
            cells &= cells - 1
        return True

    def follow_cells(self) -> bool:
        """Take each fixed cell's digit from its peers, and make the pairs arc consistent."""
        while self.queued:
            self.queued -= 1
            cell = self.queue[self.queued]
            mask = self.masks[cell]
            if not mask & (mask - 1):
                digit = lowest_bit(mask)
                for word in range(self.span):
                    if not self.eliminate(
                        digit, word, self.peers[4 * cell + word] & self.places[17 * word + digit]
                    ):
                        return False
            for at in range(self.first_arc[cell], self.first_arc[cell + 1], 2):
                table = self.arcs[at + 1]
                other = (
                    self.supports[table + (mask >> 1 & 255)]
                    | self.supports[table + 256 + (mask >> 9)]
                )
                if not self.narrow(self.arcs[at], other):
                    return False
        return True

    def exclude(self, index: int, digits: int) -> bool:
        """Take digits that a relation must hold from each cell that sees all their places in it."""
        span = self.span
        while digits:
            digit = lowest_bit(digits)
            digits &= digits - 1
            common = [
                self.places[digit],
                self.places[17 + digit],
                self.places[34 + digit],
                self.places[51 + digit],
            ]
            for word in range(span):
                cells = self.places[17 * word + digit] & self.scopes[4 * index + word]
                while cells:
                    at = 4 * (64 * word + lowest_bit(cells))
                    cells &= cells - 1
                    for other in range(4):
                        common[other] &= self.peers[at + other]
            if common[0] | common[1] | common[2] | common[3]:
                for word in range(span):
                    if not self.eliminate(digit, word, common[word]):
                        return False
        return True

    def filter_house(self, index: int, start: int) -> bool:
        """Hidden singles, or else `exclude` for the digits with two or three places."""
        once = twice = thrice = often = fixed = 0
        for at in range(start + 1, start + 1 + self.size):
            mask = self.masks[self.code[at]]
            often |= thrice & mask
            thrice |= twice & mask
            twice |= once & mask
            once |= mask
            fixed |= 0 if mask & (mask - 1) else mask
        if once != self.all_digits:
            return False
        hidden = once & ~twice & ~fixed
        if hidden:
            for at in range(start + 1, start + 1 + self.size):
                mask = self.masks[self.code[at]] & hidden
                if mask and (mask & (mask - 1) or not self.narrow(self.code[at], mask)):
                    return False
            return True
        # Once is enough for a digit while it has two places, and once while it has three.
        few = (twice & ~thrice | shifted(thrice & ~often, 32)) & ~self.excluded[index]
        self.excluded[index] |= few
        return not few or self.exclude(index, (few | few >> 32) & self.all_digits)

    def claimed_digits(self, index: int) -> int:
        """The digits that some house has nowhere but among a relation's cells."""
        claimed, at = 0, self.rests[index - self.house_count]
        while self.rests[at]:
            end, others = at + 1 + self.rests[at], 0
            for place in range(at + 1, end):
                others |= self.masks[self.rests[place]]
            claimed, at = claimed | ~others, end
        return claimed & self.all_digits

    def run_filter(self, index: int, start: int) -> bool:
        length = self.code[start]
        for at in range(length):
            self.filters.masks[at] = self.masks[self.code[start + 1 + at]]
        if index < self.first_sum:
            holds = self.filters.digit_sets(start, self.claimed_digits(index))
        elif index < self.first_automaton:
            holds = self.filters.linear_sum(start)
        else:
            holds = self.filters.automaton(start)
        if not holds:
            return False
        for at in range(length):
            self.narrow(self.code[start + 1 + at], self.filters.masks[at])
        return index >= self.first_sum or self.exclude(index, self.filters.required)

    def next_pending(self, index: int) -> int:
        """The first pending propagator from that one on, or else `count`."""
        word = index >> 6
        waiting = self.pending[word] >> (index & 63) << (index & 63)
        while not waiting:
            word += 1
            if word >= self.words:
                return self.count
            waiting = self.pending[word]
        return 64 * word + lowest_bit(waiting)

    def propagate(self) -> bool:
        """Run the pending propagators in turn until none is left. False on a contradiction.

        Then `failed_index` is the propagator that found it, or -1 if `failed_cell` ran empty.
        """
        next_cheap, next_automaton = 0, self.first_automaton
        while self.follow_cells():
            # Round robin, in which an automaton waits until nothing cheaper is pending.
            index = self.next_pending(next_cheap)
            if index >= self.first_automaton:
                index = self.next_pending(0)
            if index == self.count:
                return True
            if index < self.first_automaton:
                next_cheap = index + 1
            else:
                if self.next_pending(next_automaton) < self.count:
                    index = self.next_pending(next_automaton)
                next_automaton = index + 1
            if index < self.house_count:
                self.pending[index >> 6] ^= bit64(index & 63)
                holds = self.filter_house(index, self.starts[index])
            else:
                holds = self.run_filter(index, self.starts[index])
                self.pending[index >> 6] ^= bit64(index & 63)  # its own changes need not wake it
            if not holds:
                self.failed_index = index
                return False
        self.failed_index = -1
        return False
