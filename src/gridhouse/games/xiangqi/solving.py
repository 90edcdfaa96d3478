"""The answer to a player's try in a mate puzzle."""

from typing import NamedTuple

from gridhouse.games.xiangqi.board import Move, legal_moves
from gridhouse.games.xiangqi.mates import best_defence, escape
from gridhouse.games.xiangqi.rules import Position


class Answer(NamedTuple):
    accepted: bool
    reply: Move | None
    """The best defence, or the one that refutes the try. None when it is mate."""


def answer(position: Position, moves_left: int) -> Answer:
    """The player has just moved, and has that many more moves to mate in."""
    replies = list(legal_moves(position.board, position.side))
    if not replies:
        return Answer(True, None)
    if not moves_left:
        return Answer(False, replies[0])
    if refutation := escape(position, moves_left):
        return Answer(False, refutation)
    return Answer(True, best_defence(position, moves_left))
