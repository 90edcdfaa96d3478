"""Gomoku as the page for guests is shown it. `board.js` draws it."""

from functools import cache
from pathlib import Path

import msgspec

from gridhouse.core.shapes import Line, Shape, disc
from gridhouse.core.web_game import Backdrop, Turn, WebGame
from gridhouse.games.gomoku.rules.board import Point, point_name, star_points
from gridhouse.games.gomoku.rules.position import Position, to_move


class Board(msgspec.Struct):
    """Cells run row by row from the top left."""

    size: int
    stones: dict[int, int]
    """Each cell's colour."""
    colour: int
    """Of the next stone."""
    last: int | None
    winning: list[int]
    forbidden: list[int]
    moves: dict[int, str]
    offers: list[int]
    """The fifth stones that Black has offered."""
    reach: int | None
    """How far from the centre the next stone may lie, if an opening rule limits that."""


def backdrop(position: Position) -> Backdrop:
    size, shapes = position.size, list[Shape]()
    for at in (index + 0.5 for index in range(size)):
        shapes.append(Line(((at, 0.5), (at, size - 0.5)), "wood-line", 0.03, 0.7))
        shapes.append(Line(((0.5, at), (size - 0.5, at)), "wood-line", 0.03, 0.7))
    stars = [disc(complex(x + 0.5, y + 0.5), 0.11, "wood-line") for x, y in star_points(size)]
    return Backdrop([*shapes, *stars])


def board(turn: Turn[Position]) -> Board:
    position, size = turn.state, turn.state.size

    def cell(point: Point) -> int:
        return (size - 1 - point[1]) * size + point[0]

    stones = {cell(point): colour for point, colour in position.stones.items()}
    forbidden = list(map(cell, position.forbidden))
    opening, moves = position.opening, {}
    if turn.may_move and opening.steps:
        moves = {cell(point): point_name(point) for point in opening.points(position.stones, size)}
    elif turn.may_move:
        moves = _names(size).copy()
        for taken in (*stones, *forbidden):
            del moves[taken]
    offers = list(map(cell, opening.offers))
    last, winning = next(reversed(stones), None), list(map(cell, position.winning_row))
    return Board(
        size, stones, to_move(position), last, winning, forbidden, moves, offers, opening.reach
    )


@cache
def _names(size: int) -> dict[int, str]:
    return {at: point_name((at % size, size - 1 - at // size)) for at in range(size * size)}


WEB = WebGame(backdrop, board, [Path(__file__).with_name("board.js")])
