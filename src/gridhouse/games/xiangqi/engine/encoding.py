"""How the kernels number squares, pieces and moves, and the tables that follow from it.

The board is a 16 x 16 mailbox of cells, with walls around the real squares. A piece is its kind
plus 8 for Red or 16 for Black, and a wall has both bits. A move is its first cell * 256 + its last.
"""

from functools import cache
from itertools import count
from random import Random

from gridhouse.games.xiangqi.rules import board
from gridhouse.games.xiangqi.rules.fen import placement_error

SOLDIER, ADVISOR, ELEPHANT, HORSE, CANNON, CHARIOT, GENERAL = range(1, 8)
WALL = 24
PIECES = {
    board.piece_of(letter, side): kind | 8 << side
    for kind, letter in enumerate("pabncrk", 1)
    for side in (0, 1)
}
CELLS = [(square // 9 + 3) * 16 + square % 9 + 3 for square in board.SQUARES]
PIECE_SQUARES = 693
DIRECTIONS = [16, -16, 1, -1]  # the opposite of direction d is d ^ 1

REPETITION_WIN = 9_000  # a win by repetition, which is no proof: the other side may yet vary
MAX_DEPTH = 60

_SQUARES = {cell: square for square, cell in enumerate(CELLS)}


def packed(move: board.Move) -> int:
    return CELLS[move[0]] << 8 | CELLS[move[1]]


def unpacked(move: int) -> board.Move:
    return _SQUARES[move >> 8], _SQUARES[move & 255]


@cache
def steps() -> list[int]:
    """The move table of the stepping pieces, from (piece * 256 + cell) * 9 up to a zero.

    Each entry is the blocking cell * 256 + the target. A step that nothing can block names cell 0,
    which is always empty.
    """
    table = [0] * (WALL * 256 * 9)
    for letter, piece in PIECES.items():
        if piece & 7 not in (CANNON, CHARIOT):
            for square, cell in enumerate(CELLS):
                for at, (target, block) in enumerate(board.STEPS[letter, square].items()):
                    blocking = 0 if block is None else CELLS[block]
                    table[(piece << 8 | cell) * 9 + at] = blocking << 8 | CELLS[target]
    return table


def horse_origins() -> list[int]:
    """Like `steps`, by cell * 9 alone: where a horse would attack the cell from, and its leg."""
    table = [0] * (256 * 9)
    for square, cell in enumerate(CELLS):
        for at, origin in enumerate(board.STEPS["N", square]):
            leg = board.STEPS["N", origin][square] or 0
            table[cell * 9 + at] = CELLS[leg] << 8 | CELLS[origin]
    return table


def directions_by_offset() -> list[int]:
    """By 256 + the offset from a general: the direction of the line it lies on, or else -1."""
    table = [-1] * 512
    for direction, step in enumerate(DIRECTIONS):
        for distance in range(1, 10 if direction < 2 else 6):
            table[256 + step * distance] = direction
    return table


def checking_kinds() -> list[int]:
    """By 256 + the offset from a general: a bit for each kind that might attack it from there."""
    sliders = 1 << CANNON | 1 << CHARIOT | 1 << GENERAL
    table = [sliders * (direction >= 0) for direction in directions_by_offset()]
    for offset in DIRECTIONS:
        table[256 + offset] |= 1 << SOLDIER
    for offset in (14, 18, 31, 33):
        table[256 + offset] = table[256 - offset] = 1 << HORSE
    return table


def piece_squares() -> list[int]:
    """A compact index for each piece * 256 + cell, or 0 where the piece can never stand."""
    table, numbers = [0] * (WALL * 256), count(1)
    for letter, piece in PIECES.items():
        for square, cell in enumerate(CELLS):
            if not placement_error(letter.rjust(square + 1, ".").ljust(90, "."), square):
                table[piece << 8 | cell] = next(numbers)
    return table


def zobrist_keys() -> list[int]:
    """Random keys by piece * 256 + cell. The first stands for Black's turn."""
    random = Random(0)
    return [random.getrandbits(63) for _ in range(WALL * 256)]
