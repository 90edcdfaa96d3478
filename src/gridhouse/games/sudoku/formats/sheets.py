"""Grids in which an empty cell is really empty: spreadsheets, tables and aligned text.

Here a digit's place is all that says which cell it is. Where the places could be read in two
ways, nothing is returned, since a shifted grid would be a different puzzle.
"""

import re
from collections.abc import Sequence
from typing import TypeVar

from gridhouse.games.sudoku.formats.cells import cells_in, strays_in

_Line = TypeVar("_Line", bound=Sequence[str])
_LABELS = list("123456789")


def fields_in(line: str) -> list[str]:
    """The line split at its commonest delimiter, less a table's outer bars."""
    delimiter = max("\t;,|", key=line.count)
    if delimiter == "|" and re.fullmatch(r"\s*\|.*\|\s*", line) and line.count("|") != 8:
        line = line.strip()[1:-1]
    return [cells_in(field) for field in line.split(delimiter)]


def cells_of_fields(fields: list[str], count: int) -> str | None:
    """The fields as `count` cells, if that is what they are. One delimiter may trail."""
    if len(fields) == count + 1 and not fields[-1]:
        fields = fields[:-1]
    cells = "".join(field or "." for field in fields)
    return cells if len(fields) == len(cells) == count and not strays_in(cells) else None


def read_sheet(lines: list[str]) -> list[str] | None:
    """Rows of nine cells from delimited lines, less margins, spacers and numbered headings."""
    table = [fields_in(line) for line in lines]
    width = max(map(len, table))
    # Editors strip trailing tabs, so a short row is whole if it ends in a digit or holds none.
    if width < 9 or any(len(row) < width and any(row) and not row[-1] for row in table):
        return None
    if any(len(field) > 1 for row in table for field in row):
        return None
    if any("." in row for row in table) and len({len(row) for row in table if any(row)}) > 1:
        return None
    table = [row + [""] * (width - len(row)) for row in table]
    table = _in_nines(table) or []
    columns = _in_nines([list(column) for column in zip(*table, strict=True)])
    if not columns or len(columns) != 9:
        return None
    return ["".join(field or "." for field in row) for row in zip(*columns, strict=True)]


def _in_nines(lines: list[_Line]) -> list[_Line] | None:
    """Rows or columns, less those that are no part of a grid."""
    used = [index for index, line in enumerate(lines) if any(line)]
    if not used:
        return None
    if (
        len(lines) % 9
        and [field for field in lines[used[0]] if field] == _LABELS
        and len(used) != 9
    ):
        return _in_nines(lines[used[0] + 1 :])
    filled = [lines[index] for index in used]
    trimmed = lines[used[0] : used[-1] + 1]
    if len(lines) == 11 and 3 not in used and 7 not in used:
        return lines[:3] + lines[4:7] + lines[8:]
    for choice in (filled, trimmed, lines, lines[: used[-1] + 1]):
        if len(choice) % 9 == 0:
            return choice
    return lines[:9] if len(lines) == 10 and used[0] == 0 and used[-1] < 9 else None


def read_aligned(lines: list[str]) -> list[str] | None:
    """Nine rows in which a space stands for an empty cell."""
    if len(lines) != 9 or any(re.search(r"[^1-9 |]", line) for line in lines):
        return None
    used = sorted({at for line in lines for at, char in enumerate(line) if char.isdigit()})
    if len(used) != 9:
        used = next(
            (list(places) for places in _even_places(lines[0]) if set(used) <= set(places)), []
        )
    if not used:
        return None
    return ["".join(line[at : at + 1].strip() or "." for at in used) for line in lines]


def _even_places(line: str) -> list[Sequence[int]]:
    """Where nine columns may lie: evenly from the margin, or evenly between the bars."""
    bars = [at for at, char in enumerate(line) if char == "|"]
    if len(bars) not in (2, 4):
        return [range(9), range(0, 18, 2)]
    width = bars[1] - bars[0]
    middle = (bars[0] + bars[1]) // 2 + (width if len(bars) == 4 else 0)
    step = max(1, (width - 1) // 3)
    return [[middle + box * width + cell * step for box in (-1, 0, 1) for cell in (-1, 0, 1)]]
