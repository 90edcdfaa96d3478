"""The board of Gomoku, and what wins on it. A point is (x, y) from 0; a1 is (0, 0), bottom left."""

import re
from collections.abc import Mapping
from enum import StrEnum

from gridhouse.core.errors import IllegalMoveError, UnreadableError
from gridhouse.core.message import Message, printable

SIZES = range(9, 21)
DEFAULT_SIZE = 15
BLACK, WHITE = 0, 1
PASS = "pass"  # a move in a record, though not in a match
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))

Point = tuple[int, int]
Stones = Mapping[Point, int]


class Rule(StrEnum):
    FREESTYLE = "freestyle"
    """Five or more win."""
    STANDARD = "standard"
    """Exactly five win."""
    RENJU = "renju"
    """Black needs exactly five and has forbidden points; white wins with five or more."""

    def needs_exactly_five(self, colour: int) -> bool:
        return self is Rule.STANDARD or (self is Rule.RENJU and colour == BLACK)


def point_name(point: Point) -> str:
    return f"{chr(ord('a') + point[0])}{point[1] + 1}"


def read_point(text: str) -> Point:
    match = re.fullmatch(r"([a-z])([0-9]{1,2})", text.lower())
    if not match:
        reason = Message("“{text}” is not a move; a move looks like h8", text=printable(text))
        raise UnreadableError(reason)
    return ord(match[1]) - ord("a"), int(match[2]) - 1


def star_points(size: int) -> list[Point]:
    near = 3 if size > 12 else 2
    corners = [(x, y) for x in (near, size - 1 - near) for y in (near, size - 1 - near)]
    return corners + [(size // 2, size // 2)] * (size % 2)


def images_of(point: Point, size: int) -> list[Point]:
    """The point under each of the square's eight symmetries."""
    x, y = point
    flipped = [(across, up) for across in (x, size - 1 - x) for up in (y, size - 1 - y)]
    return flipped + [(y, x) for x, y in flipped]


def is_free(stones: Stones, size: int, point: Point) -> bool:
    return 0 <= point[0] < size and 0 <= point[1] < size and point not in stones


def require_free(stones: Stones, size: int, point: Point) -> None:
    if point in stones:
        raise IllegalMoveError(Message("{cell} is taken", cell=point_name(point)))
    if not is_free(stones, size, point):
        raise IllegalMoveError(Message("{cell} is off the board", cell=point_name(point)))


def along(point: Point, direction: Point, steps: int) -> Point:
    return point[0] + steps * direction[0], point[1] + steps * direction[1]


def run_through(stones: Stones, point: Point, direction: Point, colour: int) -> list[Point]:
    """The unbroken row that a stone of that colour at the point would be part of."""
    back = forth = 0
    while stones.get(along(point, direction, back - 1)) == colour:
        back -= 1
    while stones.get(along(point, direction, forth + 1)) == colour:
        forth += 1
    return [along(point, direction, steps) for steps in range(back, forth + 1)]


def winning_row(stones: Stones, point: Point, colour: int, rule: Rule) -> list[Point] | None:
    for direction in DIRECTIONS:
        run = run_through(stones, point, direction, colour)
        if len(run) == 5 or (len(run) > 5 and not rule.needs_exactly_five(colour)):
            return run
    return None
