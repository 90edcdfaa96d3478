"""The transitive closure of a board's links, which shows what static chains can remove.

It finds no chain. It tells the searches that do whether there is one, and where it starts.
A set of candidates is 12 words of 64 bits.
"""

import cython

if not cython.compiled:
    from gridhouse.core.native import lowest_bit
    from gridhouse.games.sudoku.techniques.chains.units_kernel import COUNT, MEMBER, SLOT_BIT, UNIT

    BIT = [0] * 64
    RIVALS = [0] * 8748  # candidate * 12 -> the set of those that share a unit with it

_WORD = 0xFFFF_FFFF_FFFF_FFFF


def _build_tables() -> None:
    BIT[0] = 1
    for bit in range(1, 64):
        BIT[bit] = BIT[bit - 1] << 1
    for at in range(2916):
        for slot in range(9):
            rival = MEMBER[UNIT[at] * 9 + slot]
            if rival != at >> 2:
                RIVALS[(at >> 2) * 12 + (rival >> 6)] |= BIT[rival & 63]


_build_tables()


class Reach:
    """For each candidate, the set of those that it rules out by weak and strong links in turn.

    Whatever all the candidates of a unit rule out is false. For a unit with two, a cycle or a
    forcing chain proves that; for a unit with more, cell or region forcing chains do.
    """

    def __init__(self) -> None:
        if not cython.compiled:
            self.slots, self.linked, self.agrees = [0] * 324, [0] * 324, [0] * 324
            self.rules_out, self.if_false = [0] * 8748, [0] * 8748
            self.present, self.targets, self.row = [0] * 12, [0] * 12, [0] * 12
            self.pairs, self.nodes, self.is_node = [0] * 324, [0] * 729, [0] * 729
            self.changed = [0] * 729
        self.pair_count = self.node_count = 0

    def _find_for_pairs(self, slots: list[int]) -> bool:
        """Set `targets` to what the units with two candidates remove. Is there any?"""
        self._list_links(slots)
        self._close()
        found = False
        for index in range(self.pair_count):
            found |= self._intersect(self.pairs[index])
        return found

    def _find_for_the_rest(self) -> bool:
        """Add to `targets` what the larger units remove. Is there any?"""
        for cell in range(81):
            digits = self.slots[cell] & ~self.linked[cell]
            while digits:
                candidate = cell * 9 + lowest_bit(digits)
                digits &= digits - 1
                self._gather(candidate)
        found = False
        for unit in range(324):
            if COUNT[self.slots[unit]] > 2:
                found |= self._intersect(unit)
        return found

    def _is_target(self, candidate: int) -> bool:
        return self.targets[candidate >> 6] & BIT[candidate & 63] != 0

    def _list_links(self, slots: list[int]) -> None:
        """A node is a candidate with a strong link. `linked` has each unit's nodes."""
        for index in range(self.node_count):
            self.is_node[self.nodes[index]] = 0
        self.pair_count = self.node_count = 0
        for unit in range(324):
            self.slots[unit], self.linked[unit], self.agrees[unit] = slots[unit], 0, 0
        for unit in range(324):
            self.pairs[self.pair_count] = unit
            self.pair_count += COUNT[slots[unit]] == 2
        for word in range(12):
            self.present[word] = self.targets[word] = 0
        for cell in range(81):
            word, shift = cell * 9 >> 6, cell * 9 & 63
            digits = slots[cell]
            self.present[word] |= digits << shift & _WORD
            if shift > 55:
                self.present[word + 1] |= digits >> 64 - shift
        for index in range(self.pair_count):
            unit = self.pairs[index]
            self._add_node(MEMBER[unit * 9 + lowest_bit(slots[unit])])
            self._add_node(MEMBER[unit * 9 + lowest_bit(slots[unit] & slots[unit] - 1)])

    def _add_node(self, candidate: int) -> None:
        if not self.is_node[candidate]:
            self.is_node[candidate] = 1
            self.nodes[self.node_count] = candidate
            self.node_count += 1
            for at in range(candidate * 4, candidate * 4 + 4):
                self.linked[UNIT[at]] |= SLOT_BIT[at]

    def _close(self) -> None:
        """Find the nodes' sets with a work list. `if_false` has what a node's partners rule out."""
        for index in range(self.node_count):
            node = self.nodes[index]
            self.changed[node] = 1
            for word in range(12):
                self.if_false[node * 12 + word] = 0
        going = True
        while going:
            going = False
            for index in range(self.node_count):
                node = self.nodes[index]
                if self.changed[node]:
                    self.changed[node] = 0
                    self._gather(node)
                    going |= self._tell_partners(node)

    def _gather(self, candidate: int) -> None:
        for word in range(12):
            self.row[word] = RIVALS[candidate * 12 + word]
        for at in range(candidate * 4, candidate * 4 + 4):
            slots = self.linked[UNIT[at]] & ~SLOT_BIT[at]
            while slots:
                rival = MEMBER[UNIT[at] * 9 + lowest_bit(slots)]
                slots &= slots - 1
                for word in range(12):
                    self.row[word] |= self.if_false[rival * 12 + word]
        for word in range(12):
            self.rules_out[candidate * 12 + word] = self.row[word] & self.present[word]

    def _tell_partners(self, node: int) -> bool:
        """Pass its set on along its strong links. Must any node be gathered again?"""
        told = False
        for at in range(node * 4, node * 4 + 4):
            if COUNT[self.slots[UNIT[at]]] == 2:
                partner = MEMBER[UNIT[at] * 9 + lowest_bit(self.slots[UNIT[at]] ^ SLOT_BIT[at])]
                gained = 0
                for word in range(12):
                    both = self.if_false[partner * 12 + word] | self.rules_out[node * 12 + word]
                    gained |= both ^ self.if_false[partner * 12 + word]
                    self.if_false[partner * 12 + word] = both
                if gained:
                    told |= self._wake_rivals(partner, node)
        return told

    def _wake_rivals(self, node: int, apart_from: int) -> bool:
        woken = False
        for at in range(node * 4, node * 4 + 4):
            slots = self.linked[UNIT[at]] & ~SLOT_BIT[at]
            while slots:
                rival = MEMBER[UNIT[at] * 9 + lowest_bit(slots)]
                slots &= slots - 1
                if rival != apart_from:
                    self.changed[rival] = woken = True
        return woken

    def _intersect(self, unit: int) -> bool:
        for word in range(12):
            self.row[word] = self.present[word]
        slots = self.slots[unit]
        while slots:
            candidate = MEMBER[unit * 9 + lowest_bit(slots)]
            slots &= slots - 1
            for word in range(12):
                self.row[word] &= self.rules_out[candidate * 12 + word]
        common = 0
        for word in range(12):
            common |= self.row[word]
            self.targets[word] |= self.row[word]
        self.agrees[unit] = common != 0
        return common != 0
