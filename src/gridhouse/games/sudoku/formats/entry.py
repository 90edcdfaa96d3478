"""What the reader finds."""

from typing import NamedTuple

from gridhouse.core.message import Message

NO_PUZZLE = Message("there is no puzzle here")


class Entry(NamedTuple):
    """One puzzle of a file, or the place where one could not be read."""

    line: int
    """Where it starts or, if it is unreadable, where the fault is. From 1."""
    puzzle: str | None
    fault: Message | None = None


def unreadable(line: int, fault: Message) -> Entry:
    return Entry(line, None, fault)
