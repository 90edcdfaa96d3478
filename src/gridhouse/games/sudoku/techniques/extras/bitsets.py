"""Sets of cells and of candidates as integers, which Python intersects quickly.

Cell c is bit c. A candidate is a node, numbered digit * 81 + cell, so a set of candidates is the
sets of each digit's cells side by side.
"""

from collections.abc import Iterator, Sequence

from gridhouse.games.sudoku.grid import BITS, DIGITS, HOUSES, HOUSES_OF, PEERS
from gridhouse.games.sudoku.techniques.step import Candidate

ALL_CELLS = (1 << 81) - 1
HOUSE_SET = tuple(sum(1 << cell for cell in cells) for cells in HOUSES)
PEER_SET = tuple(sum(1 << peer for peer in peers) for peers in PEERS)
EVERY_DIGIT = sum(1 << digit * 81 for digit in DIGITS)
"""Multiplying a set of cells by it gives all their candidates."""


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def places_by_digit(masks: Sequence[int]) -> list[int]:
    places = [0] * 10
    for cell, mask in enumerate(masks):
        for digit in BITS[mask]:
            places[digit] |= 1 << cell
    return places


def all_nodes(masks: Sequence[int]) -> int:
    return sum(cells << digit * 81 for digit, cells in enumerate(places_by_digit(masks)))


def candidates_in(nodes: int) -> tuple[Candidate, ...]:
    return tuple(sorted((node % 81, node // 81) for node in members(nodes)))


def with_digit(cells: int, digit: int) -> tuple[Candidate, ...]:
    return tuple((cell, digit) for cell in members(cells))


def conjugate_pairs(places: int) -> Iterator[tuple[int, int, int]]:
    """Each house that holds just two of a digit's places, and those two. Rows come first."""
    for house in reversed(range(27)):
        if (inside := places & HOUSE_SET[house]).bit_count() == 2:
            first, second = members(inside)
            yield house, first, second


def shared_house(first: int, second: int) -> int:
    """Of two peers: their line if they share one, else their box."""
    return max(set(HOUSES_OF[first]) & set(HOUSES_OF[second]))
