"""The constraint network: relations, checked and stored as flat arrays."""

from collections.abc import Sequence
from functools import lru_cache

import cython

from gridhouse.games.sudoku.variants.relations import (
    Allowed,
    Automaton,
    DigitSets,
    Distinct,
    Pair,
    Relation,
    Sum,
)

if not cython.compiled:
    from gridhouse.core.native import lowest_bit
    from gridhouse.games.sudoku.variants.search.primitives import (
        bit64,
        count_bits,
        new_ints,
        new_words,
    )

MOST_STATES = 1 << 16  # in one layer of an automaton
MOST_RESTS = 6  # houses that are asked which digits they claim from one cage
LARGEST_WEIGHT = 10_000  # so that no sum overflows 32 bits


@lru_cache(maxsize=8192)
def _combinations(highest: int, length: int, total: int) -> tuple[int, ...]:
    """The sets of that many digits, none above `highest`, that add up to the total."""
    if not length * (length + 1) <= 2 * total <= length * (2 * highest - length + 1):
        return ()
    if not length:
        return (0,)
    rests = _combinations(highest - 1, length - 1, total - highest)
    return (*_combinations(highest - 1, length, total), *[rest | 1 << highest for rest in rests])


def _encode_automaton(
    layers: Sequence[Sequence[tuple[int, int, int]]], all_digits: int
) -> list[int]:
    """The number of states, where each state's edges begin and the last one's end, and the edges.

    States are numbered through all layers. An edge is a mask of digits and the next state.
    """
    blocks: list[object] = []
    total = sum(map(len, layers))
    edges = new_ints(blocks, 3 * total)
    kept, before, states = 0, 0, 1
    for layer in layers:
        first = states
        for state, digits, after in layer:
            if not (0 <= state < MOST_STATES and 0 <= after < MOST_STATES and kept < total):
                raise ValueError("no such state")
            if before + state < first:  # or else nothing leads to it
                edges[3 * kept], edges[3 * kept + 1] = before + state, digits & all_digits
                edges[3 * kept + 2] = first + after
                states = max(states, first + after + 1)
                kept += 1
        before = first
    # A counting sort by state.
    ends = new_ints(blocks, states + 1)
    for at in range(kept):
        ends[edges[3 * at]] += 2
    ends[0] += states + 2
    for state in range(states):
        ends[state + 1] += ends[state]
    table = [states] * ends[states]
    for at in range(kept):
        state = edges[3 * at]
        ends[state] -= 2
        table[ends[state]], table[ends[state] + 1] = edges[3 * at + 1], edges[3 * at + 2]
    for state in range(states + 1):
        table[state + 1] = ends[state]
    return table


class Network:
    """Relations in the form that propagation reads.

    Sets of cells are bitsets of `span` words, and `peers` has one for each cell, four words apart.
    A `Pair` becomes two arcs. Other relations become propagators, numbered in the order houses,
    digit sets, sums, automata. Each has a record in `code`: its number of cells, the cells, and

    - for digit sets, their number and their masks;
    - for a sum, the total, the number of groups, and each group's weight and length;
    - for an automaton, where in `code` its table is.
    """

    def __init__(self, size: int, cell_count: int, relations: Sequence[Relation]) -> None:
        if not (3 <= size <= 16 and 1 <= cell_count <= 256):
            raise ValueError("no such size or number of cells")
        if not cython.compiled:
            self.allowed, self.first_arc = [0] * 256, [0] * 257
        self.blocks: list[object] = []
        self.size, self.cell_count = size, cell_count
        self.all_digits, self.span = (2 << self.size) - 2, (self.cell_count + 63) >> 6
        self.is_impossible = False
        self.peers = new_words(self.blocks, 4 * self.cell_count)
        for at in range(self.cell_count):
            self.allowed[at] = self.all_digits
        pairs: dict[int, tuple[int, ...]] = {}
        houses, sets, unsorted_sums, automata = [], [], [], []
        tables: list[list[int]] = []
        table_numbers: dict[int, tuple[int, object]] = {}  # it keeps the layers, and so their id
        for relation in relations:
            if not isinstance(relation, Relation):
                raise TypeError("not a relation")
            cells = self.checked_cells(relation.cells)
            if isinstance(relation, Distinct):
                self.separate(cells)
                if len(cells) == self.size:
                    houses.append([len(cells), *cells])
            elif isinstance(relation, Pair):
                self.add_pair(pairs, cells, relation.supports)
            elif isinstance(relation, Sum):
                unsorted_sums.append((cells, list(relation.weights), relation.total))
            elif isinstance(relation, Allowed):
                for cell in cells:
                    self.allowed[cell] &= relation.mask & self.all_digits
            elif isinstance(relation, DigitSets):
                self.separate(cells)
                masks = [one for one in relation.masks if one & self.all_digits == one]
                masks = [one for one in masks if count_bits(one) == len(cells)]
                sets.append([len(cells), *cells, len(masks), *masks])
            elif isinstance(relation, Automaton) and len(relation.layers) == len(cells):
                if id(relation.layers) not in table_numbers:
                    table_numbers[id(relation.layers)] = len(tables), relation.layers
                    tables.append(_encode_automaton(relation.layers, self.all_digits))
                automata.append([len(cells), *cells, table_numbers[id(relation.layers)][0]])
            else:
                raise ValueError("no such relation")
        sums = []
        for cells, weights, total in unsorted_sums:  # now that all peers are known
            groups = self.groups(cells, weights)
            if len(groups) == 1 and groups[0][0] == 1:
                masks = list(_combinations(self.size, len(groups[0]) - 1, total))
                sets.append([len(groups[0]) - 1, *groups[0][1:], len(masks), *masks])
            else:
                cells = [cell for group in groups for cell in group[1:]]
                shapes = [number for group in groups for number in (group[0], len(group) - 1)]
                total = max(-(10**8), min(total, 10**8))  # both are out of any sum's reach
                sums.append([len(cells), *cells, total, len(groups), *shapes])
        self.house_count = len(houses)
        self.first_sum = self.house_count + len(sets)
        self.first_automaton = self.first_sum + len(sums)
        self.store_pairs(pairs)
        self.store(houses + sets + sums + automata, tables)
        self.store_rests()

    def checked_cells(self, cells: Sequence[int]) -> list[int]:
        checked, named = [], [0, 0, 0, 0]
        for cell in cells:
            if not 0 <= cell < self.cell_count or named[cell >> 6] >> (cell & 63) & 1:
                raise ValueError("no such cell, or one that is named twice")
            named[cell >> 6] |= bit64(cell & 63)
            checked.append(cell)
        return checked

    def sees(self, cell: int, other: int) -> bool:
        return self.peers[4 * cell + (other >> 6)] >> (other & 63) & 1 != 0

    def separate(self, cells: list[int]) -> int:
        """Make the cells each other's peers."""
        if len(cells) > self.size:
            self.is_impossible = True
            return 0
        for cell in cells:
            for other in cells:
                if other != cell:
                    self.peers[4 * cell + (other >> 6)] |= bit64(other & 63)
        return 0

    def add_pair(
        self, pairs: dict[int, tuple[int, ...]], cells: list[int], given: Sequence[int]
    ) -> int:
        """Note a pair's table, intersected with any other for the same two cells."""
        if len(cells) != 2 or len(given) <= self.size:
            raise ValueError("a pair has two cells, and a mask for each digit")
        first, second = cells
        supports = pairs.get(first << 8 | second, ())
        table, is_apart = [0], True
        for digit in range(1, self.size + 1):
            mask = given[digit]
            mask &= supports[digit] if supports else self.all_digits
            table.append(mask)
            if mask >> digit & 1:
                is_apart = False
        pairs[first << 8 | second] = tuple(table)
        return self.separate(cells) if is_apart else 0

    def groups(self, cells: list[int], weights: list[int]) -> list[list[int]]:
        """Split a sum greedily into groups, each a weight and then cells that see each other."""
        if len(weights) != len(cells):
            raise ValueError("a sum has a weight for each cell")
        groups: list[list[int]] = []
        for at in range(len(cells)):
            cell, weight = cells[at], weights[at]
            if not -LARGEST_WEIGHT <= weight <= LARGEST_WEIGHT:
                raise ValueError("a weight is too large")
            fits = weight == 0
            for group in groups:
                if not fits and group[0] == weight and len(group) <= self.size:
                    fits = True
                    for other in group[1:]:
                        fits = fits and self.sees(cell, other)
                    if fits:
                        group.append(cell)
            if not fits:
                groups.append([weight, cell])
        return groups

    def store_pairs(self, pairs: dict[int, tuple[int, ...]]) -> int:
        """Store each cell's arcs: the other cell, and where the arc's table is in `supports`.

        A table gives the digits that a set of digits supports: 256 entries for the digits 1 to 8,
        and 256 for the rest. Between peers it leaves out equal digits, which makes it stronger.
        """
        tables: dict[tuple[tuple[int, ...], bool], int] = {}
        arcs, ends = [], new_ints(self.blocks, self.cell_count)
        for key, table in pairs.items():
            first, second = key >> 8, key & 255
            at = tables.setdefault((table, self.sees(first, second)), 1024 * len(tables))
            arcs += [(first, second, at), (second, first, at + 512)]
            ends[first] += 2
            ends[second] += 2
        self.first_arc[0] = 0
        for first in range(self.cell_count):
            self.first_arc[first + 1] = self.first_arc[first] + ends[first]
        self.arcs = new_ints(self.blocks, 2 * len(arcs))
        for first, second, at in arcs:
            ends[first] -= 2
            self.arcs[self.first_arc[first] + ends[first]] = second
            self.arcs[self.first_arc[first] + ends[first] + 1] = at
        self.supports = new_ints(self.blocks, 1024 * len(tables))
        for (table, is_apart), at in tables.items():
            for digit in range(self.size):
                mask = table[digit + 1]
                mask &= ~(is_apart << digit + 1)
                self.supports[at + (digit >> 3 << 8) + (1 << (digit & 7))] = mask
                while mask:
                    other = lowest_bit(mask) - 1
                    self.supports[at + 512 + (other >> 3 << 8) + (1 << (other & 7))] |= 2 << digit
                    mask &= mask - 1
        for other in range(4 * len(tables)):
            at = 256 * other
            for mask in range(3, 1 << max(0, min(self.size - 8 * (other & 1), 8))):
                low = mask & -mask
                self.supports[at + mask] = self.supports[at + low] | self.supports[at + mask - low]
        return 0

    def store(self, records: list[list[int]], tables: list[list[int]]) -> int:
        """Store the propagators, and for each cell the bitset of those that watch it."""
        self.count = len(records)
        self.words = (self.count + 63) >> 6
        self.code = new_ints(self.blocks, sum(map(len, records + tables)))
        self.starts = new_ints(self.blocks, self.count)
        self.watchers = new_words(self.blocks, self.words * self.cell_count)
        self.scopes = new_words(self.blocks, 4 * self.count)
        at = self.most_states = self.most_edges = self.most_sets = 0
        places = []
        for table in tables:
            places.append(at)
            self.most_states = max(self.most_states, table[0])
            self.most_edges = max(self.most_edges, len(table) >> 1)
            for value in table:
                self.code[at] = value
                at += 1
        for index in range(self.count):
            record = records[index]
            if index >= self.first_automaton:
                record[len(record) - 1] = places[record[len(record) - 1]]
            elif index < self.first_sum:
                self.most_sets = max(self.most_sets, len(record))
            self.starts[index] = at
            for value in record:
                self.code[at] = value
                at += 1
            for place in range(self.code[self.starts[index]]):
                cell = self.code[self.starts[index] + 1 + place]
                self.watchers[cell * self.words + (index >> 6)] |= bit64(index & 63)
                self.scopes[4 * index + (cell >> 6)] |= bit64(cell & 63)
        return 0

    def store_rests(self) -> int:
        """For each cage, list the other cells of the houses that share two cells with it.

        `rests` begins with where each one's lists are. A list begins with its length; 0 ends them.
        """
        at = self.first_sum - self.house_count
        self.rests = new_ints(self.blocks, at * (2 + MOST_RESTS * self.size))
        for index in range(self.house_count, self.first_sum):
            self.rests[index - self.house_count], listed = at, 0
            for house in range(self.house_count):
                length = 0
                for place in range(self.size):
                    cell = self.code[self.starts[house] + 1 + place]
                    if not self.scopes[4 * index + (cell >> 6)] >> (cell & 63) & 1:
                        length += 1
                        self.rests[at + length] = cell
                if 0 < length <= self.size - 2:
                    self.rests[at] = length
                    at, listed = at + length + 1, listed + 1
                    if listed == MOST_RESTS:
                        break
            self.rests[at] = 0
            at += 1
        return 0
