"""A search's quick ruling on a repetition. repetition.py has the full rules.

It knows perpetual check exactly, and of chases the usual kind: the piece that flees is under
threat before every one of its moves.
"""

from gridhouse.games.xiangqi.layout import CANNON, CHARIOT, GENERAL, HORSE, SOLDIER
from gridhouse.games.xiangqi.moves_kernel import Board


def cycle_length(board: Board) -> int:
    """How many plies ago the position last stood, or 0."""
    for plies in range(4, board.span[board.height] + 1, 2):
        if board.keys[board.height - plies] == board.keys[board.height]:
            return plies
    return 0


def verdict(board: Board, plies: int) -> int:
    """For the side to move, if the last plies were repeated: 1 won, 0 drawn or -1 lost."""
    top = board.height
    checked = checking = 1
    for back in range(0, plies, 2):
        checked &= board.checked[top - back]
        checking &= board.checked[top - back - 1]
    if checked or checking:
        return checked - checking
    chased = chasing = 1
    while board.height > top - plies and (chased or chasing):
        board.unmake()
        if (top - board.height) & 1:
            chasing = chasing and _flees(board)
        else:
            chased = chased and _flees(board)
    while board.height < top:
        board.make(board.made[board.height + 1])
    return chased - chasing


def _flees(board: Board) -> int:
    """Whether the move just taken back saves a piece from a chase."""
    cell = board.made[board.height + 1] >> 8
    hunter, prey = board.attacker(cell, 1 - board.side), board.cell[cell] & 7
    kind = board.cell[hunter] & 7
    if not hunter or kind in (SOLDIER, GENERAL, prey) or prey == GENERAL:
        return 0
    if prey == SOLDIER and cell >> 7 == board.side:
        return 0
    if prey == CHARIOT and HORSE <= kind <= CANNON:
        return 1
    return board.attacker(cell, board.side) == 0
