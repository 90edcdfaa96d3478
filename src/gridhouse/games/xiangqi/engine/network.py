"""The layout of the evaluation network (NNUE), which the engine and its training share.

The network sees a position in four views: from each side, as it is and mirrored. In each view the
pieces add their rows of weights to an accumulator, which is kept up to date from move to move.
The relations between pieces are listed afresh each time, and add to the start of each
accumulator. A squared clipped ReLU and one layer then give the value, to which material is added.
"""

import math
from functools import cache
from itertools import accumulate
from pathlib import Path

from gridhouse.engines.memory import read_weights
from gridhouse.games.xiangqi.engine.encoding import CELLS, PIECE_SQUARES, PIECES, piece_squares

WEIGHTS_FILE = Path(__file__).with_name("network.weights")
WIDTH = 128  # of an accumulator
RELATION_WIDTH = 64  # half for the mover's views, and half for the other side's
PHASES = 8  # each has its own output layer
ONE = 256  # 1.0 in the first layer, and the value at which the odds of winning are e to 1
OUTPUT_ONE = 64  # 1.0 in the output layer
MATERIAL = [0, 70, 100, 100, 330, 350, 750, 0]  # by kind
FORCE = [0, 0, 0, 0, 2, 2, 4, 0]  # by kind; the sum for both sides gives the phase

# Each relation first says whether its piece is the mover's. A direction is forward, back, inward
# or outward. What a line meets is 0 for the edge, or a kind, plus 7 if it is the enemy's.
RELATION_SHAPES = {
    "line": (2, 2, 4, 6, 15),  # cannon or chariot, direction, free steps, what it would hit
    "horse": (2, 9),  # steps that are not blocked
    "attack": (2, 4, 7, 2),  # by a horse, cannon, chariot or soldier; the victim; it is defended
    "pin": (2, 2, 2, 15),  # on the general: by file or rank, by chariot or general, what is between
    "battery": (2, 2, 15, 15),  # a cannon on the general: by file or rank, the two pieces between
}
*_STARTS, RELATIONS = accumulate(map(math.prod, RELATION_SHAPES.values()), initial=0)
RELATION_START = dict(zip(RELATION_SHAPES, _STARTS, strict=True))

# The weights, in the order of the file. The first row of "pieces" is the accumulators' bias.
WEIGHT_SHAPES = {
    "pieces": (PIECE_SQUARES, WIDTH),
    "relations": (RELATIONS, RELATION_WIDTH),
    "output": (PHASES, 2, WIDTH),
    "output_bias": (PHASES,),
}
*_STARTS, _WEIGHT_COUNT = accumulate(map(math.prod, WEIGHT_SHAPES.values()), initial=0)
WEIGHT_START = dict(zip(WEIGHT_SHAPES, _STARTS, strict=True))


@cache
def weights() -> memoryview:
    return read_weights(WEIGHTS_FILE, _WEIGHT_COUNT)


def piece_rows() -> list[int]:
    """A piece's row in each view, by (piece * 256 + cell) * 4 + side * 2 + whether mirrored."""
    numbers = piece_squares()
    rows = [0] * (len(numbers) * 4)
    for piece in PIECES.values():
        for square, cell in enumerate(CELLS):
            mirrored = square + 8 - 2 * (square % 9)
            for view, seen in enumerate((square, mirrored, 89 - square, 89 - mirrored)):
                seen_piece = piece ^ 24 if view > 1 else piece
                rows[(piece << 8 | cell) * 4 + view] = numbers[seen_piece << 8 | CELLS[seen]]
    return rows
