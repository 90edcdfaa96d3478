"""The engine's constants: how points are numbered, and the shapes and threats of a stone."""

# A point is (y + 5) * 32 + x + 5, so there is wall for five steps all round the board.
STRIDES = (1, 32, 33, 31)  # from a point to the next, by direction
EMPTY, WALL = 2, 3  # what a point holds, if not a stone of colour 0 or 1

# How a colour's rows are judged. A board is known by Black's way.
FIVE_OR_MORE, EXACTLY_FIVE, WITH_FOULS = range(3)

# Shapes along one line, weakest first. An open shape can grow into an open one of the next
# length; a wide one can do so in several ways.
(
    UNKNOWN,
    NOTHING,
    CLOSED_TWO,
    OPEN_TWO,
    WIDE_TWO,
    CLOSED_THREE,
    OPEN_THREE,
    WIDE_THREE,
    CLOSED_FOUR,
    OPEN_FOUR,
    LINE_OF_FIVE,
    LINE_FOUL,
) = range(12)

# Threats of a point, weakest first.
(
    DEAD,  # it is taken, or no five through it could hold another stone of the colour
    QUIET,
    THREE,
    TWO_THREES,
    SUSPECT,  # it may be forbidden, which takes a closer look
    LONE_FOUR,  # a four that adds nothing along another line
    FOUR,
    FOUR_THREE,
    UNSTOPPABLE_FOUR,
    FIVE,
    NO_THREAT,  # higher than any
) = range(11)

# The key of a point's line. Bits 0 to 7 are for Black's stones within four steps, in order along
# the line, and bits 8 to 15 for White's. Bits 16 and 17, and 18 and 19, are for the stones five
# steps away, which matter only to overlines. A wall counts as a stone of both colours.
_STEPS = (-4, -3, -2, -1, 1, 2, 3, 4, -5, 5)
NEIGHBOURS = [
    -steps * stride * 4 + direction for steps in _STEPS for direction, stride in enumerate(STRIDES)
]
"""The 40 keys that a stone is in, as offsets from its point * 4. The last 8 are five steps away."""
KEY_BITS = [
    1 << (bit + 8 * colour if bit < 8 else bit + 8 + 2 * colour)
    for colour in (0, 1)
    for bit in range(10)
    for _ in STRIDES
]
"""Its bit in each of those keys, by colour * 40 + neighbour."""
