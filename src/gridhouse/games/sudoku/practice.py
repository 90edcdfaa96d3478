"""Exercises: the very position of a puzzle at which a technique is needed."""

from collections.abc import Iterator
from random import Random

import msgspec

from gridhouse.core.errors import ImpossibleRequestError
from gridhouse.core.message import Message
from gridhouse.games.sudoku.candidates_kernel import Candidates
from gridhouse.games.sudoku.grid import to_digits
from gridhouse.games.sudoku.need import FORESTALLED, steps_up_to
from gridhouse.games.sudoku.repertoire import TECHNIQUES, steps_of
from gridhouse.games.sudoku.specimens import disguised, specimens_of, usual_symmetry
from gridhouse.games.sudoku.tailoring import PATIENCE, fresh_puzzle
from gridhouse.games.sudoku.techniques.step import Step, Technique

_FRESH_TRIES = 12
_QUICK_UP_TO = 7.4  # beyond it, even a few fresh puzzles would keep the player waiting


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
    technique = TECHNIQUES[key]
    due = FORESTALLED.get(technique, technique)
    for puzzle in _puzzles(Random(seed), technique):
        givens = to_digits(puzzle.decode())
        board = Candidates(givens)
        for step in steps_up_to(due, board):
            if step.technique == due and (answers := tuple(steps_of(technique, board))):
                shown = step if due == technique else answers[0]
                if shown not in answers:
                    answers = (shown, *answers)
                return Exercise(givens, bytes(board.digits), tuple(board.masks), shown, answers)
    raise ImpossibleRequestError(
        Message("found no puzzle that needs {technique}", technique=technique.name)
    )


def _puzzles(random: Random, technique: Technique) -> Iterator[bytes]:
    symmetry = usual_symmetry(technique.key)
    specimens = specimens_of(technique.key, symmetry)
    for _ in range(_FRESH_TRIES if technique.rating <= _QUICK_UP_TO else 0):
        yield fresh_puzzle(random, symmetry)
    for _ in range(PATIENCE):
        if specimens:
            yield disguised(random, random.choice(specimens), symmetry)
        else:
            yield fresh_puzzle(random, symmetry)
