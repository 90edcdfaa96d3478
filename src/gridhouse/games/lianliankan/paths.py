"""The line that joins two tiles. It may run through the ring of cells just outside the board."""

from collections.abc import Iterator
from itertools import pairwise

from gridhouse.games.lianliankan.board import Board

Point = tuple[int, int]
"""A row and a column. The ring outside has -1, and the height or the width."""
Path = list[Point]
"""The two ends, and the corners between them."""

_DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def link(board: Board, first: int, second: int) -> Path | None:
    """The legal path with the fewest turns, and of those the shortest. Faces are not compared."""
    start, end = divmod(first, board.width), divmod(second, board.width)
    # Any such path leaves each end along one axis, and crosses over along the other.
    near, far = _reach(board, start), _reach(board, end)
    options = [
        [start, corner, other, end]
        for corner in near
        for other, straight in (((end[0], corner[1]), 0), ((corner[0], end[1]), 1))
        if corner[straight] == start[straight] and other in far
    ]
    for path in sorted(map(_corners, options), key=lambda path: (len(path), _length(path))):
        if all(_is_clear(board, a, b) for a, b in pairwise(path)):
            return path
    return None


def detour(board: Board, first: int, second: int) -> Path | None:
    """The path with the fewest turns, however many. It shows why a pair is refused."""
    start, end = divmod(first, board.width), divmod(second, board.width)
    paths = {start: [start]}
    frontier = [start]
    for point in frontier:
        for direction in _DIRECTIONS:
            last = point
            for last in _ray(board, point, direction):
                if last not in paths:
                    paths[last] = [*paths[point], last]
                    frontier.append(last)
            if (last[0] + direction[0], last[1] + direction[1]) == end:
                return _corners([*paths[point], end])
    return None


def _is_free(board: Board, point: Point) -> bool:
    row, column = point
    inside = 0 <= row < board.height and 0 <= column < board.width
    return not (inside and board.tiles[row * board.width + column])


def _ray(board: Board, start: Point, direction: Point) -> Iterator[Point]:
    (row, column), height = start, board.height
    while True:
        row, column = row + direction[0], column + direction[1]
        if not (
            -1 <= row <= height and -1 <= column <= board.width and _is_free(board, (row, column))
        ):
            return
        yield row, column


def _reach(board: Board, start: Point) -> dict[Point, None]:
    rays = (point for direction in _DIRECTIONS for point in _ray(board, start, direction))
    return dict.fromkeys((start, *rays))


def _is_clear(board: Board, start: Point, end: Point) -> bool:
    """Whether nothing lies strictly between two points of one row or column."""
    (top, left), (bottom, right) = sorted((start, end))
    if top == bottom:
        return all(_is_free(board, (top, column)) for column in range(left + 1, right))
    return all(_is_free(board, (row, left)) for row in range(top + 1, bottom))


def _corners(points: Path) -> Path:
    """The path without the points at which it does not turn."""
    kept = points[:1]
    for point in points[1:]:
        if len(kept) > 1 and any(
            kept[-2][axis] == kept[-1][axis] == point[axis] for axis in (0, 1)
        ):
            kept.pop()
        if point != kept[-1]:
            kept.append(point)
    return kept


def _length(path: Path) -> int:
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(path))
