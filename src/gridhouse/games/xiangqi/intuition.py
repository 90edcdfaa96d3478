"""How a beginner picks a move: take what is there, get pieces out, and fear what is noticed."""

from random import Random

from gridhouse.games.xiangqi.board import (
    EMPTY,
    Move,
    after,
    checkers,
    legal_moves,
    reach,
    side_of,
)
from gridhouse.games.xiangqi.levels import Eye
from gridhouse.games.xiangqi.rules import Position

_WORTH = {"p": 90, "a": 150, "b": 150, "n": 400, "c": 430, "r": 900, "k": 0, EMPTY: 0}
_ZEAL = {"p": 8, "n": 10, "c": 1, "r": 5}  # for each step nearer to the enemy's general
_CHECK, _MATE, _RESTLESS = 20, 10_000, 30


def glance(position: Position, moves: list[Move], eye: Eye, random: Random) -> Move:
    board, side = position.board, position.side
    just_moved = position.last[1] if position.last else None
    noticed = [
        square
        for square, piece in enumerate(board)
        if piece != EMPTY and side_of(piece) != side
        if random.random() >= eye.misses / (2 if square == just_moved else 1)
    ]

    def appeal(move: Move) -> float:
        reached = after(board, move)
        worth = _WORTH[board[move[1]].lower()] + _progress(board, move)
        if checkers(reached, 1 - side):
            worth += _CHECK if any(legal_moves(reached, 1 - side)) else _MATE
        if move[::-1] in position.moves[-6:] or reached in position.boards:
            worth -= _RESTLESS
        feared = (_threat(reached, square) for square in noticed if square != move[1])
        return worth - max(feared, default=0) + random.uniform(0, eye.whim)

    return max(moves, key=appeal)


def _progress(board: str, move: Move) -> int:
    piece = board[move[0]]
    if piece in "Kk":
        return -_RESTLESS
    rank, file = divmod(board.index("K" if side_of(piece) else "k"), 9)
    was, now = (max(3, abs(square // 9 - rank) + abs(square % 9 - file)) for square in move)
    return _ZEAL.get(piece.lower(), 0) * max(-3, min(3, was - now))


def _threat(board: str, square: int) -> int:
    """The most that the piece wins by a capture, less itself if it can be taken back."""
    side, most = side_of(board[square]), 0
    for target in reach(board, square):
        gain = _WORTH[board[target].lower()]
        if gain > most and side_of(board[target]) != side:
            reached = after(board, (square, target))
            if any(
                piece != EMPTY and side_of(piece) != side and target in reach(reached, defender)
                for defender, piece in enumerate(reached)
            ):
                gain -= _WORTH[board[square].lower()] or gain
            most = max(most, gain)
    return most
