"""Check and rate the player's own puzzles, for choosing among them."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from gridhouse.core.errors import GridhouseError
from gridhouse.core.message import Message
from gridhouse.games.sudoku.candidates_kernel import Candidates
from gridhouse.games.sudoku.formats.entry import Entry
from gridhouse.games.sudoku.formats.reader import read_puzzles
from gridhouse.games.sudoku.grid import to_digits
from gridhouse.games.sudoku.levels import LEVELS, level_of
from gridhouse.games.sudoku.logic import hardest_step
from gridhouse.games.sudoku.own import require_playable


class Finding(NamedTuple):
    line: int
    puzzle: str | None
    fault: Message | None
    level: str | None = None
    """None for a puzzle that cannot be played."""


def examine(entry: Entry) -> Finding:
    if entry.puzzle is None:
        return Finding(*entry)
    try:
        require_playable(entry.puzzle)
    except GridhouseError as error:
        return Finding(entry.line, entry.puzzle, error.message)
    board = Candidates(to_digits(entry.puzzle))
    hardest = hardest_step(board, LEVELS["expert"].highest)  # how far beyond that is of no matter
    level = "master" if board.unsolved else level_of(hardest.rating)
    return Finding(entry.line, entry.puzzle, None, level)


def survey(chunks: Iterable[bytes], start: int, count: int) -> list[Finding]:
    return [examine(entry) for entry in islice(read_puzzles(chunks), start, start + count)]
