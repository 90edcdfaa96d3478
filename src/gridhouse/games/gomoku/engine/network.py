"""The layout of the value and policy network, which the engine and its training share.

Each colour's stones along each line through an empty point select a row of weights. The point's
features are the sum of those eight rows, through a clipped ReLU. Summed over the board, they give
the value by way of two small layers. A move's policy score is its point's features times weights
that the first of those layers also yields, plus a bonus for where it lies from the last two moves.
Nothing depends on the size of the board or on its orientation.
"""

import math
from functools import cache
from itertools import accumulate, product
from pathlib import Path

from gridhouse.engines.memory import read_weights

WIDTH = 32  # features of a point
HIDDEN = 32
ONE = 256  # 1.0 in every layer, and the value at which the odds of winning are e to 1
MAX_FEATURE, MAX_ACTIVATION = 1023, 8191
POOL_SHIFT = 3  # the sum over the board is divided by 8
POLICY_ONE = 16  # a move that scores this much more is e times as likely to be best

_EMPTY, _OWN = range(2)
# What lies on one side of a point, nearest first, up to whatever blocks the colour.
_SIDES = [side for length in range(5) for side in product((_EMPTY, _OWN), repeat=length)]


def _line_rows() -> list[int]:
    """The row for each pair of sides. Row 0 is for an empty line, and stays 0."""
    rows: dict[object, int] = {"empty": 0, "too short": 1}
    kinds = (
        "too short"
        if len(one + other) < 4
        else frozenset((one, other))
        if _OWN in one + other
        else "empty"
        for one, other in product(_SIDES, repeat=2)
    )
    return [rows.setdefault(kind, len(rows)) for kind in kinds]


def _side(own: int, other: int) -> int:
    """The side that four bits for each colour describe, with the nearest step in bit 0."""
    length = ((other | 16) & -(other | 16)).bit_length() - 1
    return _SIDES.index(tuple(own >> step & 1 for step in range(length)))


def _reversed(bits: int) -> int:
    return int(f"{bits:04b}"[::-1], 2)


LINE_ROWS = _line_rows()
ROWS = max(LINE_ROWS) + 1
SIDE_AFTER = [_side(bits & 15, bits >> 4) for bits in range(256)]
SIDE_BEFORE = [SIDE_AFTER[_reversed(bits >> 4) << 4 | _reversed(bits & 15)] for bits in range(256)]
"""With `SIDE_AFTER`, the two halves of a line's key as sides, by other bits * 16 + own bits."""
DISTANCES = 36  # the greater distance along an axis * 6 + the lesser, each at most 5

# The weights, in the order of the file. Where a shape begins with 2, it is by the colour of the
# stones for "lines", and by the colour to move for the rest.
WEIGHT_SHAPES = {
    "lines": (2, ROWS, WIDTH),
    "threshold": (WIDTH,),  # what a point's sum must pass
    "first": (2, HIDDEN, WIDTH),
    "first_bias": (2, HIDDEN),
    "second": (2, HIDDEN, HIDDEN),
    "second_bias": (2, HIDDEN),
    "policy": (2, WIDTH, HIDDEN),
    "policy_bias": (2, WIDTH),
    "value": (2, HIDDEN),
    "nearness": (2, DISTANCES),  # to the other side's last move, and to the mover's own
}
*_STARTS, _WEIGHT_COUNT = accumulate(map(math.prod, WEIGHT_SHAPES.values()), initial=0)
WEIGHT_START = dict(zip(WEIGHT_SHAPES, _STARTS, strict=True))


def weights_file(has_fouls: bool) -> Path:
    """Renju has a network of its own. The standard rule uses freestyle's."""
    return Path(__file__).with_name("renju.weights" if has_fouls else "freestyle.weights")


@cache
def weights(has_fouls: bool) -> memoryview:
    return read_weights(weights_file(has_fouls), _WEIGHT_COUNT)
