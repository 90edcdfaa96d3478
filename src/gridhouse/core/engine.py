"""What a computer player is asked and what it answers, whether built in or an outside program."""

import math
import time
from typing import Literal, NamedTuple, Protocol

from gridhouse.core.errors import GridhouseError
from gridhouse.core.message import Message
from gridhouse.core.rules import Setup

_USABLE_SHARE = 0.9  # of a time limit, since a search takes a moment to stop
_MAX_UNPROVEN_ADVANTAGE = 0.95
_NO_MOVE = Message("it gave no move")

OptionType = Literal["check", "spin", "combo", "string"]


class MoveRequest(NamedTuple):
    """A position for which a move is wanted."""

    setup: Setup
    moves: tuple[str, ...]
    seconds: float | None = None
    """The time limit. None leaves it to the player."""
    seed: int = 0
    excluded: tuple[str, ...] = ()
    """The moves that an assessment must pass over, in search of the next best."""
    threads: int = 1
    """How many the built-in engine's assessment may use."""


class NoCandidateError(GridhouseError):
    """Every move worth assessing is excluded."""

    def __init__(self, message: Message = _NO_MOVE) -> None:
        super().__init__(message)


class Assessment(NamedTuple):
    """An engine's best move, and its evaluation for the side to move."""

    move: str
    advantage: float
    """From -1, a proven loss, to 1, a proven win."""
    line: tuple[str, ...] = ()
    """The principal variation, if the engine gives one."""
    centipawns: int | None = None
    """None for a mate, for a win by repetition, and where the engine gives no score."""
    mate_in: int | None = None
    """In moves. Negative if the side to move is mated."""
    depth: int = 0


class EngineOption(NamedTuple):
    """A setting of an outside engine, such as its number of threads."""

    name: str
    type: OptionType
    default: str = ""
    minimum: int = -(2**31 - 1)
    maximum: int = 2**31 - 1
    choices: tuple[str, ...] = ()


class EngineClient(Protocol):
    """Drives an outside engine by the protocol of one game."""

    def choose(self, request: MoveRequest, seconds: float) -> str: ...

    def list_options(self) -> list[EngineOption]: ...

    def close(self) -> None: ...


def deadline_within(*limits: float | None) -> float:
    """The `time.monotonic` at which a search must stop, to keep the shortest of the limits."""
    return time.monotonic() + _USABLE_SHARE * min(one for one in limits if one is not None)


def advantage_of(lead: float) -> float:
    """Map an unbounded score onto the open interval from -1 to 1. A clear lead of 1 gives 0.475."""
    return _MAX_UNPROVEN_ADVANTAGE * math.atan(lead) / (math.pi / 2)
