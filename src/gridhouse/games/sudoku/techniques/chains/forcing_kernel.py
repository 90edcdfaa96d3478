"""Searches for forcing chains: an assumption that ends in a conflict, or cases that all agree."""

from collections.abc import Sequence

import cython

from gridhouse.games.sudoku.techniques.chains.implications_kernel import Link, Trail
from gridhouse.games.sudoku.techniques.chains.lemmas_kernel import LemmaPropagator

if not cython.compiled:
    from gridhouse.core.native import lowest_bit
    from gridhouse.games.sudoku.techniques.chains.units_kernel import COUNT, MEMBER, SLOT_BIT, UNIT


# The forms of argument. Of two that are as long, the scale prefers the one that is first here.
DOUBLE, CELL, REGION, CONTRADICTION = range(4)
_DOUBLE, _CELL, _CONTRADICTION = DOUBLE, CELL, CONTRADICTION  # as C integers

Finding = tuple[int, int, int, int, int]
"""Its length, form, order of discovery, source and conclusion.

The source is the assumed fact of a contradiction, the candidate of a double chain, or the unit.
"""


class Forcing(LemmaPropagator):
    """Finds the shortest forcing chain or, with `every`, the shortest for each conclusion."""

    def __init__(
        self, masks: Sequence[int], dynamic: bool, one_digit: bool, with_lemmas: bool, every: bool
    ) -> None:
        LemmaPropagator.__init__(self, masks, dynamic, one_digit, with_lemmas)
        if not cython.compiled:
            self.bounds = [0] * 1458
        for fact in range(1458):
            self.bounds[fact] = 1 << 30
        self.bound = 1 << 30
        self.every = every
        self.trails: list[Trail | None] = [None] * 1458
        self.found: dict[int, Finding] = {}
        self.offers = 0

    def search(self, forms: Sequence[int]) -> list[Finding]:
        """The findings of these forms, best first."""
        for form in forms:
            if not DOUBLE <= form <= CONTRADICTION:
                raise ValueError("no such form")
            for index in range(self.count):
                candidate = self.candidates[index]
                # The scale starts no static chains from a cell with two candidates.
                if COUNT[self.slots[candidate // 9]] > (1 if self.dynamic else 2):
                    self._start_at(candidate, form)
        return sorted(self.found.values())

    def chains(self, conclusion: int) -> list[list[Link]]:
        """The proof of a finding's conclusion, one chain for each assumption."""
        if conclusion not in self.found:
            raise ValueError("no such finding")
        _, form, _, source, _ = self.found[conclusion]
        if form == _CONTRADICTION:
            trail = self._trail(source)
            return [self._proof(trail, trail.count, trail.numbers[trail.conflict ^ 1] - 1)]
        chains = []
        for trail in self._cases(form, source):
            position = trail.numbers[conclusion] - 1
            chains.append(self._proof(trail, position, position))
        return chains

    def _start_at(self, candidate: int, form: int) -> None:
        if form == _CONTRADICTION:
            self._refute(candidate * 2 + 1)
            self._refute(candidate * 2)
        elif form == _DOUBLE:
            if COUNT[self.slots[candidate // 9]] > 2:
                self._compare(form, candidate)
        else:
            first, end = (0, 1) if form == _CELL else (1, 4)
            for at in range(candidate * 4 + first, candidate * 4 + end):
                slots = self.slots[UNIT[at]]
                if COUNT[slots] > 1 and slots & -slots == SLOT_BIT[at]:
                    self._compare(form, UNIT[at])

    def _trail(self, fact: int) -> Trail:
        trail = self.trails[fact]
        if trail is None:
            trail = self.trails[fact] = self._follow(fact)
        return trail

    def _cases(self, form: int, source: int) -> list[Trail]:
        if form == _DOUBLE:
            return [self._trail(source * 2 + 1), self._trail(source * 2)]
        cases = []
        slots = self.slots[source]
        while slots:
            cases.append(self._trail(MEMBER[source * 9 + lowest_bit(slots)] * 2 + 1))
            slots &= slots - 1
        return cases

    def _refute(self, fact: int) -> None:
        trail = self._trail(fact)
        if trail.conflict >= 0:
            denied = trail.numbers[trail.conflict ^ 1] - 1
            least = trail.depths[denied] + trail.depths[trail.count]
            if self._is_better(least, _CONTRADICTION, fact ^ 1):
                length = self._length(trail, denied) + self._length(trail, trail.count)
                self._offer(length, _CONTRADICTION, fact, fact ^ 1)

    def _compare(self, form: int, source: int) -> None:
        """Offer each fact that all the cases force, placements first."""
        cases = self._cases(form, source)
        first = cases[0]
        for holds in range(1, -1, -1):
            for position in range(first.count):
                fact = first.facts[position]
                if fact & 1 != holds or (holds and COUNT[self.slots[fact // 18]] == 1):
                    continue
                least = first.depths[position]
                for index in range(1, len(cases)):
                    trail = cases[index]
                    if not trail.numbers[fact]:
                        break
                    least += trail.depths[trail.numbers[fact] - 1]
                else:
                    if self._is_better(least, form, fact):
                        length = 0
                        for trail in cases:
                            length += self._length(trail, trail.numbers[fact] - 1)
                        self._offer(length, form, source, fact)

    def _is_better(self, length: int, form: int, conclusion: int) -> bool:
        return length * 4 + form < (self.bounds[conclusion] if self.every else self.bound)

    def _offer(self, length: int, form: int, source: int, conclusion: int) -> None:
        if self._is_better(length, form, conclusion):
            self.bound = self.bounds[conclusion] = length * 4 + form
            self.offers += 1
            self.found[conclusion] = (length, form, self.offers, source, conclusion)
