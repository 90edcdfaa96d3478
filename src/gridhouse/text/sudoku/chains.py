"""The wording of the cycles and forcing chains."""

from collections.abc import Callable

from gridhouse.core.message import Message
from gridhouse.games.sudoku.techniques.step import Step, Technique

WORDING: dict[Technique, Callable[[Step], Message]] = {}
LESSONS: dict[Technique, Message] = {}
