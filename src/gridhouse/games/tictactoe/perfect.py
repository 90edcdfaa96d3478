"""Perfect Tic-tac-toe, by minimax."""

from collections.abc import Mapping
from functools import cache

from gridhouse.core.errors import IllegalMoveError, UnreadableError
from gridhouse.core.message import Message
from gridhouse.games.tictactoe.rules import MARKS, lines_of, marked, side_to_move


def best_moves(board: str) -> list[int]:
    """Every square that wins soonest or, failing that, draws or loses latest."""
    if len(board) != 9 or set(board) - set("XO."):
        raise UnreadableError(Message("a board is nine of X, O or a dot"))
    if board.count("X") - board.count("O") not in (0, 1):
        raise IllegalMoveError(Message("X begins, so it has as many marks as O, or one more"))
    if "." not in board or lines_of(board, "X") or lines_of(board, "O"):
        raise IllegalMoveError(Message("the game is over"))
    worth = values(board)
    return [square for square, value in worth.items() if value == max(worth.values())]


@cache
def values(board: str) -> Mapping[int, int]:
    """For the side to move: a win counts the squares that were empty, so sooner is better."""
    empty, mark = board.count("."), MARKS[side_to_move(board)]
    worth = {}
    for square in (square for square in range(9) if board[square] == "."):
        after = marked(board, square, mark)
        worth[square] = empty if lines_of(after, mark) else -max(values(after).values(), default=0)
    return worth


def forecasts(board: str) -> dict[int, int]:
    """For each empty square, 1 if it wins with best play, 0 if it draws and -1 if it loses."""
    return {square: (value > 0) - (value < 0) for square, value in values(board).items()}
