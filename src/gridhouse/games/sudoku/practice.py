"""Exercises: the very position of a puzzle at which a technique is needed."""

from random import Random

import msgspec

from gridhouse.games.sudoku.candidates_kernel import Candidates
from gridhouse.games.sudoku.generator import generate
from gridhouse.games.sudoku.grid import to_digits
from gridhouse.games.sudoku.logic import take
from gridhouse.games.sudoku.repertoire import TECHNIQUES, steps_of, teaching_step
from gridhouse.games.sudoku.techniques import intersections
from gridhouse.games.sudoku.techniques.step import Step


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
            if step.technique == due and (answers := tuple(steps_of(technique, board))):
                return Exercise(
                    givens, bytes(board.digits), tuple(board.masks), answers[0], answers
                )
            take(board, step)
