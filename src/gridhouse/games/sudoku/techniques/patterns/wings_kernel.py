"""The scans for wings."""

import cython

from gridhouse.games.sudoku import grid
from gridhouse.games.sudoku.techniques.patterns import peers

HOUSE_BITS = list(peers.HOUSE_BITS)
COUNT = list(peers.BIT_COUNTS)
HOUSE_CELL = [cell for cells in grid.HOUSES for cell in cells]
PEER = [peer for peers in grid.PEERS for peer in peers]

Wing = tuple[int, tuple[int, ...], int, bool, list[tuple[int, int]]]

if not cython.compiled:
    from gridhouse.core.native import lowest_bit


class WingScan:
    def __init__(self, masks: list[int]) -> None:
        if len(masks) != 81:
            raise ValueError("a grid is 81 masks")
        if not cython.compiled:
            self.masks, self.pairs = [0] * 81, [0] * 81
            self.body, self.within = [0] * 6, [0] * 10
        self.pair_count = self.size = 0
        for cell in range(81):
            self.masks[cell] = masks[cell]
            self.masks[cell] &= 0b111_111_111_0
            if COUNT[self.masks[cell]] == 2:
                self.pairs[self.pair_count] = cell
                self.pair_count += 1

    def pincers(self, pivot_size: int) -> list[tuple[int, int, int, int]]:
        """Each pivot of two or three digits, its two pincers, and the digit that they remove."""
        found = []
        for pivot in range(81):
            centre = self.masks[pivot]
            if COUNT[centre] != pivot_size:
                continue
            for index in range(pivot * 20, pivot * 20 + 20):
                one = self.masks[PEER[index]]
                if COUNT[one] != 2 or COUNT[one | centre] != 3:
                    continue
                for later in range(index + 1, pivot * 20 + 20):
                    other = self.masks[PEER[later]]
                    if COUNT[other] != 2 or other in (one, centre):
                        continue
                    if one | other == one | centre:
                        digit = lowest_bit(one & other)
                        if self._pinches(pivot, PEER[index], PEER[later], digit):
                            found.append((pivot, PEER[index], PEER[later], digit))
        return found

    def _pinches(self, pivot: int, one: int, other: int, digit: int) -> bool:
        for index in range(one * 20, one * 20 + 20):
            cell = PEER[index]
            if cell in (other, pivot) or not self.masks[cell] >> digit & 1:
                continue
            if HOUSE_BITS[cell] & HOUSE_BITS[other] and (
                HOUSE_BITS[cell] & HOUSE_BITS[pivot] or not self.masks[pivot] >> digit & 1
            ):
                return True
        return False

    def large_wings(self, size: int) -> list[Wing]:
        """Each body of `size` - 1 cells of a house with `size` digits, and a cell with two of them
        that sees all the body's places for one: the house, the body, that cell, whether it sees
        the places of both its digits, and the candidates that go."""
        if not 4 <= size <= 7:
            raise ValueError("a large wing has four to seven cells")
        found: list[Wing] = []
        self.size = size
        for house in range(27):
            self._grow(house, 0, 0, 0, found)
        return found

    def _grow(self, house: int, start: int, length: int, digits: int, found: list[Wing]) -> None:
        if length == self.size - 1:
            if COUNT[digits] == self.size:
                self._attach(house, digits, found)
            return
        for spot in range(start, 11 - self.size + length):
            cell = HOUSE_CELL[house * 9 + spot]
            if COUNT[self.masks[cell]] > 1 and COUNT[digits | self.masks[cell]] <= self.size:
                self.body[length] = cell
                self._grow(house, spot + 1, length + 1, digits | self.masks[cell], found)

    def _attach(self, house: int, digits: int, found: list[Wing]) -> None:
        if house >= 9 and HOUSE_BITS[self.body[0]] & HOUSE_BITS[self.body[self.size - 2]] & 511:
            return  # the body lies in a box too, and was met there
        # A cell sees all the body's places for a digit exactly if one house holds it and them.
        for digit in range(10):
            self.within[digit] = (1 << 27) - 1
        for index in range(self.size - 1):
            left = self.masks[self.body[index]]
            while left:
                self.within[lowest_bit(left)] &= HOUSE_BITS[self.body[index]]
                left &= left - 1
        for index in range(self.pair_count):
            tip = self.pairs[index]
            pair = self.masks[tip]
            if pair & digits != pair:
                continue
            low, high = pair & -pair, pair & pair - 1
            removable = 0
            if HOUSE_BITS[tip] & self.within[lowest_bit(low)]:
                removable = high
            if HOUSE_BITS[tip] & self.within[lowest_bit(high)]:
                removable = digits if removable else low
            if removable and not self._in_body(tip):
                self._report(house, tip, removable, found)

    def _report(self, house: int, tip: int, removable: int, found: list[Wing]) -> None:
        gone = []
        left = removable
        while left:
            digit = lowest_bit(left)
            left &= left - 1
            source = tip if self.masks[tip] >> digit & 1 else self._holder(digit)
            for index in range(source * 20, source * 20 + 20):
                cell = PEER[index]
                if not self.masks[cell] >> digit & 1:
                    continue
                if HOUSE_BITS[cell] & self.within[digit] and not self._in_body(cell):
                    gone.append((cell, digit))
        if gone:
            body = []
            for index in range(self.size - 1):
                body.append(self.body[index])
            found.append((house, tuple(body), tip, COUNT[removable] > 1, gone))

    def _holder(self, digit: int) -> int:
        index = 0
        while not self.masks[self.body[index]] >> digit & 1:
            index += 1
        return self.body[index]

    def _in_body(self, cell: int) -> bool:
        index = self.size - 2
        while index > 0 and self.body[index] > cell:
            index -= 1
        return self.body[index] == cell
