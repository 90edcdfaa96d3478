"""The record of a game: all that a save, a replay or a script needs."""

import msgspec

from gridhouse.core.rules import Setup


class Record(msgspec.Struct, frozen=True):
    """The first `cursor` moves are in force; the rest can be redone."""

    setup: Setup
    moves: tuple[str, ...] = ()
    cursor: int = 0
