"""The ruling on a position that has come about for the third time."""

from collections.abc import Sequence
from enum import IntEnum

from gridhouse.games.xiangqi.board import Move, checkers


class Offence(IntEnum):
    """The worse offender loses, and equals draw."""

    NONE = 0
    CHASE = 1
    CHECK = 2


def offences(boards: Sequence[str], moves: Sequence[Move], side: int) -> tuple[Offence, Offence]:
    """Red's and Black's over a cycle, in which `moves[i]` leads from `boards[i]` to the next.

    `side` makes the first move.
    """
    red, black = (
        Offence.CHECK
        if all(checkers(board, 1 - mover) for board in boards[1 + (mover != side) :: 2])
        else Offence.NONE
        for mover in (0, 1)
    )
    return red, black
