"""Every technique that Gridhouse teaches, and the order in which a hint turns to them."""

from collections.abc import Iterator
from math import inf

from gridhouse.games.sudoku.candidates_kernel import Candidates
from gridhouse.games.sudoku.logic import next_step
from gridhouse.games.sudoku.techniques import basics, chains, extras, patterns
from gridhouse.games.sudoku.techniques.step import Finder, Step, Technique

_FINDERS = basics.TECHNIQUES | patterns.TECHNIQUES | chains.TECHNIQUES | extras.TECHNIQUES

TECHNIQUES: dict[str, Technique] = {
    technique.key: technique for technique in sorted(_FINDERS, key=lambda one: one.rating)
}


def finder_of(technique: Technique) -> Finder:
    """It may yield steps of kindred techniques too."""
    return _FINDERS[technique]


def steps_of(technique: Technique, board: Candidates) -> Iterator[Step]:
    return (step for step in _FINDERS[technique](board) if step.technique == technique)


def teaching_step(board: Candidates, ceiling: float = inf) -> Step | None:
    """The step that a hint shows: the easiest, on the scale or off it, up to the ceiling."""
    step = next_step(board)
    return step if step and step.rating <= ceiling else None
