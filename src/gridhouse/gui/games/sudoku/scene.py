"""Everything that a picture of a Sudoku board shows."""

from collections.abc import Mapping, Sequence

import msgspec

from gridhouse.games.sudoku.grid import CELLS, HOUSES, to_digits
from gridhouse.games.sudoku.hints import Hint, Remedy, Trouble, blockers
from gridhouse.games.sudoku.rules import Position
from gridhouse.games.sudoku.techniques.step import Candidate

Cells = frozenset[int]

EXAMPLE = "27...6...34.5..89..8.....524..23......34.71......95..462.....4..57..4.16...6...85"


class Marks(msgspec.Struct, frozen=True):
    """A hint's drawing."""

    base: Sequence[int] = ()
    """Houses that are tinted and outlined."""
    cover: Sequence[int] = ()
    """Houses that are outlined with dashes."""
    notes: Mapping[int, int] = {}
    """Candidates that are shown in place of the player's notes."""
    circled: Sequence[Candidate] = ()
    struck: Sequence[Candidate] = ()
    placed: Sequence[Candidate] = ()
    rays: Sequence[tuple[int, int]] = ()
    """From a filled cell to one that it rules out."""
    pointed: Sequence[int] = ()
    """Cells that are outlined."""


class Scene(msgspec.Struct, frozen=True):
    position: Position
    selected: Cells = frozenset()
    cursor: int | None = None
    focused: bool = False
    hovered: int | None = None
    related: Cells = frozenset()
    digit: int = 0
    """The digit whose every entry and note stands out."""
    conflicts: Cells = frozenset()
    wrong: Cells = frozenset()
    solution: bytes | None = None
    marks: Marks | None = None
    coordinates: bool = False
    swell: Mapping[int, float] = {}
    """For cells in motion, the factor on their digit's size."""
    glow: Mapping[int, float] = {}
    """For cells in motion, how strongly they are lit."""


def as_given(puzzle: str) -> Position:
    """A position for show, which need not be playable."""
    return Position(to_digits(puzzle), to_digits(puzzle))


def marks_for(hint: Hint, position: Position) -> Marks:
    """The drawing that goes with the hint's explanation."""
    advice = hint.advice
    if isinstance(advice, Remedy):
        if advice.trouble is Trouble.LOST_NOTE:
            notes = {advice.cell: position.notes[advice.cell] | 1 << advice.digit}
            return Marks(notes=notes, circled=[(advice.cell, advice.digit)], pointed=[advice.cell])
        return Marks(pointed=[advice.cell])
    involved = {cell for house in (*advice.base, *advice.cover) for cell in HOUSES[house]}
    shown = sum({1 << digit for _, digit in advice.pattern})
    # An argument about one digit adds that digit to the notes; one about a set shows whole cells.
    wanted = shown if shown.bit_count() == 1 else ~0
    return Marks(
        base=advice.base,
        cover=advice.cover,
        notes={
            cell: hint.candidates[cell] & (wanted | position.notes[cell])
            for cell in CELLS
            if advice.pattern and cell in involved
        },
        circled=advice.pattern,
        struck=(*advice.eliminations, *advice.ruled_out),
        placed=advice.placements,
        rays=blockers(position, advice),
    )
