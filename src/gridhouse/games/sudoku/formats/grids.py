"""Puzzles that take several lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gridhouse.core.message import Message, printable
from gridhouse.games.sudoku.formats.cells import PLACEHOLDERS, cells_in, strays_in, symbols_in
from gridhouse.games.sudoku.formats.entry import Entry, unreadable
from gridhouse.games.sudoku.formats.sheets import fields_in, read_aligned, read_sheet

_HEADING = "123456789"
_MOST_ROWS = 198  # whole grids, with or without a spacer row after each
_DATE = re.compile(r"\W*(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4})[\s\d:,;\"]*")


class Row(NamedTuple):
    number: int
    text: str
    cells: str
    spaced: bool
    """Whether a blank line stands before it."""


def is_frame(text: str) -> bool:
    """A line that draws the grid's frame or brackets it, and can be no row of empty cells."""
    if any(map(str.isdigit, text)) or re.search(r"[^\W_xXoO]", text):
        return False
    symbols = symbols_in(text)
    if not symbols:
        return len(fields_in(text)) < 9 and not re.fullmatch(r"\s*\|?( {3,}\|){2,3}\s*", text)
    if len(symbols) == 1:
        return symbols not in PLACEHOLDERS
    if len(set(symbols)) > 1 or symbols[0] not in PLACEHOLDERS:
        return True
    return symbols[0] in "-*_" and (len(symbols) != 9 or "+" in text)


def is_row(text: str) -> bool:
    """Whether the line is cells, allowing for a slip of the finger, rather than words."""
    cells = cells_in(text)
    strays = len(strays_in(cells))
    if strays:
        return strays <= 2 and 8 <= len(cells) <= 10 and not re.search(r"[^\W\d_xXoO]{2}", text)
    return not _DATE.fullmatch(text) or len(cells) == 9


class Grids:
    """Gathers the rows of grids, and reads them when a run of rows ends."""

    def __init__(self) -> None:
        self._rows: list[Row] = []
        self._spaced = False

    def add(self, number: int, text: str) -> Iterator[Entry]:
        if self._spaced and not self._goes_on():
            yield from self.flush()
        self._rows.append(Row(number, text, cells_in(text), self._spaced))
        self._spaced = False
        if len(self._rows) >= 2 * _MOST_ROWS:
            yield from _read(self._rows[:_MOST_ROWS])
            del self._rows[:_MOST_ROWS]

    def add_blank(self) -> Iterator[Entry]:
        self._spaced = True
        if not self._goes_on():
            yield from self.flush()

    def flush(self) -> Iterator[Entry]:
        rows, self._rows = self._rows, []
        if rows:
            yield from _read(rows)

    def _goes_on(self) -> bool:
        """Blank lines belong inside a grid between its bands, or between all its rows."""
        rows = _without_captions(_without_rules(self._rows))
        if all(len(row.cells) == 1 for row in self._rows):
            return len(self._rows) < 81
        if len(rows) % 9 in (1, 4, 7) and rows[0].cells == _HEADING:
            rows = rows[1:]
        return len(rows) < 9 and (len(rows) % 3 == 0 or all(row.spaced for row in rows[1:]))


def _read(rows: list[Row]) -> Iterator[Entry]:
    rows = _without_rules(rows)
    written = _without_labels(_without_captions([row for row in rows if row.cells]))
    widths = {len(row.cells) for row in written}
    cells = "".join(row.cells for row in written)
    if widths == {9} and len(written) % 9 == 0:
        yield from _by_nines(written)
    elif found := _by_place(rows):
        yield from _by_nines(found)
    elif widths <= {1, 3, 27} and cells and len(cells) % 81 == 0 and not strays_in(cells):
        for start in range(0, len(cells), 81):
            yield Entry(
                written[start * len(written) // len(cells)].number, cells[start : start + 81]
            )
    elif len(cells) > 4 and any(map(str.isdigit, cells)) and cells != _HEADING:
        yield from _by_nines(written)


def _by_place(rows: list[Row]) -> list[Row] | None:
    for choice in (rows, _without_captions(rows)):
        lines = [row.text for row in choice]
        if lines and (found := read_sheet(lines) or read_aligned(lines)):
            return [row._replace(cells=cells) for row, cells in zip(choice, found, strict=False)]
    return None


def _by_nines(rows: list[Row]) -> Iterator[Entry]:
    if len(rows) < 18:
        yield _one_grid(rows)
    else:
        for start in range(0, len(rows), 9):
            yield _one_grid(rows[start : start + 9])


def _one_grid(rows: list[Row]) -> Entry:
    for place, row in enumerate(rows, 1):
        if strays := strays_in(row.cells):
            text = printable(strays[0])
            fault = Message("“{text}” is neither a digit nor an empty cell", text=text)
        elif len(row.cells) == 9:
            continue
        elif len(rows) == 1:
            fault = Message("{count} cells instead of 81", count=len(row.cells))
        elif len(fields_in(row.text)) > 9 > len(row.cells):
            fault = Message("cannot tell where the grid begins; write 0 in its empty cells")
        else:
            fault = Message(
                "row {row} has {count} cells instead of 9", row=place, count=len(row.cells)
            )
        return unreadable(row.number, fault)
    if len(rows) != 9:
        fault = Message(
            "{cells} cells instead of 81: a grid has 9 rows, not {count}",
            cells=9 * len(rows),
            count=len(rows),
        )
        return unreadable(rows[0].number, fault)
    return Entry(rows[0].number, "".join(row.cells for row in rows))


def _without_rules(rows: list[Row]) -> list[Row]:
    """Nine dashes are an empty row if dashes are the placeholder, and a rule if not."""
    ruled = [row for row in rows if set(symbols_in(row.text)) in ({"-"}, {"*"}, {"_"})]
    if not ruled or len(rows) >= 81:
        return rows
    others = [row for row in rows if row not in ruled]
    used = set("".join(row.text for row in others))
    if len(others) % 9 == 0:
        return others
    return [row for row in rows if row not in ruled or symbols_in(row.text)[0] in used]


def _without_captions(rows: list[Row]) -> list[Row]:
    """Drop a short number, such as `12.`, that stands above a grid."""
    if len(rows) % 3 == 0 or all(len(row.cells) <= 4 for row in rows[:10]):
        return rows
    return [
        row
        for place, row in enumerate(rows)
        if place % 10 or not re.fullmatch(r"[\s\"(\[]*\d{1,4}[.):\]\"]?[\s,;]*", row.text)
    ]


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop the numbers of the columns above a grid, and those of the rows beside it."""
    if len(rows) == 10 and rows[0].cells in (_HEADING, "." + _HEADING[:8]):
        rows = rows[1:]
    labels = "".join(row.cells[0] for row in rows if len(row.cells) == 10)
    if len(rows) == 9 and labels in (_HEADING, "." + _HEADING[:8]):
        return [row._replace(cells=row.cells[1:]) for row in rows]
    return rows
