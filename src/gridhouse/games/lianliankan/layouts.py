"""Which cells hold tiles, where a level has fewer tiles than cells."""

import math
from collections.abc import Callable
from random import Random

Shape = Callable[[float, float], float]
"""How far out a point lies. Tiles fill the innermost cells; x is never negative."""

SHAPES: tuple[Shape, ...] = (
    lambda x, y: max(x / 1.3, abs(y)),  # a block
    lambda x, y: x / 1.3 + abs(y),  # a diamond
    lambda x, y: math.hypot(x / 1.35, y),  # an oval
    lambda x, y: abs(math.hypot(x / 1.35, y) - 0.62),  # a ring
    lambda x, y: math.hypot(x / 1.2, 1.15 * (y + 0.75 * x**0.8) - 0.42),  # a heart
    lambda x, y: math.hypot(x - 0.5, abs(y) - 0.15 - 0.25 * x),  # a butterfly
)


def layout(height: int, width: int, tiles: int, random: Random) -> set[int]:
    """An even count of cells. A full board with an odd count leaves its middle empty."""
    cells = height * width
    if tiles >= cells - 1:
        return set(range(cells)) - ({cells // 2} if cells % 2 else set())
    shape, unit = random.choice(SHAPES), math.sqrt(tiles) * 0.58

    def distance(cell: int) -> tuple[float, float]:
        row, column = divmod(cell, width)
        x, y = ((width - 1) / 2 - column) / unit, (row - (height - 1) / 2) / unit
        # Rounded, so that a seed deals the same shape whatever the machine's last digit.
        return round(shape(x, y), 9), round(x * x + y * y, 9)

    left = sorted((cell for cell in range(cells) if cell % width < width // 2), key=distance)
    half = left[: tiles // 2]
    return {*half, *(cell + width - 1 - 2 * (cell % width) for cell in half)}
