"""Backtracking search over a constraint network, with the dom/wdeg heuristic."""

from collections.abc import Sequence

import cython

from gridhouse.games.sudoku.variants.relations import Relation
from gridhouse.games.sudoku.variants.search.propagation_kernel import Propagator

if not cython.compiled:
    from gridhouse.core.native import lowest_bit
    from gridhouse.games.sudoku.variants.search.primitives import check_signals, count_bits

# A cell's score is its weight over its number of candidates. This is the factor for each number.
SHARES = [0, 0, *[5040 // count for count in range(2, 17)]]
BUMP = 128  # the weight of one conflict
HALF_LIFE = 2048  # of weights, in conflicts
MODULUS = 2147483647  # of the Park-Miller generator


class SearchLimitError(Exception):
    """The node limit ran out."""


class Search:
    """Binary branching: a cell takes a digit, or else it loses that digit. A node is one guess.

    `random` is the state of the generator in `random_solution`, and 0 in other searches.
    """

    def __init__(self, size: int, cell_count: int, relations: Sequence[Relation]) -> None:
        if not cython.compiled:
            self.seen, self.cells, self.digits = [0] * 256, [0] * 256, [0] * 256
            self.phases = [0] * 256
            self.weights, self.priorities, self.digit_weights = [0] * 256, [0] * 256, [0] * 17
        self.net = Propagator(size, cell_count, relations)
        self.nodes = self.depth = self.random = self.conflicts = self.max_nodes = self.options = 0
        self.most_fixed = 0
        self.set_priorities()

    def set_priorities(self) -> None:
        """The weights that a search starts with: highest for a cell in many short relations."""
        net = self.net
        for cell in range(net.cell_count):
            self.priorities[cell] = 256 + 128 * (net.first_arc[cell + 1] - net.first_arc[cell])
        for index in range(net.count):
            start = net.starts[index]
            for at in range(start + 1, start + 1 + net.code[start]):
                self.priorities[net.code[at]] += (
                    64 if index < net.house_count else 1024 // net.code[start]
                )

    def load(self, masks: Sequence[int], max_nodes: int) -> bool:
        """Forget any earlier search, and propagate these candidates. False on a contradiction."""
        if max_nodes < 0:
            raise ValueError("a limit cannot be negative")
        if self.net is None:
            raise ValueError("the search was not initialised")
        self.nodes = self.depth = self.random = self.conflicts = 0
        self.max_nodes = max_nodes
        for cell in range(self.net.cell_count):
            self.seen[cell], self.weights[cell] = 0, self.priorities[cell]
        for digit in range(17):
            self.digit_weights[digit] = 0
        return self.net.load(masks) and self.net.propagate()

    def branch(self, cell: int, digit: int, mask: int) -> bool:
        """Narrow a cell. On a conflict, weight it, the guessed digit, and the cells that failed."""
        net = self.net
        net.narrow(cell, mask)
        if net.propagate():
            return True
        self.weights[cell] += BUMP
        self.digit_weights[lowest_bit(digit)] += BUMP
        if net.failed_index < 0:
            self.weights[net.failed_cell] += BUMP
        else:
            start = net.starts[net.failed_index]
            for at in range(start + 1, start + 1 + net.code[start]):
                self.weights[net.code[at]] += BUMP
        self.conflicts += 1
        if self.conflicts == HALF_LIFE:
            self.conflicts = 0
            for at in range(net.cell_count):
                self.weights[at] = (self.weights[at] >> 1) + 1
            for at in range(17):
                self.digit_weights[at] >>= 2
        return False

    def choose_cell(self) -> int:
        """The cell to guess in, or -1 if all are fixed. It leaves the digits to try in `options`.

        Cells that can take the digit of the most conflicts get a bonus. Where a digit has two
        places in a house, each counts as a cell with two candidates.
        """
        net = self.net
        best, best_score, worst_digit, bonus = -1, 0, 0, 0
        for at in range(1, net.size + 1):
            if self.digit_weights[at] > bonus:
                worst_digit, bonus = 1 << at, self.digit_weights[at]
        bonus = 3 * bonus >> 4
        for cell in range(net.cell_count):
            mask = net.masks[cell]
            score = self.weights[cell] + (bonus if mask & worst_digit else 0)
            score *= SHARES[count_bits(mask)]
            if score > best_score:
                best, best_score, self.options = cell, score, mask
        if best < 0 or count_bits(self.options) == 2:
            return best
        for index in range(net.house_count):
            start = net.starts[index] + 1
            once = twice = thrice = 0
            for at in range(start, start + net.size):
                mask = net.masks[net.code[at]]
                thrice |= twice & mask
                twice |= once & mask
                once |= mask
            if twice != thrice:
                for at in range(start, start + net.size):
                    cell = net.code[at]
                    mask, score = net.masks[cell] & twice & ~thrice, self.weights[cell] * SHARES[2]
                    if mask and score > best_score:
                        best, best_score, self.options = cell, score, mask
        return best

    def choose_digit(self, cell: int) -> int:
        """The bit of the digit to try: if possible one that no solution so far has in the cell."""
        mask = self.options & ~self.seen[cell] or self.options
        if self.random:
            if self.phases[cell] & mask:
                return self.phases[cell]
            self.random = self.random * 48271 % MODULUS
            for _ in range(self.random % count_bits(mask)):
                mask &= mask - 1
        return mask & -mask

    def save_phases(self) -> None:
        """Phase saving: note the fixed digits, if there are more than before in this run."""
        net, count = self.net, 0
        for cell in range(net.cell_count):
            count += net.masks[cell] & (net.masks[cell] - 1) == 0
        if count > self.most_fixed:
            self.most_fixed = count
            for cell in range(net.cell_count):
                mask = net.masks[cell]
                self.phases[cell] = self.phases[cell] if mask & (mask - 1) else mask

    def backtrack(self) -> bool:
        """Refute the latest guesses until propagation succeeds. False if there are none left."""
        while self.depth:
            self.depth -= 1
            self.net.restore(self.depth)
            digit = self.digits[self.depth]
            if self.branch(self.cells[self.depth], digit, ~digit):
                return True
        return False

    def descend(self, stop: int) -> int:
        """Search on from a fixpoint: 1 at a solution, 0 if there is none, -1 at node `stop`."""
        while True:
            cell = self.choose_cell()
            if cell < 0:
                return 1
            if self.random:
                self.save_phases()
            if self.nodes == stop:
                return -1
            if self.max_nodes and self.nodes >= self.max_nodes:
                raise SearchLimitError
            self.nodes += 1
            if not self.nodes & 255:
                check_signals()
            digit = self.choose_digit(cell)
            self.net.save(self.depth)
            self.cells[self.depth], self.digits[self.depth] = cell, digit
            self.depth += 1
            if not (self.branch(cell, digit, digit) or self.backtrack()):
                return 0

    def solution(self) -> bytes:
        text = bytearray(self.net.cell_count)
        for cell in range(self.net.cell_count):
            text[cell] = lowest_bit(self.net.masks[cell])
        return bytes(text)

    def enumerate(
        self, masks: Sequence[int], limit: int, max_nodes: int, solutions: list[bytes] | None
    ) -> int:
        """Count solutions up to the limit, and add them to the list if there is one."""
        if limit < 1:
            raise ValueError("the limit must be at least 1")
        found = 0
        if self.load(masks, max_nodes):
            while self.descend(-1):
                found += 1
                if solutions is not None:
                    solutions.append(self.solution())
                if found == limit or not self.backtrack():
                    break
        return found

    def fixpoint(self, masks: Sequence[int]) -> list[int] | None:
        """The candidates once no filter can remove another, or None on a contradiction."""
        holds, before = self.load(masks, 0), None
        # To save time, `propagate` does not wake every filter that could remove something.
        while holds:
            after = [self.net.masks[cell] for cell in range(self.net.cell_count)]
            if after == before:
                return after
            holds, before = self.load(after, 0), after
        return None

    def true_candidates(self, masks: Sequence[int], max_nodes: int) -> list[int]:
        """For each cell, seek solutions with new digits there until there are no more."""
        net = self.net
        if not self.load(masks, max_nodes):
            return [0] * net.cell_count
        root = net.cell_count
        net.save(root)
        for cell in range(net.cell_count):
            while net.saved_masks[root * root + cell] & ~self.seen[cell]:
                unseen = net.saved_masks[root * root + cell] & ~self.seen[cell]
                self.depth = 0
                net.restore(root)
                net.narrow(cell, unseen)
                if net.propagate() and self.descend(-1):
                    for other in range(net.cell_count):
                        self.seen[other] |= net.masks[other]
                else:
                    net.restore(root)
                    if not (net.narrow(cell, self.seen[cell]) and net.propagate()):
                        return [0] * net.cell_count
                    net.save(root)
        return [self.seen[cell] for cell in range(net.cell_count)]

    def random_solution(self, masks: Sequence[int], seed: int, max_nodes: int) -> bytes | None:
        """Guess at random, and restart often, from the digits of the fullest grid of each run."""
        if not 0 < seed < MODULUS:
            raise ValueError("no such seed")
        if not self.load(masks, max_nodes):
            return None
        for cell in range(self.net.cell_count):
            self.phases[cell] = 0
        self.random, budget = seed, self.net.cell_count
        while True:
            self.most_fixed = 0
            outcome = self.descend(self.nodes + budget)
            if outcome >= 0:
                return self.solution() if outcome else None
            if self.depth:  # the state before the first guess keeps what was refuted at the root
                self.depth = 0
                self.net.restore(0)
            budget += 1 + (budget >> 5)
