"""Judge a player's answer to an exercise, and keep their progress."""

from collections.abc import Set
from enum import Enum, auto
from typing import NamedTuple

import msgspec

from gridhouse.games.sudoku.checking import solution_of
from gridhouse.games.sudoku.practice import Exercise
from gridhouse.games.sudoku.techniques.step import Candidate, Step

MASTERED = 3
"""How many exercises, solved unaided, count as knowing a technique."""


class Learning(msgspec.Struct, frozen=True):
    solved: dict[str, int] = {}
    """By technique, for every lesson that has been opened."""


class Grade(Enum):
    RIGHT = auto()
    INCOMPLETE = auto()
    OTHER_REASON = auto()
    """True, but not what one use of this technique shows."""
    WRONG = auto()


class Marking(NamedTuple):
    grade: Grade
    step: Step | None = None
    """The step that the answer belongs to."""
    fault: Candidate | None = None


def mark(exercise: Exercise, answer: Set[Candidate]) -> Marking:
    """The answer holds placements if the exercise's own step places, and else removals.

    Any use of the technique in the position counts, and so do several together.
    """
    placing, solution = bool(exercise.step.placements), solution_of(exercise.givens)
    for cell, digit in sorted(answer):
        if (solution[cell] == digit) != placing:
            return Marking(Grade.WRONG, fault=(cell, digit))
    results = [
        (set(step.placements if placing else step.eliminations), step)
        for step in (exercise.step, *exercise.answers)
    ]
    for candidate in sorted(answer):
        if not any(candidate in result for result, _ in results):
            return Marking(Grade.OTHER_REASON, fault=candidate)
    whole = [(result, step) for result, step in results if result and result <= answer]
    if not whole:
        return Marking(Grade.INCOMPLETE)
    return Marking(Grade.RIGHT, max(whole, key=lambda pair: len(pair[0]))[1])
