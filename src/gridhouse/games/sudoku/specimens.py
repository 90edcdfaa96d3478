"""Stored puzzles for each technique, since the rare ones take too long to come by chance."""

from functools import cache
from pathlib import Path
from random import Random

from gridhouse.games.sudoku.digging import EMPTY, line_order, rearranged, shuffled
from gridhouse.games.sudoku.symmetry import DEFAULT_SYMMETRY, orbits

SPECIMENS = Path(__file__).with_name("specimens.sdm")


@cache
def stored() -> dict[str, list[bytes]]:
    """By technique. In the file each list follows a comment that holds the technique's key."""
    by_key: dict[str, list[bytes]] = {}
    key = ""
    for line in SPECIMENS.read_bytes().splitlines():
        if line.startswith(b"#"):
            key = line[1:].strip().decode()
        else:
            by_key.setdefault(key, []).append(line)
    return by_key


def specimens_of(key: str, symmetry: str) -> list[bytes]:
    turned = [one for puzzle in stored().get(key, []) for one in (puzzle, transposed(puzzle))]
    return [puzzle for puzzle in turned if has_symmetry(puzzle, symmetry)]


def usual_symmetry(key: str) -> str:
    """The default, unless the technique is so rare that no specimen has it."""
    return DEFAULT_SYMMETRY if specimens_of(key, DEFAULT_SYMMETRY) else "none"


def has_symmetry(puzzle: bytes, symmetry: str) -> bool:
    return all(len({puzzle[cell] == EMPTY for cell in orbit}) == 1 for orbit in orbits(symmetry))


def transposed(puzzle: bytes) -> bytes:
    return b"".join(puzzle[column::9] for column in range(9))


def disguised(random: Random, puzzle: bytes, symmetry: str) -> bytes:
    """The same logic under other digits and another order of lines, with the symmetry kept."""
    rows = _order(random, symmetry in ("rotational", "quarter", "flip"))
    if symmetry in ("quarter", "diagonal"):
        return rearranged(random, puzzle, rows, rows)
    return rearranged(random, puzzle, rows, _order(random, symmetry in ("rotational", "mirror")))


def _order(random: Random, mirrored: bool) -> list[int]:
    """A mirrored order keeps each line opposite its counterpart."""
    if not mirrored:
        return line_order(random)
    half = [*shuffled(random, random.choice((range(3), range(6, 9)))), random.choice((3, 5))]
    return [*half, 4, *(8 - line for line in reversed(half))]
