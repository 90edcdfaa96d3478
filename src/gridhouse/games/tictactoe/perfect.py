"""Perfect Tic-tac-toe, by minimax. A board is nine of X, O or a dot, top row first; X begins."""

from functools import cache

from gridhouse.core.errors import IllegalMoveError, UnreadableError
from gridhouse.core.message import Message

_LINES = (
    *((0, 1, 2), (3, 4, 5), (6, 7, 8)),
    *((0, 3, 6), (1, 4, 7), (2, 5, 8)),
    *((0, 4, 8), (2, 4, 6)),
)


def square_name(square: int) -> str:
    return "abc"[square % 3] + "321"[square // 3]


def has_line(board: str, mark: str) -> bool:
    return any(all(board[square] == mark for square in line) for line in _LINES)


def best_moves(board: str) -> list[int]:
    """Every square that wins soonest or, failing that, draws or loses latest."""
    if len(board) != 9 or set(board) - set("XO."):
        raise UnreadableError(Message("a board is nine of X, O or a dot"))
    if board.count("X") - board.count("O") not in (0, 1):
        raise IllegalMoveError(Message("X begins, so it has as many marks as O, or one more"))
    if "." not in board or has_line(board, "X") or has_line(board, "O"):
        raise IllegalMoveError(Message("the game is over"))
    values = _values(board)
    return [square for square, value in values.items() if value == max(values.values())]


@cache
def _values(board: str) -> dict[int, int]:
    """For the side to move: a win counts the squares that were empty, so sooner is better."""
    empty = board.count(".")
    mark = "X" if empty % 2 else "O"
    values = {}
    for square in (square for square in range(9) if board[square] == "."):
        after = board[:square] + mark + board[square + 1 :]
        values[square] = (
            empty if has_line(after, mark) else -max(_values(after).values(), default=0)
        )
    return values
