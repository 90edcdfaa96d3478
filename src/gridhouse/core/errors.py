"""Errors that a player or a script can cause. Each names its cause in a message."""

import errno

from gridhouse.core.message import Message


class GridhouseError(Exception):
    """The base of every error that Gridhouse raises on purpose."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class UnreadableError(GridhouseError):
    """A move, a puzzle or a file that makes no sense as written."""


class IllegalMoveError(GridhouseError):
    """A well-formed move that the rules forbid here."""


class UnsolvableError(GridhouseError):
    """A puzzle without exactly one solution."""


class ImpossibleRequestError(GridhouseError):
    """A generator was asked for something that it could not make."""


class NewerVersionError(GridhouseError):
    """A file written by a later release, which must be left alone."""


def reason_of(error: OSError) -> Message:
    known = {
        errno.ENOSPC: Message("the disk is full"),
        errno.EDQUOT: Message("the disk is full"),
        errno.EROFS: Message("the folder is read-only"),
        errno.EACCES: Message("permission was denied"),
        errno.ENOENT: Message("there is no such file or folder"),
        errno.EISDIR: Message("it is a folder"),
    }
    return known.get(error.errno or 0) or Message("{text}", text=error.strerror or str(error))


def at_line(line: int, reason: Message) -> Message:
    return Message("line {line}: {reason}", line=line, reason=reason)


def at_move(number: int, reason: Message) -> Message:
    return Message("move {number}: {reason}", number=number, reason=reason)
