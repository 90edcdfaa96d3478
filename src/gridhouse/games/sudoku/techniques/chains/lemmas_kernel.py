"""Continues a stalled propagation with lemmas: intersections, pairs and X-Wings."""

from collections.abc import Sequence

import cython

from gridhouse.games.sudoku.techniques.chains.implications_kernel import Propagator

if not cython.compiled:
    from gridhouse.core.native import lowest_bit
    from gridhouse.games.sudoku.techniques.chains.units_kernel import COUNT, MEMBER, UNIT


class LemmaPropagator(Propagator):
    """A `Propagator` for dynamic forcing chains plus.

    The units of boxes start at 81, of columns at 162 and of rows at 243. As a candidate's units,
    they are of kinds 1, 3 and 2.
    """

    def __init__(
        self, masks: Sequence[int], dynamic: bool, one_digit: bool, with_lemmas: bool
    ) -> None:
        Propagator.__init__(self, masks, dynamic, one_digit)
        if with_lemmas and (one_digit or not dynamic):
            raise ValueError("lemmas need dynamic chains on all digits")
        self.with_lemmas = with_lemmas

    def _when_stuck(self) -> None:
        if not self.with_lemmas:
            return
        count = self.trail.count
        self._intersections(81, 0b001_001_001, 1, 3)
        self._intersections(81, 0b111, 3, 2)
        self._intersections(162, 0b111, 3, 1)
        self._intersections(243, 0b111, 3, 1)
        if self.trail.count == count:
            self._hidden_pairs()
        if self.trail.count == count:
            self._naked_pairs()
        if self.trail.count == count:
            self._x_wings(162, 2)
            self._x_wings(243, 3)

    def _intersections(self, first_unit: int, first_third: int, shift: int, kind: int) -> None:
        for digit in range(9):
            for house in range(9):
                unit = first_unit + house * 9 + digit
                left = self.left[unit]
                if left != self.slots[unit] and COUNT[left] > 1:
                    for index in range(3):
                        third = first_third << index * shift
                        if not left & ~third:
                            at = MEMBER[unit * 9 + lowest_bit(left)] * 4 + kind
                            self._clear(UNIT[at], unit, unit, third | unit << 9)

    def _hidden_pairs(self) -> None:
        for house in range(27):
            first = 81 + house * 9
            empty = 0
            for unit in range(first, first + 9):
                empty |= self.slots[unit]
            # Among four empty cells, the scale sees the naked pair in the other two instead.
            if COUNT[empty] > 4:
                for second in range(first + 1, first + 9):
                    if COUNT[self.left[second]] == 2:
                        for unit in range(first, second):
                            self._try_pair(unit, second, 0)

    def _naked_pairs(self) -> None:
        for house in range(27):
            first = (81 + house * 9) * 9
            kind = 1 if house < 9 else 3 if house < 18 else 2
            for second in range(first + 1, first + 9):
                if COUNT[self.left[MEMBER[second] // 9]] == 2:
                    for at in range(first, second):
                        self._try_pair(MEMBER[at] // 9, MEMBER[second] // 9, kind)

    def _x_wings(self, first_unit: int, kind: int) -> None:
        for second in range(1, 9):
            for line in range(second):
                for unit in range(first_unit, first_unit + 9):
                    self._try_pair(unit + line * 9, unit + second * 9, kind)

    def _try_pair(self, unit: int, second: int, kind: int) -> None:
        """Two units confined to the same two slots use up the units that cross them there."""
        slots = self.left[unit]
        if slots == self.left[second] and COUNT[slots] == 2:
            reason = slots | unit << 9 | (second + 1) << 18
            while slots:
                at = MEMBER[unit * 9 + lowest_bit(slots)] * 4 + kind
                self._clear(UNIT[at], unit, second, reason)
                slots &= slots - 1

    def _clear(self, cover: int, unit: int, second: int, reason: int) -> None:
        """Rule out the candidates of the cover that lie in neither unit."""
        kind = 0 if unit < 81 else 1 if unit < 162 else 3 if unit < 243 else 2
        slots = self.left[cover]
        while slots:
            candidate = MEMBER[cover * 9 + lowest_bit(slots)]
            slots &= slots - 1
            home = UNIT[candidate * 4 + kind]
            if home != unit and home != second:
                self._infer(candidate * 2, reason)
