"""Searches for nested forcing chains: dynamic ones that go on with inner chains when they stall.

Finding the inner chains is the costly part, and three things spare most of it.

- With static inner chains, an assumption is first followed by `Reach` alone, which gives its facts
  without their proofs. That trail is its outline. Only where outlines show a step are proofs found.
- A false candidate forces no more than any of its rivals does when true.
- A trail ends when all that it could still find would be longer than the best step so far.
"""

from collections.abc import Sequence

import cython

from gridhouse.games.sudoku.techniques.chains.forcing_kernel import CONTRADICTION, DOUBLE, Forcing
from gridhouse.games.sudoku.techniques.chains.implications_kernel import Link, Trail
from gridhouse.games.sudoku.techniques.chains.inner_forcing_kernel import InnerForcing
from gridhouse.games.sudoku.techniques.chains.inner_kernel import (
    CasesProof,
    InnerLoops,
    InnerSearch,
    LoopProof,
)
from gridhouse.games.sudoku.techniques.chains.lemmas_kernel import LemmaPropagator
from gridhouse.games.sudoku.techniques.chains.reach_kernel import Reach

if not cython.compiled:
    from gridhouse.core.native import lowest_bit
    from gridhouse.games.sudoku.techniques.chains.units_kernel import COUNT, MEMBER, SLOT_BIT, UNIT

# The inner chains of each level. The second also has those of the first.
WITH_LOOPS, WITH_MULTIPLE, WITH_DYNAMIC = range(3)
NESTED = 1 << 28
"""A reason from here up is an inner chain."""
_WITH_LOOPS, _WITH_DYNAMIC, _NESTED = WITH_LOOPS, WITH_DYNAMIC, NESTED  # as C integers
_DOUBLE, _CONTRADICTION = DOUBLE, CONTRADICTION


class InnerChain:
    """An inner chain as a reason: its length, its hash, and the positions of its causes."""

    def __init__(self) -> None:
        self.length = self.signature = 0
        self.causes: list[int] = []
        self.proof: LoopProof | CasesProof | None = None


class NestedForcing(Forcing):
    """A `Forcing` whose length counts the outer facts, and those of each distinct inner chain."""

    def __init__(
        self,
        masks: Sequence[int],
        level: int,
        families: Sequence[tuple[bool, bool, int, int]],
        every: bool,
    ) -> None:
        """`families` are the kinds of inner loop, as `InnerLoops` takes them."""
        Forcing.__init__(self, masks, True, False, True, every)
        if not WITH_LOOPS <= level <= WITH_DYNAMIC:
            raise ValueError("no such level")
        if not cython.compiled:
            self.is_complete, self.common, self.shared = [0] * 1458, [0] * 730, [0] * 730
            self.signatures = [0] * 6570
        self.level = level
        self.masks = tuple(masks)
        self.reach = Reach()
        self.loops = InnerLoops(masks, families)
        self.forcing: InnerForcing | None = None
        self.outlines: list[Trail | None] = [None] * 1458
        self.inner_chains: list[InnerChain] = []
        self.outlining = self.proving = self.was_cut = False
        self.most_facts = self.least_length = self.signature_count = 0

    def chains(self, conclusion: int) -> list[list[Link]]:
        """The proof of a finding's conclusion, one chain for each assumption."""
        if conclusion not in self.found:
            raise ValueError("no such finding")
        _, form, _, source, _ = self.found[conclusion]
        chains = []
        self.proving = True
        for assumption in [source] if form == _CONTRADICTION else self._assumptions(form, source):
            trail = self._run(assumption, 730, False)
            if form == _CONTRADICTION:
                chains.append(
                    self._links(trail, trail.count, trail.numbers[trail.conflict ^ 1] - 1)
                )
            else:
                position = trail.numbers[conclusion] - 1
                chains.append(self._links(trail, position, position))
        self.proving = False
        return chains

    def inner_proof(self, reason: int) -> LoopProof | CasesProof:
        """The inner chain behind a reason in `chains`."""
        if _NESTED <= reason < _NESTED + len(self.inner_chains):
            inner = self.inner_chains[reason - _NESTED]
            if inner.proof is not None:
                return inner.proof
        raise ValueError("no such inner chain")

    def _outline(self, fact: int) -> Trail:
        """A trail with all that the fact forces. Its reasons hold only if it is the true trail."""
        if self.level == _WITH_DYNAMIC:
            return self._trail(fact)
        trail = self.outlines[fact]
        if trail is None:
            trail = self.outlines[fact] = self._run(fact, self._most_facts(fact), True)
            self.is_complete[fact] = trail.conflict < 0
        return trail

    def _trail(self, fact: int) -> Trail:
        trail = self.trails[fact]
        if trail is None:
            if self.level == _WITH_DYNAMIC:
                trail = self._run(fact, self._most_facts(fact), False)
                self.is_complete[fact] = trail.conflict < 0 and not self.was_cut
            else:
                outline = self._outline(fact)
                trail = self._run(fact, outline.count if outline.conflict < 0 else 730, False)
            self.trails[fact] = trail
        return trail

    def _most_facts(self, fact: int) -> int:
        """An upper bound on its trail: for a false candidate, what all its rivals force."""
        count = -1
        for at in range(fact * 2, fact * 2 + (0 if fact & 1 else 4)):
            slots = self.slots[UNIT[at]] & ~SLOT_BIT[at]
            while slots:
                rival = MEMBER[UNIT[at] * 9 + lowest_bit(slots)] * 2 + 1
                slots &= slots - 1
                trail = self._outline(rival)
                if self.is_complete[rival]:
                    count = self._keep_common(trail, self.shared, count)
        return 730 if count < 0 else count

    def _keep_common(self, trail: Trail, facts: list[int], count: int) -> int:
        """Keep those of the facts that the trail has. A count of -1 stands for all facts."""
        if count < 0:
            for position in range(trail.count):
                facts[position] = trail.facts[position]
            return trail.count
        kept = 0
        for position in range(count):
            facts[kept] = facts[position]
            kept += trail.numbers[facts[position]] != 0
        return kept

    def _run(self, fact: int, most_facts: int, outlining: bool) -> Trail:
        self.most_facts, self.outlining = most_facts, outlining
        self.least_length, self.was_cut = 0, False
        return self._follow(fact)

    def _when_stuck(self) -> None:
        count = self.trail.count
        if count >= self.most_facts:
            return
        if self.least_length * 4 >= self.bound and not (self.every or self.proving):
            self.was_cut = True
            return
        LemmaPropagator._when_stuck(self)
        if self.trail.count > count:
            return
        if self.level == _WITH_DYNAMIC:
            self._add_inner_chains(self._inner_forcing(), True)
        elif self.outlining:
            self._add_targets()
        elif self.reach._find_for_pairs(self.left):
            self._add_inner_chains(self.loops, self.level == _WITH_LOOPS)
        elif self.level != _WITH_LOOPS and self.reach._find_for_the_rest():
            self._add_inner_chains(self._inner_forcing(), True)

    def _inner_forcing(self) -> InnerForcing:
        """Made when first needed, since it is large."""
        if self.forcing is None:
            self.forcing = InnerForcing(self.masks, self.level == _WITH_DYNAMIC)
        return self.forcing

    def _add_targets(self) -> None:
        reach = self.reach
        if reach._find_for_pairs(self.left) or (
            self.level != _WITH_LOOPS and reach._find_for_the_rest()
        ):
            for index in range(self.count):
                candidate = self.candidates[index]
                if reach._is_target(candidate) and self.trail.conflict < 0:
                    self._record(candidate * 2, 0, 1, 1)

    def _add_inner_chains(self, search: InnerSearch, is_strongest: bool) -> None:
        """Add all that the search removes.

        Every later fact depends on one that the strongest search adds now, or it would have been
        found by now. So the shortest of these is a lower bound on all that follows.
        """
        trail, least = self.trail, 1 << 20
        search._load(self.left)
        for index in range(search._search(self.reach)):
            reason = depth = 0
            for at in range(search._list_removed(index)):
                fact = search.removed[at] * 2
                if trail.numbers[fact] or trail.conflict >= 0:
                    continue
                if not reason:
                    reason = _NESTED + len(self.inner_chains)
                    depth = self._keep_inner_chain(search, index)
                if depth:
                    self._record(fact, reason, depth, 0)
                    if is_strongest and depth < least and trail.conflict < 0:
                        least = min(least, self._length(trail, trail.count - 1))
        if is_strongest:
            self.least_length = least

    def _keep_inner_chain(self, search: InnerSearch, index: int) -> int:
        """Return the depth of its facts, or 0 if it owes nothing to the assumption."""
        search._measure(index)
        trail, inner, depth = self.trail, InnerChain(), 0
        self.visit += 1
        for at in range(search.unit_count):
            unit = search.units[at]
            lost = self.slots[unit] & ~self.left[unit]
            while lost:
                cause = trail.numbers[MEMBER[unit * 9 + lowest_bit(lost)] * 2] - 1
                lost &= lost - 1
                if self.visited[cause] != self.visit:
                    self.visited[cause] = self.visit
                    inner.causes.append(cause)
                    depth = max(depth, trail.depths[cause])
        if not depth:
            return 0
        inner.length, inner.signature = search.length, search.signature
        if self.proving:
            inner.proof = search._proof(index)
        self.inner_chains.append(inner)
        return min(depth + inner.length + 1, 30_000)

    def _length(self, trail: Trail, position: int) -> int:
        if not trail.lengths[position]:
            if trail.reasons[position] < 0:
                length = self._length(trail, -1 - trail.reasons[position]) + 1
            else:
                self.visit += 1
                self.signature_count = 0
                length = self._visit(trail, position)
            trail.lengths[position] = min(length, 30_000)
        return trail.lengths[position]

    def _visit(self, trail: Trail, position: int) -> int:
        """Mark all that it rests on, and return the length, less the chains in `signatures`."""
        self.stack[0], self.visited[position] = position, self.visit
        done, count, nested = 0, 1, 0
        while done < count:
            reason = trail.reasons[self.stack[done]]
            done += 1
            if reason >= _NESTED:
                inner = self.inner_chains[reason - _NESTED]
                if self._is_new(inner.signature):
                    nested += inner.length
                for cause in inner.causes:
                    count = self._push(cause, count)
            else:
                for index in range(self._list_causes(trail, reason)):
                    count = self._push(self.causes[index], count)
        return count + nested

    def _push(self, position: int, count: int) -> int:
        if self.visited[position] == self.visit:
            return count
        self.stack[count], self.visited[position] = position, self.visit
        return count + 1

    def _is_new(self, signature: int) -> bool:
        for index in range(self.signature_count):
            if self.signatures[index] == signature:
                return False
        self.signatures[self.signature_count] = signature
        self.signature_count += 1
        return True

    def _refute(self, fact: int) -> None:
        if self._outline(fact).conflict < 0:
            return
        trail = self._trail(fact)
        if trail.conflict >= 0:
            self.signature_count = 0
            self.visit += 1
            length = self._visit(trail, trail.count)
            self.visit += 1
            length += self._visit(trail, trail.numbers[trail.conflict ^ 1] - 1)
            self._offer(length, _CONTRADICTION, fact, fact ^ 1)

    def _assumptions(self, form: int, source: int) -> list[int]:
        if form == _DOUBLE:
            return [source * 2 + 1, source * 2]
        assumptions = []
        for slot in range(9):
            if self.slots[source] >> slot & 1:
                assumptions.append(MEMBER[source * 9 + slot] * 2 + 1)
        return assumptions

    def _compare(self, form: int, source: int) -> None:
        assumptions = self._assumptions(form, source)
        if not self._may_agree(assumptions, form):
            return
        cases = self._cases(form, source)
        first = cases[0]
        for holds in range(1, -1, -1):
            for position in range(first.count):
                fact = first.facts[position]
                if fact & 1 != holds or (holds and COUNT[self.slots[fact // 18]] == 1):
                    continue
                for trail in cases:
                    if not self._is_promising(trail, fact, form):
                        break
                else:
                    self.signature_count = length = 0
                    for trail in cases:
                        self.visit += 1
                        length += self._visit(trail, trail.numbers[fact] - 1)
                    self._offer(length, form, source, fact)

    def _may_agree(self, assumptions: list[int], form: int) -> bool:
        """Might the cases prove something better? It finds as few true trails as it can."""
        count = -1
        for assumption in assumptions:
            trail = self._outline(assumption)
            if self.level != _WITH_DYNAMIC and trail.conflict >= 0:
                trail = self._trail(assumption)
            count = self._keep_common(trail, self.common, count)
        for is_known in range(1, -1, -1):
            for assumption in assumptions:
                if count and (self.trails[assumption] is not None) == is_known:
                    trail, kept = self._trail(assumption), 0
                    for index in range(count):
                        self.common[kept] = self.common[index]
                        kept += self._is_promising(trail, self.common[index], form)
                    count = kept
        return count > 0

    def _is_promising(self, trail: Trail, fact: int, form: int) -> bool:
        """Does the trail have the fact, with a proof short enough to be part of the best?"""
        position = trail.numbers[fact] - 1
        return (
            position >= 0
            and self._is_better(trail.depths[position], form, fact)
            and self._is_better(self._length(trail, position), form, fact)
        )

    def _links(self, trail: Trail, position: int, second: int) -> list[Link]:
        """All that the facts at two positions rest on, causes first."""
        self.visit += 1
        self.signature_count = 0
        self._visit(trail, position)
        self._visit(trail, second)
        links = []
        for at in range(max(position, second) + 1):
            if self.visited[at] == self.visit:
                reason, causes = trail.reasons[at], []
                if reason >= _NESTED:
                    inner = self.inner_chains[reason - _NESTED]
                    for cause in inner.causes:
                        causes.append(trail.facts[cause])
                else:
                    for index in range(self._list_causes(trail, reason)):
                        causes.append(trail.facts[self.causes[index]])
                links.append((trail.facts[at], reason, causes))
        return links
