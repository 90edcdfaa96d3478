"""Paints a Gomoku scene. A cell of the grid is centred on each point."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gridhouse.games.gomoku.gui.stones import paint_stone
from gridhouse.games.gomoku.rules.board import BLACK, Point, Rule, point_name, star_points
from gridhouse.games.gomoku.rules.opening_rules import Opening
from gridhouse.games.gomoku.rules.position import GomokuRules, Position, to_move
from gridhouse.gui.board.geometry import GridGeometry
from gridhouse.gui.board.wood import paint_wood
from gridhouse.gui.theme import current_theme, with_opacity
from gridhouse.gui.theme.drawing import draw_text, inset, pen, stroke_rounded

MARGIN = 0.72
_SMALLEST_LABELLED = 19  # pixels a cell


class Scene(NamedTuple):
    """Everything that a picture of the board shows."""

    position: Position
    forbidden: Sequence[Point] = ()
    threatening: Sequence[Point] = ()
    numbered: bool = False
    suggested: Point | None = None
    mistaken: Point | None = None
    previewed: Point | None = None
    pending: Point | None = None
    """Waits for its second click."""
    focused: Point | None = None
    labels: Sequence[tuple[Point, str]] = ()
    """A record's text on a point. An empty one marks where a variation goes."""
    planned: Sequence[Point] = ()
    """A forced win, shown as numbered stones."""
    marks_last: bool = True
    """False where the stones were set up, and none of them is the last move."""
    landed: float = 1.0
    """How far the last stone has come down, and the winning line has been drawn."""


def point_at(cell: int, size: int) -> Point:
    return cell % size, size - 1 - cell // size


def paint_picture(scene: Scene, painter: QPainter, area: QRectF) -> None:
    size = scene.position.size
    margin = MARGIN if area.width() / (size + 2 * MARGIN) >= _SMALLEST_LABELLED else 0.15
    grid = GridGeometry.fit(area, size, size, margin, painter.device().devicePixelRatioF())
    paint_scene(scene, painter, area, grid)


def paint_scene(scene: Scene, painter: QPainter, area: QRectF, grid: GridGeometry) -> None:
    paint_wood(painter, area)
    _paint_lines(painter, grid)
    if row := scene.position.winning_row:
        start, end = (cell_of(grid, point).center() for point in (row[0], row[-1]))
        for colour, width in ((current_theme().link, 1.24), (current_theme().tile_highlight, 1.1)):
            painter.setPen(pen(colour, grid.side * width))
            painter.drawLine(start, start + (end - start) * max(0.01, scene.landed))
    _paint_opening(scene.position.opening, painter, grid)
    _paint_stones(scene, painter, grid)
    _paint_marks(scene, painter, grid)


def cell_of(grid: GridGeometry, point: Point) -> QRectF:
    return grid.at(grid.rows - 1 - point[1], point[0])


def _paint_lines(painter: QPainter, grid: GridGeometry) -> None:
    theme, size, ratio = current_theme(), grid.rows, painter.device().devicePixelRatioF()
    pixels = max(1, round(grid.side * ratio / 40))
    nudge = (round(grid.side * ratio) - pixels) % 2 / 2 / ratio  # onto whole pixels
    field = inset(grid.bounds, grid.side / 2).translated(nudge, nudge)
    ink = with_opacity(theme.wood_line, 1 if theme.outline else 0.75 if grid.side > 18 else 0.4)
    painter.setPen(pen(ink, pixels / ratio))
    for index in range(1, size - 1):
        x, y = field.left() + index * grid.side, field.top() + index * grid.side
        painter.drawLine(QLineF(x, field.top(), x, field.bottom()))
        painter.drawLine(QLineF(field.left(), y, field.right(), y))
    stroke_rounded(painter, field, 0, pen(ink, 2 * pixels / ratio))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.wood_line))
    for star in star_points(size):
        centre = cell_of(grid, star).center() + QPointF(nudge, nudge)
        painter.drawEllipse(centre, grid.side * 0.095, grid.side * 0.095)
    if grid.side >= _SMALLEST_LABELLED:
        text = max(10, min(grid.side * 0.36, theme.px(15)))
        for index in range(size):
            letter, number = point_name((index, 0))[0], str(size - index)
            for edge in (-0.84, size - 0.16):
                draw_text(painter, grid.at(edge, index), letter, text, theme.wood_line)
                draw_text(painter, grid.at(index, edge), number, text, theme.wood_line)


def _paint_opening(opening: Opening, painter: QPainter, grid: GridGeometry) -> None:
    """The square that the next stone must lie in, and the offered stones."""
    theme, centre = current_theme(), cell_of(grid, (grid.rows // 2, grid.rows // 2))
    if opening.reach is not None:
        painter.setPen(pen(theme.wood_hint, max(1.5, grid.side * 0.05)))
        painter.setBrush(with_opacity(theme.wood_hint, 0.14))
        square = inset(centre, -opening.reach * grid.side)
        painter.drawRoundedRect(square, grid.side * 0.2, grid.side * 0.2)
    for number, point in enumerate(opening.offers, 1):
        _paint_numbered_ghost(painter, cell_of(grid, point), BLACK, number)


def _paint_numbered_ghost(painter: QPainter, cell: QRectF, colour: int, number: int) -> None:
    theme, side = current_theme(), cell.width()
    painter.setOpacity(0.72)
    paint_stone(colour, painter, inset(cell, side * 0.06))
    painter.setOpacity(1)
    _ring(painter, cell, 0.44, pen(theme.wood_hint, side * 0.06, Qt.PenStyle.DotLine))
    draw_text(painter, cell, str(number), side * 0.44, theme.stones[1 - colour][1], bold=True)


def _paint_stones(scene: Scene, painter: QPainter, grid: GridGeometry) -> None:
    theme, position = current_theme(), scene.position
    for number, (point, colour) in enumerate(position.stones.items(), 1):
        cell, last = cell_of(grid, point), scene.marks_last and number == len(position.stones)
        lift = (1 - scene.landed) ** 2 if last else 0
        is_dimmed = bool(position.winning_row) and point not in position.winning_row
        painter.setOpacity(1 - 0.7 * lift - 0.35 * is_dimmed * scene.landed)
        paint_stone(colour, painter, cell.translated(0, -0.3 * grid.side * lift))
        painter.setOpacity(1)
        if scene.numbered:
            size = grid.side * (0.42 if number < 100 else 0.33)
            draw_text(painter, cell, str(number), size, theme.stones[1 - colour][1], bold=last)
        if last:
            radius = 0.38 if scene.numbered else 0.15
            _ring(painter, cell, radius, pen(theme.stone_marks[colour], grid.side * 0.075))


def _paint_marks(scene: Scene, painter: QPainter, grid: GridGeometry) -> None:
    theme, position, side = current_theme(), scene.position, grid.side
    warning_colour, colour = theme.wood_error, to_move(position)
    for point in scene.forbidden:
        cross = inset(cell_of(grid, point), side * 0.3)
        painter.setPen(pen(warning_colour, side * 0.1))
        painter.drawLine(cross.topLeft(), cross.bottomRight())
        painter.drawLine(cross.topRight(), cross.bottomLeft())
    for point in (*scene.threatening, *filter(None, [position.foul and position.last])):
        _ring(painter, cell_of(grid, point), 0.48, pen(warning_colour, side * 0.09))
    for point, text in scene.labels:
        cell, stone = cell_of(grid, point), position.stones.get(point)
        if stone is None:
            _ring(
                painter,
                cell,
                0.42 if text else 0.16,
                pen(theme.wood_hint, side * 0.06),
                QColor(theme.tile),
            )
        ink = theme.wood_hint if stone is None else theme.stones[1 - stone][1]
        width = max(1.0, sum(0.55 if char.isascii() else 1 for char in text[:4]))
        draw_text(painter, cell, text[:4], side * min(0.52, 0.72 / width), ink, bold=True)
    for ghost, opacity in ((scene.previewed, 0.45), (scene.suggested, 0.55), (scene.pending, 0.6)):
        if ghost and ghost not in position.stones and ghost not in scene.forbidden:
            painter.setOpacity(opacity)
            paint_stone(colour, painter, cell_of(grid, ghost))
            painter.setOpacity(1)
    for ply, point in enumerate(scene.planned):
        _paint_numbered_ghost(painter, cell_of(grid, point), (colour + ply) % 2, ply + 1)
    if scene.suggested:
        _ring(painter, cell_of(grid, scene.suggested), 0.52, pen(theme.wood_hint, side * 0.11))
    if scene.mistaken:
        cell = cell_of(grid, scene.mistaken)
        _ring(painter, cell, 0.42, pen(warning_colour, side * 0.07), QColor(theme.tile))
        draw_text(painter, cell, "?", side * 0.58, warning_colour, bold=True)
    for point in filter(None, (scene.pending, scene.focused)):
        frame = pen(theme.wood_focus, max(2.0, side * 0.07))
        stroke_rounded(painter, cell_of(grid, point), side * 0.18, frame)


def _ring(
    painter: QPainter, cell: QRectF, radius: float, line: QPen, fill: QColor | None = None
) -> None:
    painter.setPen(line)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    painter.drawEllipse(cell.center(), cell.width() * radius, cell.width() * radius)


def example(moves: str, rule: Rule = Rule.FREESTYLE) -> Position:
    """A small position for Home or the rules page."""
    return reduce(GomokuRules().apply, moves.split(), Position(9, rule, {}))
