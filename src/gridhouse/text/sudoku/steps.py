"""The wording of any step or technique. Each group of techniques has a module of its own."""

from gridhouse.core.message import Message
from gridhouse.games.sudoku.techniques.step import Step, Technique
from gridhouse.text.sudoku import basics, chains, extras, patterns

_WORDING = basics.WORDING | patterns.WORDING | chains.WORDING | extras.WORDING
_LESSONS = basics.LESSONS | patterns.LESSONS | chains.LESSONS | extras.LESSONS


def describe_step(step: Step) -> Message:
    """A sentence or two that a player can check against the board. Chains are told apart."""
    return _WORDING[step.technique](step)


def lesson_on(technique: Technique) -> Message:
    """What the pattern is, why it works and how to look for it."""
    return _LESSONS[technique]
