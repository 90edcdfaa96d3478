"""The scan for aligned exclusion."""

import cython

from gridhouse.games.sudoku.techniques.patterns import peers

HOUSE_BITS = list(peers.HOUSE_BITS)
COUNT = list(peers.BIT_COUNTS)

Exclusion = tuple[tuple[int, ...], list[int], list[int]]


class ExclusionScan:
    """Tries the fillings of two or three cells against their witnesses: the cells that see them
    all, and have so few candidates that a filling could use them up."""

    def __init__(self, masks: list[int], size: int) -> None:
        if len(masks) != 81 or not 2 <= size <= 3:
            raise ValueError("a grid is 81 masks, and two or three cells are aligned")
        if not cython.compiled:
            self.masks, self.small_peer_count, self.small_peers = [0] * 81, [0] * 81, [0] * 1620
            self.shared, self.witnesses = [0] * 20, [0] * 20
            self.cells, self.possible = [0] * 3, [0] * 3
        self.size = size
        self.shared_count = self.witness_count = 0
        for cell in range(81):
            self.masks[cell] = masks[cell]
            self.masks[cell] &= 0b111_111_111_0
            self.small_peer_count[cell] = 0
        self._list_witnesses()

    def _list_witnesses(self) -> None:
        for witness in range(81):
            if 2 <= COUNT[self.masks[witness]] <= self.size:
                for cell in range(81):
                    if COUNT[self.masks[cell]] > 1 and self._sees(cell, witness):
                        self.small_peers[cell * 20 + self.small_peer_count[cell]] = witness
                        self.small_peer_count[cell] += 1

    def _sees(self, cell: int, other: int) -> bool:
        return (cell != other) & (HOUSE_BITS[cell] & HOUSE_BITS[other] != 0)

    def exclusions(self) -> list[Exclusion]:
        """Each group of cells, the digits that each of them loses, and their witnesses.

        A third cell must itself be a possible witness of one of the first two.
        """
        found: list[Exclusion] = []
        for second in range(81):
            if self.small_peer_count[second] < 2:
                continue
            for first in range(second):
                self.shared_count = 0
                for index in range(first * 20, first * 20 + self.small_peer_count[first]):
                    self.shared[self.shared_count] = self.small_peers[index]
                    self.shared_count += self._sees(self.small_peers[index], second)
                if self.shared_count < 2:
                    continue
                self.cells[0], self.cells[1] = first, second
                if self.size == 2:
                    self._try(second, found)
                    continue
                for index in range(first * 20, first * 20 + self.small_peer_count[first]):
                    if self.small_peers[index] != second:
                        self._try(self.small_peers[index], found)
                for index in range(second * 20, second * 20 + self.small_peer_count[second]):
                    if not HOUSE_BITS[self.small_peers[index]] & HOUSE_BITS[first]:
                        self._try(self.small_peers[index], found)
        return found

    def _try(self, last: int, found: list[Exclusion]) -> None:
        self.cells[self.size - 1] = last
        digits = self.masks[self.cells[0]] | self.masks[self.cells[1]] | self.masks[last]
        count, may_empty = 0, False
        for index in range(self.shared_count):  # without branches, which are hard to predict
            witness = self.witnesses[count] = self.shared[index]
            sees = self._sees(witness, last)
            count += sees
            may_empty |= sees & (self.masks[witness] | digits == digits)
        self.witness_count = count
        if count < 2 or not may_empty or self._all_possible():
            return
        cells, lost, witnesses = [], [], []
        for index in range(self.size):
            cells.append(self.cells[index])
            lost.append(self.masks[self.cells[index]] ^ self.possible[index])
        for index in range(self.witness_count):
            witnesses.append(self.witnesses[index])
        found.append((tuple(cells), lost, witnesses))

    def _all_possible(self) -> bool:
        """Note each cell's digits that stand in some filling that the witnesses allow."""
        first, second, last = self.cells[0], self.cells[1], self.cells[self.size - 1]
        self.possible[0] = self.possible[1] = self.possible[2] = 0
        firsts = self.masks[first]
        while firsts:
            one = firsts & -firsts
            firsts ^= one
            seconds = self._open_to(second, one, one if self._sees(first, second) else 0)
            if self.size == 2:
                self._note(one, seconds, seconds)
                continue
            while seconds:
                two = seconds & -seconds
                seconds ^= two
                clashes = one if self._sees(first, last) else 0
                clashes |= two if self._sees(second, last) else 0
                self._note(one, two, self._open_to(last, one | two, clashes))
        return (
            self.possible[0] == self.masks[first]
            and self.possible[1] == self.masks[second]
            and self.possible[2] == self.masks[last]
        )

    def _open_to(self, cell: int, taken: int, clashes: int) -> int:
        """The cell's digits that leave each witness a candidate, once the others are taken."""
        for index in range(self.witness_count):
            left = self.masks[self.witnesses[index]] & (1023 ^ taken)
            clashes |= 0 if left & left - 1 else left
        return self.masks[cell] & (1023 ^ clashes)

    def _note(self, first: int, second: int, last: int) -> None:
        if last:
            self.possible[0] |= first
            self.possible[1] |= second
            self.possible[2] |= last
