"""The ruling on a position that has come about for the third time.

A chase is a fresh legal threat to take an unprotected piece, or a chariot with a horse or a cannon.
Threats by a general or a soldier, threats on a soldier that has not crossed the river, and offers
of a like exchange are not chases. It is perpetual if every move chases the same piece.
"""

from collections.abc import Sequence
from enum import IntEnum

from gridhouse.games.xiangqi.board import (
    BLACK,
    CANNON,
    CHARIOT,
    EMPTY,
    GENERAL,
    HORSE,
    RED,
    SOLDIER,
    Move,
    after,
    checkers,
    on_own_half,
    reach,
    side_of,
)


class Offence(IntEnum):
    """The worse offender loses, and equals draw."""

    NONE = 0
    CHASE = 1
    CHECK = 2


def offences(boards: Sequence[str], moves: Sequence[Move], side: int) -> tuple[Offence, Offence]:
    """Red's and Black's over a cycle, in which `moves[i]` leads from `boards[i]` to the next.

    `side` makes the first move.
    """
    return _offence(boards, moves, RED, side), _offence(boards, moves, BLACK, side)


def chased(board: str, move: Move) -> set[int]:
    """The squares of the pieces that the move begins to chase."""
    side = side_of(board[move[0]])
    old = {(move[1] if start == move[0] else start, end) for start, end in _threats(board, side)}
    return {end for _, end in _threats(after(board, move), side) - old}


def _offence(boards: Sequence[str], moves: Sequence[Move], mover: int, first: int) -> Offence:
    own = range(mover != first, len(moves), 2)
    if all(checkers(boards[at + 1], 1 - mover) for at in own):
        return Offence.CHECK
    hunted = set(range(90))
    for at, (start, end) in enumerate(moves):
        if at in own:
            hunted &= chased(boards[at], (start, end))
        elif start in hunted:
            hunted = hunted - {start} | {end}
        if not hunted:
            return Offence.NONE
    return Offence.CHASE


def _threats(board: str, side: int) -> set[Move]:
    return {
        (start, end)
        for start, piece in enumerate(board)
        if piece != EMPTY and side_of(piece) == side and piece.lower() not in (GENERAL, SOLDIER)
        for end in reach(board, start)
        if board[end] != EMPTY and side_of(board[end]) != side and _is_threat(board, start, end)
    }


def _is_threat(board: str, start: int, end: int) -> bool:
    hunter, prey, defender = board[start].lower(), board[end].lower(), side_of(board[end])
    if prey == GENERAL or (prey == SOLDIER and on_own_half(end, defender)):
        return False
    if not _can_take(board, start, end):
        return False
    if prey == CHARIOT and hunter in (HORSE, CANNON):
        return True
    if prey == hunter and _can_take(board, end, start):
        return False
    taken = after(board, (start, end))
    return not any(
        piece != EMPTY and side_of(piece) == defender and _can_take(taken, square, end)
        for square, piece in enumerate(taken)
    )


def _can_take(board: str, start: int, end: int) -> bool:
    side = side_of(board[start])
    return end in reach(board, start) and not checkers(after(board, (start, end)), side)
