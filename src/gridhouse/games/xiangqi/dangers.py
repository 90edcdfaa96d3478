"""Repetitions that the side to move should be warned of."""

from gridhouse.games.xiangqi.board import Move, after, legal_moves
from gridhouse.games.xiangqi.rules import Ground, Position, played, repetition_ruling


def losing_repetitions(position: Position) -> dict[Move, Ground]:
    """The moves that lose by repetition: at once, or as soon as the other side repeats too."""
    side, found = position.side, {}
    for move in legal_moves(position.board, side):
        if len(position.boards) < 6 or after(position.board, move) not in position.boards:
            continue
        reached = played(position, move)
        replies = [] if repetition_ruling(reached) else legal_moves(reached.board, 1 - side)
        for end in (reached, *(played(reached, reply) for reply in replies)):
            if ground := _lost(end, side, 3):
                found[move] = ground
    return found


def offending(position: Position) -> Ground | None:
    """What the side to move would lose by, if the cycle that has just closed went round again."""
    return _lost(position, position.side, 2)


def _lost(position: Position, side: int, occurrences: int) -> Ground | None:
    ruling = repetition_ruling(position, occurrences)
    return ruling.ground if ruling and ruling.outcome.winner == 1 - side else None
