"""The contract between a game and everything that plays, stores or shows it."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from gridhouse.core.message import Message

State = TypeVar("State")
Setup = dict[str, Any]
"""How a game starts, as JSON values: the deal itself, never just its seed."""


class Outcome(StrEnum):
    """How the rules ended a game. The value is what the terminal prints."""

    SOLVED = "solved"


class Rules(Protocol[State]):
    """A game is a setup and a list of moves, each a text. States are immutable."""

    def start(self, setup: Setup) -> State:
        """The first state. Raises a `GridhouseError` for a setup that cannot be played."""

    def apply(self, state: State, move: str) -> State:
        """The state after `move`. Raises `UnreadableError` or `IllegalMoveError`."""

    def outcome(self, state: State) -> Outcome | None:
        """How the game has ended, or None while it goes on."""

    def progress(self, state: State) -> float:
        """How much of the game is done, from 0 to 1."""


class Game(NamedTuple, Generic[State]):
    """One entry of the catalog."""

    id: str
    title: Message
    tagline: Message
    levels: Mapping[str, Message]
    """The levels that can be dealt, easiest first, with their names."""
    usual_level: str
    """The level of the daily game, and of a seed, when no other is named."""
    variants: Mapping[str, Message]
    """The kinds of deal at each level, the usual one first, with their names."""
    variant_title: Message
    rules: Rules[State]
    deal: Callable[[str, str, int], Setup]
    """Makes a setup from a level, a variant and a seed."""
