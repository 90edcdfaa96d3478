"""The stored state of the Sudoku editor: its grid, its undo history and its list of puzzles."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec.structs import replace

from gridhouse.core.errors import UnreadableError
from gridhouse.games.sudoku.formats.entry import NO_MARKS, Entry, Grid, Marks
from gridhouse.games.sudoku.formats.fpuzzles import as_line, read_puzzle
from gridhouse.games.sudoku.grid import to_digits, to_text
from gridhouse.games.sudoku.imported_puzzles import SAMPLES, CheckedPuzzle, check_puzzle, rated
from gridhouse.games.sudoku.puzzle import Puzzle, classic
from gridhouse.games.sudoku.variants.setting import Findings, examine
from gridhouse.storage.store import Store

_MAX_STATES = 200
_LONGEST_TEXT = 1_000_000  # characters of a pasted list that are stored


class EditorState(msgspec.Struct, frozen=True, omit_defaults=True):
    puzzle: Grid = "." * 81
    marks: Marks = NO_MARKS
    row: Annotated[int, msgspec.Meta(ge=0, le=10**9)] | None = None
    """The selected row of the list of puzzles, or None while the list is closed."""
    edited: bool = False
    """Whether the grid has been changed since it was read."""
    fpuzzles: str = ""
    """The whole puzzle as JSON, if it is more than the givens of a classic one."""

    def __post_init__(self) -> None:
        count = len(self.whole.givens)
        marked = {len(self.marks.placed), len(self.marks.candidates)} if self.marks else {count}
        if marked != {count} or max(to_digits(self.puzzle + self.marks.placed)) ** 2 > count:
            raise ValueError("its digits or marks do not fit its grid")
        if max(self.marks.candidates, default=0) > self.whole.layout.all_digits:
            raise ValueError("its marks do not fit its grid")

    @classmethod
    def of(cls, puzzle: Puzzle, marks: Marks = NO_MARKS, row: int | None = None) -> Self:
        is_plain = puzzle == Puzzle(puzzle.givens)
        return cls(to_text(puzzle.givens), marks, row, fpuzzles="" if is_plain else as_line(puzzle))

    @property
    def whole(self) -> Puzzle:
        return _read(self.puzzle, self.fpuzzles)

    @property
    def entry(self) -> Entry:
        whole = self.whole
        is_plain = whole == Puzzle(whole.givens, title=whole.title)
        return Entry(0, self.puzzle, None, self.marks, whole.title, None if is_plain else whole)

    @property
    def is_from_list(self) -> bool:
        return self.row is not None and not self.edited


@lru_cache(maxsize=2 * _MAX_STATES)
def _read(givens: str, text: str) -> Puzzle:
    try:
        if text:
            return read_puzzle(msgspec.json.decode(text, type=dict))
    except (UnreadableError, msgspec.DecodeError) as error:
        raise ValueError(str(error)) from None
    if len(givens) != 81:
        raise ValueError("a classic grid has 81 cells")
    return classic(givens)


class DraftFile(msgspec.Struct):
    states: list[EditorState] = msgspec.field(default_factory=lambda: [EditorState()])
    cursor: int = 0
    """The index of the present state. Those after it can be redone."""
    cell: Annotated[int, msgspec.Meta(ge=0, le=255)] = 0
    is_analysing: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.cursor < len(self.states):
            raise ValueError("the cursor is outside the history")


class ListFile(msgspec.Struct):
    """Where the list of puzzles came from. At most one field is set."""

    samples: bool = False
    path: bytes = b""
    """As bytes, since a file's name need not be valid Unicode."""
    text: str = ""


class Draft:
    """The editor's history and list, stored at every change.

    The list has its own file, so that a key press writes little.
    """

    def __init__(self, store: Store) -> None:
        self._history = store.document("sudoku-editor", DraftFile)
        self._list = store.document("sudoku-list", ListFile)

    @property
    def state(self) -> EditorState:
        return self._history.content.states[self._history.content.cursor]

    @property
    def cell(self) -> int:
        return min(self._history.content.cell, len(self.state.puzzle) - 1)

    @property
    def is_analysing(self) -> bool:
        return self._history.content.is_analysing

    def set_analysing(self, on: bool) -> None:
        self._history.amend(lambda content: setattr(content, "is_analysing", on))

    @property
    def source(self) -> Path | str:
        """The file or the pasted text of the list."""
        stored = self._list.content
        if stored.samples:
            return SAMPLES
        return Path(os.fsdecode(stored.path)) if stored.path else stored.text

    def can_move(self, steps: int) -> bool:
        content = self._history.content
        return 0 <= content.cursor + steps < len(content.states)

    def move(self, steps: int) -> None:
        """Undo, with -1, or redo, with 1."""

        def change(content: DraftFile) -> None:
            content.cursor = max(0, min(content.cursor + steps, len(content.states) - 1))

        self._history.amend(change)

    def push(self, state: EditorState, *, amends: bool = False) -> None:
        """Make `state` the present one, in the same undo step if it `amends` the last change.

        Moving from row to row of the list is one undo step too.
        """

        def change(content: DraftFile) -> None:
            earlier = content.states[: content.cursor + 1]
            if amends or (state.is_from_list and earlier[-1].is_from_list):
                earlier.pop()
            content.states = [*earlier, state][-_MAX_STATES:]
            content.cursor = len(content.states) - 1

        if state != self.state:
            self._history.amend(change)

    def set_cell(self, cell: int) -> None:
        if cell != self.cell:
            self._history.amend(lambda content: setattr(content, "cell", cell))

    def forget_list(self) -> None:
        """Close the list in every state of the history, and keep the grids."""

        def change(content: DraftFile) -> None:
            content.states = [replace(state, row=None) for state in content.states]

        self._history.amend(change)

    def set_source(self, source: Path | str) -> None:
        """Replace the list."""

        def change(content: ListFile) -> None:
            content.samples, content.path, content.text = source == SAMPLES, b"", ""
            if isinstance(source, str):
                whole = len(source) <= _LONGEST_TEXT
                text = source if whole else source[:_LONGEST_TEXT].rpartition("\n")[0]
                content.text = text.encode(errors="replace").decode()
            elif not content.samples and source.is_file():  # a pipe cannot be read again
                content.path = os.fsencode(source.absolute())

        self.forget_list()
        self._list.amend(change)


def examined(state: EditorState, is_analysing: bool) -> Iterator[CheckedPuzzle | Findings]:
    """What a worker finds out about the edited puzzle, the quickest findings first."""
    yield (checked := check_puzzle(state.entry))
    if is_analysing and not state.whole.variant.unknown:
        yield from examine(state.whole)
    if checked.pending:
        yield rated(checked)
