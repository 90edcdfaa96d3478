"""Solving as a person does, easiest technique first, and the rating that comes of it."""

from collections.abc import Iterator
from typing import NamedTuple

from gridhouse.games.sudoku.candidates_kernel import Candidates
from gridhouse.games.sudoku.grid import to_digits
from gridhouse.games.sudoku.levels import level_of
from gridhouse.games.sudoku.techniques import basics, chains, patterns, singles
from gridhouse.games.sudoku.techniques.step import Step, Technique

FINDERS = (*basics.FINDERS, *patterns.FINDERS, *chains.FINDERS)


class Rating(NamedTuple):
    """A puzzle's hardest step, when the easiest step is always taken."""

    value: float
    level: str
    technique: str


def next_step(board: Candidates) -> Step | None:
    for finder in FINDERS:
        for step in finder(board):
            return step
    return None


def take(board: Candidates, step: Step) -> None:
    for cell, digit in step.placements:
        board.place(cell, digit)
    for cell, digit in step.eliminations:
        board.eliminate(cell, digit)


def walk(board: Candidates) -> Iterator[Step]:
    """Take step after step on the board, until it is solved or no technique applies."""
    while board.unsolved and (step := next_step(board)):
        take(board, step)
        yield step


def hardest_step(board: Candidates) -> Technique:
    """Solve the board as far as the techniques go, and return the hardest one that it took."""
    # Nine steps in ten are hidden singles, so the kernel takes them in runs.
    hardest = singles.HIDDEN_BY_GRADE[board.place_hidden_singles()]
    while board.unsolved and (step := next_step(board)):
        take(board, step)
        board.place_hidden_singles()
        if step.technique.rating > hardest.rating:
            hardest = step.technique
    return hardest


def rate(puzzle: str) -> Rating | None:
    """Rate a puzzle that has one solution. None if it is beyond the techniques here."""
    board = Candidates(to_digits(puzzle))
    hardest = hardest_step(board)
    if board.unsolved:
        return None
    return Rating(hardest.rating, level_of(hardest.rating), str(hardest.name))
