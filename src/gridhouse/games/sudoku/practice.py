"""Exercises: the very position of a puzzle at which a technique is needed."""

from collections.abc import Iterator
from random import Random

import msgspec

from gridhouse.games.sudoku.candidates_kernel import Candidates
from gridhouse.games.sudoku.generator import generate
from gridhouse.games.sudoku.grid import BITS, CELLS, DIGITS, HOUSES, to_digits
from gridhouse.games.sudoku.logic import take
from gridhouse.games.sudoku.repertoire import TECHNIQUES, steps_of, teaching_step
from gridhouse.games.sudoku.techniques import intersections, singles
from gridhouse.games.sudoku.techniques.step import Step, Technique


class Exercise(msgspec.Struct, frozen=True):
    givens: bytes
    digits: bytes
    """The givens, and what the earlier steps placed."""
    masks: tuple[int, ...]
    step: Step
    """The one to show."""
    answers: tuple[Step, ...]
    """Every step of the technique in this position."""


def exercise_for(key: str, seed: int) -> Exercise:
    technique, random = TECHNIQUES[key], Random(seed)
    # Wherever Direct Claiming applies, Direct Pointing does too.
    due = intersections.DIRECT_POINTING if technique == intersections.DIRECT_CLAIMING else technique
    while True:
        givens = to_digits(generate(random, None))
        board = Candidates(givens)
        while board.unsolved and (step := teaching_step(board)):
            if step.technique == due and (answers := tuple(_answers(technique, board))):
                return Exercise(
                    givens, bytes(board.digits), tuple(board.masks), answers[0], answers
                )
            take(board, step)


def _answers(technique: Technique, board: Candidates) -> Iterator[Step]:
    """The finders of singles stop at the first, so those are listed here."""
    if technique == singles.NAKED_SINGLE:
        masks = board.masks
        for cell in CELLS:
            if masks[cell].bit_count() == 1:
                yield Step(technique, ((cell, BITS[masks[cell]][0]),))
    elif technique in singles.HIDDEN_BY_GRADE:
        spots, empty = board.spots, board.empty
        for house, cells in enumerate(HOUSES):
            grade = 0 if empty[house] == 1 else 1 + (house >= 9)
            for digit in DIGITS:
                places = BITS[spots[house * 10 + digit]]
                if len(places) == 1 and singles.HIDDEN_BY_GRADE[grade] == technique:
                    yield Step(technique, ((cells[places[0]], digit),), (house,))
    else:
        yield from steps_of(technique, board)
