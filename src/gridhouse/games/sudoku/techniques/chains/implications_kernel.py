"""Following one assumption: what it forces, why, and how long the proof of each fact is.

A fact's reason is 0 for the assumption. It is negative for a candidate that a true one rules out,
and is then -1 less that one's position in the trail. Otherwise it is a confinement: one or two
units have lost all their candidates outside some slots, and those losses are its causes. A single
is one unit confined to one slot; an intersection is one unit confined to three; a pair or an X-Wing
is two units confined to two. It is packed as `slots | unit << 9 | (second unit + 1) << 18`.
"""

from collections.abc import Sequence

import cython

from gridhouse.games.sudoku.techniques.chains.units_kernel import Units

if not cython.compiled:
    from gridhouse.core.native import lowest_bit
    from gridhouse.games.sudoku.techniques.chains.units_kernel import COUNT, MEMBER, SLOT_BIT, UNIT


Link = tuple[int, int, list[int]]
"""A fact, its reason, and the facts that cause it."""


class Trail:
    """The facts that follow from an assumption, in the order found, as in a SAT solver.

    The first that denies an earlier one is the `conflict`. It ends the trail, and is not counted.
    """

    def __init__(self) -> None:
        if not cython.compiled:
            self.facts, self.reasons = [0] * 730, [0] * 730
            self.depths = [0] * 730  # no proof is shorter than its longest path
            self.lengths = [0] * 730  # 0 until it is counted
            self.numbers = [0] * 1458  # fact -> its position plus 1, or 0
        self.count = 0
        self.conflict = -1


_SPARE_TRAILS: list[Trail] = []  # a search makes hundreds, and new memory costs more than they do


class Propagator(Units):
    """Unit propagation from one assumption.

    Static propagation uses only the links of the board as it stands. Dynamic propagation also uses
    those that arise as candidates go. With `one_digit`, a cell makes no link.
    """

    def __init__(self, masks: Sequence[int], dynamic: bool, one_digit: bool) -> None:
        self.made: list[Trail] = []
        Units.__init__(self, masks)
        if not cython.compiled:
            self.left = [0] * 324
            self.visited, self.stack, self.causes = [0] * 730, [0] * 730, [0] * 18
            self.visit = 0
        self.dynamic = dynamic
        self.first_kind = 1 if one_digit else 0

    def __del__(self) -> None:
        """Keep the trails for the next search."""
        if self.made:
            _SPARE_TRAILS.extend(self.made[: max(0, 1458 - len(_SPARE_TRAILS))])

    def _new_trail(self) -> Trail:
        trail = _SPARE_TRAILS.pop() if _SPARE_TRAILS else Trail()
        for position in range(trail.count):
            trail.numbers[trail.facts[position]] = 0
        trail.count, trail.conflict = 0, -1
        self.made.append(trail)
        return trail

    def _follow(self, fact: int) -> Trail:
        """Propagate a fact: true candidates at once, and false ones breadth first."""
        self.trail = trail = self._new_trail()
        for unit in range(324):
            self.left[unit] = self.slots[unit]
        self._record(fact, 0, 1, 1)
        if fact & 1:
            self._eliminate_peers(0)
        next_false = 0
        while trail.conflict < 0:
            if next_false == trail.count:
                self._when_stuck()
                if next_false == trail.count:
                    break
            if not trail.facts[next_false] & 1:
                first_new = trail.count
                self._find_singles(trail.facts[next_false] >> 1)
                for position in range(first_new, trail.count):
                    self._eliminate_peers(position)
            next_false += 1
        return trail

    def _when_stuck(self) -> None:
        """A subclass may go on by confining units."""

    def _eliminate_peers(self, position: int) -> None:
        trail = self.trail
        candidate = trail.facts[position] >> 1
        depth = trail.depths[position] + 1
        length = trail.lengths[position] + 1 if trail.lengths[position] else 0
        for at in range(candidate * 4 + self.first_kind, candidate * 4 + 4):
            slots = self.left[UNIT[at]] & ~SLOT_BIT[at]
            while slots and trail.conflict < 0:
                fact = MEMBER[UNIT[at] * 9 + lowest_bit(slots)] * 2
                slots &= slots - 1
                if not trail.numbers[fact]:
                    self._record(fact, -1 - position, depth, length)

    def _find_singles(self, false: int) -> None:
        for at in range(false * 4 + self.first_kind, false * 4 + 4):
            unit = UNIT[at]
            slots = self.left[unit] & ~SLOT_BIT[at]
            if self.dynamic:
                self.left[unit] = slots
            if COUNT[slots] == 1:
                self._infer(MEMBER[unit * 9 + lowest_bit(slots)] * 2 + 1, slots | unit << 9)

    def _infer(self, fact: int, confinement: int) -> None:
        trail = self.trail
        if trail.numbers[fact] or trail.conflict >= 0:
            return
        count = self._list_causes(trail, confinement)
        depth = length = 0
        for index in range(count):
            depth = max(depth, trail.depths[self.causes[index]])
        if count == 1 and trail.lengths[self.causes[0]]:
            length = trail.lengths[self.causes[0]] + 1
        if count:
            self._record(fact, confinement, depth + 1, length)

    def _record(self, fact: int, reason: int, depth: int, length: int) -> None:
        trail = self.trail
        position = trail.count
        trail.facts[position], trail.reasons[position] = fact, reason
        trail.depths[position], trail.lengths[position] = depth, length
        if trail.numbers[fact ^ 1]:
            trail.conflict = fact
        else:
            trail.count = trail.numbers[fact] = position + 1

    def _list_causes(self, trail: Trail, reason: int) -> int:
        """Put the positions of a reason's causes in `causes`, and return their number."""
        if reason <= 0:
            self.causes[0] = -1 - reason
            return 1 if reason else 0
        count, unit, second = 0, reason >> 9 & 511, (reason >> 18) - 1
        while unit >= 0:
            lost = self.slots[unit] & ~reason & 511
            while lost:
                self.causes[count] = trail.numbers[MEMBER[unit * 9 + lowest_bit(lost)] * 2] - 1
                count += 1
                lost &= lost - 1
            unit, second = second, -1
        return count

    def _length(self, trail: Trail, position: int) -> int:
        """How many facts its proof has, itself and the assumption among them."""
        if not trail.lengths[position]:
            if trail.reasons[position] < 0:
                trail.lengths[position] = self._length(trail, -1 - trail.reasons[position]) + 1
            else:
                self.visit += 1
                trail.lengths[position] = self._visit(trail, position)
        return trail.lengths[position]

    def _visit(self, trail: Trail, position: int) -> int:
        """Mark all that it rests on as visited, and return how many that is."""
        self.stack[0], self.visited[position] = position, self.visit
        done, count = 0, 1
        while done < count:
            for index in range(self._list_causes(trail, trail.reasons[self.stack[done]])):
                cause = self.causes[index]
                if self.visited[cause] != self.visit:
                    self.stack[count], self.visited[cause] = cause, self.visit
                    count += 1
            done += 1
        return count

    def _proof(self, trail: Trail, position: int, second: int) -> list[Link]:
        """All that the facts at two positions rest on, causes first."""
        self.visit += 1
        self._visit(trail, position)
        self._visit(trail, second)
        links = []
        for at in range(max(position, second) + 1):
            if self.visited[at] == self.visit:
                causes = []
                for index in range(self._list_causes(trail, trail.reasons[at])):
                    causes.append(trail.facts[self.causes[index]])
                links.append((trail.facts[at], trail.reasons[at], causes))
        return links
