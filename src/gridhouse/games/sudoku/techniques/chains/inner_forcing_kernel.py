"""Multiple and dynamic forcing chains as the inner chains of a nested one.

It finds what `Forcing` does with `every`. A nested step runs it thousands of times, so all its
trails lie end to end in one set of arrays, and a search allocates nothing.
"""

from collections.abc import Sequence

import cython

from gridhouse.games.sudoku.techniques.chains.forcing_kernel import (
    CELL,
    CONTRADICTION,
    DOUBLE,
    REGION,
)
from gridhouse.games.sudoku.techniques.chains.implications_kernel import Link
from gridhouse.games.sudoku.techniques.chains.inner_kernel import CasesProof, InnerSearch
from gridhouse.games.sudoku.techniques.chains.reach_kernel import Reach

if not cython.compiled:
    from gridhouse.core.native import lowest_bit
    from gridhouse.games.sudoku.techniques.chains.inner_kernel import ZOBRIST
    from gridhouse.games.sudoku.techniques.chains.units_kernel import COUNT, MEMBER, SLOT_BIT, UNIT

_DOUBLE, _CELL, _REGION, _CONTRADICTION = DOUBLE, CELL, REGION, CONTRADICTION  # as C integers


class InnerForcing(InnerSearch):
    """The shortest forcing chain for each conclusion.

    A position is an index into `facts`. There `reasons` has -1 for an assumption, the position of
    its cause for a false fact, and for a true one an index into `causes`. That holds its unit, its
    number of causes, and how far back each of them lies.
    """

    def __init__(self, masks: Sequence[int], dynamic: bool) -> None:
        InnerSearch.__init__(self, masks)
        if not cython.compiled:
            size = 2 * self.count * (self.count + 1)
            self.facts, self.reasons = [0] * size, [0] * size
            self.depths, self.lengths = [0] * size, [0] * size
            self.causes = [0] * (2 * self.count * 860)  # a trail has at most 86 true facts
            self.left, self.position_of = [0] * 324, [0] * 729
            self.starts, self.ends, self.denied = [0] * 1458, [0] * 1458, [0] * 1458
            self.bounds, self.sources, self.keys = [0] * 1458, [0] * 1458, [0] * 1458
            self.found, self.tally, self.visited = [0] * 1458, [0] * 1458, [0] * 1458
            self.cases, self.goals, self.stack = [0] * 9, [0] * 9, [0] * 731
            self.in_case = [0] * 13122
        self.dynamic = dynamic
        self.size = self.cause_count = self.start = self.conflict = 0
        self.found_count = self.offers = self.visit = self.stamp = 0

    def _search(self, reach: Reach) -> int:
        self._reset()
        for index in range(self.count if self.dynamic else 0):
            candidate = self.candidates[index]
            if COUNT[self.slots[candidate // 9]] > 1:
                self._refute(candidate * 2 + 1)
                if self._has_strong_link(candidate):
                    self._refute(candidate * 2)
        for index in range(self.count):
            candidate = self.candidates[index]
            choices = COUNT[self.slots[candidate // 9]]
            if choices < (2 if self.dynamic else 3):
                continue
            if choices > 2 and self.starts[candidate * 2] >= 0:
                self._compare(_DOUBLE, candidate)
            for at in range(candidate * 4, candidate * 4 + 4):
                unit = UNIT[at]
                slots = self.slots[unit]
                is_first = slots & -slots == SLOT_BIT[at] and COUNT[slots] > 1
                if is_first and (self.dynamic or reach.agrees[unit]):
                    self._compare(_REGION if at & 3 else _CELL, unit)
        self._sort()
        return self.found_count

    def _reset(self) -> None:
        self.size = self.cause_count = self.found_count = self.offers = self.visit = self.stamp = 0
        for fact in range(1458):
            self.starts[fact], self.bounds[fact] = -1, 1 << 30
            self.tally[fact] = self.visited[fact] = 0
        for candidate in range(729):
            self.position_of[candidate] = -1

    def _has_strong_link(self, candidate: int) -> bool:
        found = False
        for at in range(candidate * 4, candidate * 4 + 4):
            found |= COUNT[self.slots[UNIT[at]]] == 2
        return found

    def _follow(self, assumption: int) -> None:
        """Add its trail. A conflict lies just past the end, and contradicts the fact `denied`."""
        for unit in range(324):
            self.left[unit] = self.slots[unit]
        head = self.start = self.starts[assumption] = self.size
        self.conflict = -1
        self._record(assumption, -1, 1, 1)
        if assumption & 1:
            self._eliminate_peers(head)
        while head < self.size and self.conflict < 0:
            fact = self.facts[head]
            head += 1
            if fact & 1:
                continue
            first_new = self.size
            for at in range(fact * 2, fact * 2 + 4):
                unit = UNIT[at]
                slots = self.left[unit] & ~SLOT_BIT[at]
                if self.dynamic:
                    self.left[unit] = slots
                if COUNT[slots] == 1 and self.conflict < 0:
                    self._add_single(unit, slots)
            for position in range(first_new, self.size):
                if self.conflict < 0:
                    self._eliminate_peers(position)
        self.ends[assumption] = self.size - (self.conflict >= 0)
        self.denied[assumption] = self.conflict

    def _eliminate_peers(self, position: int) -> None:
        candidate = self.facts[position] >> 1
        depth = self.depths[position] + 1
        length = self.lengths[position] + 1 if self.lengths[position] else 0
        for at in range(candidate * 4, candidate * 4 + 4):
            unit = UNIT[at]
            slots = self.left[unit] & ~SLOT_BIT[at]
            while slots:
                rival = MEMBER[unit * 9 + lowest_bit(slots)]
                slots &= slots - 1
                known = self.position_of[rival]
                if known < self.start:
                    self._record(rival * 2, position, depth, length)
                elif self.facts[known] & 1:
                    self.conflict = known
                    self._record(rival * 2, position, depth, length)
                    return

    def _add_single(self, unit: int, slot_bit: int) -> None:
        candidate = MEMBER[unit * 9 + lowest_bit(slot_bit)]
        known = self.position_of[candidate]
        if known >= self.start:
            if self.facts[known] & 1:
                return
            self.conflict = known
        lost, reason = self.slots[unit] ^ slot_bit, self.cause_count
        count = COUNT[lost]
        self.causes[reason], self.causes[reason + 1] = unit, count
        self.cause_count += count + 2
        depth = cause = 0
        for at in range(reason + 2, reason + 2 + count):
            cause = self.position_of[MEMBER[unit * 9 + lowest_bit(lost)]]
            lost &= lost - 1
            self.causes[at] = self.size - cause
            depth = max(depth, self.depths[cause])
        length = self.lengths[cause] + 1 if count == 1 and self.lengths[cause] else 0
        self._record(candidate * 2 + 1, reason, depth + 1, length)

    def _record(self, fact: int, reason: int, depth: int, length: int) -> None:
        position = self.size
        self.facts[position], self.reasons[position] = fact, reason
        self.depths[position], self.lengths[position] = depth, length
        self.position_of[fact >> 1] = position
        self.size = position + 1

    def _length(self, position: int) -> int:
        """How many facts its proof has."""
        if not self.lengths[position]:
            if self.facts[position] & 1:
                self.lengths[position] = self._visit(position)
            else:
                self.lengths[position] = self._length(self.reasons[position]) + 1
        return self.lengths[position]

    def _visit(self, goal: int) -> int:
        """Put the positions of all that it rests on in `stack`, and return their number."""
        self.visit += 1
        self.stack[0] = goal
        done, count = 0, 1
        while done < count:
            position = self.stack[done]
            done += 1
            reason = self.reasons[position]
            if reason < 0:
                continue
            if self.facts[position] & 1:
                for at in range(reason + 2, reason + 2 + self.causes[reason + 1]):
                    count = self._push(position - self.causes[at], count)
            else:
                count = self._push(reason, count)
        return count

    def _push(self, position: int, count: int) -> int:
        """Without a branch, which would be mispredicted."""
        fact = self.facts[position]
        self.stack[count] = position
        count += self.visited[fact] != self.visit
        self.visited[fact] = self.visit
        return count

    def _refute(self, assumption: int) -> None:
        self._follow(assumption)
        if self.conflict >= 0:
            length = self._length(self.conflict) + self._length(self.size - 1)
            self._offer(length * 4 + _CONTRADICTION, assumption, assumption ^ 1)

    def _list_cases(self, form: int, source: int) -> int:
        """Put the assumptions in `cases`, and return their number."""
        if form == _DOUBLE:
            self.cases[0], self.cases[1] = source * 2 + 1, source * 2
            return 2
        count, slots = 0, self.slots[source]
        while slots:
            self.cases[count] = MEMBER[source * 9 + lowest_bit(slots)] * 2 + 1
            slots &= slots - 1
            count += 1
        return count

    def _compare(self, form: int, source: int) -> None:
        """Offer each fact that all the cases force, placements first."""
        count = self._list_cases(form, source)
        if not self._tally(count):
            return
        first = self.cases[0]
        for holds in range(1, -1, -1):
            for position in range(self.starts[first], self.ends[first]):
                fact = self.facts[position]
                if self.tally[fact] != self.stamp or fact & 1 != holds:
                    continue
                length = 0
                for case in range(count):
                    length += self.depths[self.in_case[case * 1458 + fact]]
                # The depths are a lower bound. Each in turn gives way to the true length.
                for case in range(count):
                    if length * 4 + form >= self.bounds[fact]:
                        break
                    at = self.in_case[case * 1458 + fact]
                    length += self._length(at) - self.depths[at]
                self._offer(length * 4 + form, source, fact)

    def _tally(self, count: int) -> bool:
        """Have the cases a fact in common? Each such gets `stamp`, and its positions `in_case`."""
        for case in range(count):
            assumption = self.cases[case]
            if self.starts[assumption] < 0:
                self._follow(assumption)
            self.stamp += 1
            stamp, common = self.stamp, 0
            for position in range(self.starts[assumption], self.ends[assumption]):
                fact = self.facts[position]
                is_common = (case == 0) | (self.tally[fact] == stamp - 1)
                self.tally[fact] = stamp * is_common
                self.in_case[case * 1458 + fact] = position
                common += is_common
            if not common:
                return False
        return True

    def _offer(self, cost: int, source: int, conclusion: int) -> None:
        """A cost is a length and then a form. Of two that cost the same, the earlier is kept."""
        if cost < self.bounds[conclusion]:
            if self.bounds[conclusion] == 1 << 30:
                self.found[self.found_count] = conclusion
                self.found_count += 1
            self.offers += 1
            self.bounds[conclusion], self.sources[conclusion] = cost, source
            self.keys[conclusion] = cost
            self.keys[conclusion] = self.keys[conclusion] << 24 | self.offers

    def _sort(self) -> None:
        for index in range(1, self.found_count):
            conclusion, at = self.found[index], index
            while at and self.keys[self.found[at - 1]] > self.keys[conclusion]:
                self.found[at] = self.found[at - 1]
                at -= 1
            self.found[at] = conclusion

    def _list_removed(self, index: int) -> int:
        return self._list_denied(self.found[index])

    def _list_goals(self, conclusion: int) -> int:
        """Put the positions at which its chains end in `goals`, and return their number."""
        form, source = self.bounds[conclusion] & 3, self.sources[conclusion]
        if form == _CONTRADICTION:
            denied, last = self.denied[source], self.ends[source]
            holds = self.facts[denied] & 1
            self.goals[1 - holds], self.goals[holds] = denied, last
            return 2
        count = self._list_cases(form, source)
        for case in range(count):
            position = self.starts[self.cases[case]]
            while self.facts[position] != conclusion:
                position += 1
            self.goals[case] = position
        return count

    def _measure(self, index: int) -> None:
        InnerSearch._measure(self, index)
        conclusion = self.found[index]
        form = self.bounds[conclusion] & 3
        self.length = self.bounds[conclusion] >> 2
        if _CELL <= form <= _REGION:
            self._rely_on(self.sources[conclusion])
        for goal in range(self._list_goals(conclusion)):
            for at in range(self._visit(self.goals[goal])):
                position = self.stack[at]
                self.signature += ZOBRIST[self.facts[position]] * (goal + 1)
                if self.facts[position] & 1 and self.reasons[position] >= 0:
                    self._rely_on(self.causes[self.reasons[position]])

    def _proof(self, index: int) -> CasesProof:
        conclusion = self.found[index]
        form = self.bounds[conclusion] & 3
        proofs = []
        for goal in range(self._list_goals(conclusion)):
            positions = set()
            for at in range(self._visit(self.goals[goal])):
                positions.add(self.stack[at])
            proofs.append(positions)
        if form == _CONTRADICTION:
            proofs = [proofs[0] | proofs[1]]
        chains = []
        for positions in proofs:
            chains.append([self._link(position) for position in sorted(positions)])
        return self.bounds[conclusion] >> 2, form, self.sources[conclusion], conclusion, chains

    def _link(self, position: int) -> Link:
        fact, reason = self.facts[position], self.reasons[position]
        if reason < 0:
            return fact, 0, []
        if not fact & 1:
            return fact, -1, [self.facts[reason]]
        causes = []
        for at in range(reason + 2, reason + 2 + self.causes[reason + 1]):
            causes.append(self.facts[position - self.causes[at]])
        unit = self.causes[reason]
        kind = 0 if unit < 81 else 1 if unit < 162 else 3 if unit < 243 else 2
        return fact, SLOT_BIT[(fact >> 1) * 4 + kind] | unit << 9, causes
