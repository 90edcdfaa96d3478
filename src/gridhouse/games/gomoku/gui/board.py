"""The Gomoku board, on which a stone may wait for a second click."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.games.gomoku.gui import painting
from gridhouse.games.gomoku.gui.painting import Scene, point_at
from gridhouse.games.gomoku.rules.board import Point, point_name
from gridhouse.gui.board.animation import Animation
from gridhouse.gui.match.placement_board import PlacementBoard
from gridhouse.i18n.game_text import describe_cell
from gridhouse.i18n.language import tr


class BoardView(PlacementBoard):
    def __init__(self, scene: Scene) -> None:
        size = scene.position.size
        super().__init__((size, size), painting.MARGIN, self._name_of_cell)
        self.scene = scene
        self._playable = self._confirms = False
        self._landing = Animation(self, 180)

    def show_scene(self, scene: Scene, *, playable: bool, confirms: bool) -> None:
        if (size := scene.position.size) != self.scene.position.size:
            self.set_size((size, size))
        if len(scene.position.stones) > len(self.scene.position.stones):
            self._landing.run()
        if scene.position != self.scene.position or not playable:
            self.pending = None
        self.scene, self._playable, self._confirms = scene, playable, confirms
        self.refresh()

    def needs_confirmation(self, cell: int) -> bool:
        """Whether the click must be repeated. An illegal point is refused at once."""
        return self._confirms and self._allows(cell)

    def _allows(self, cell: int | None) -> bool:
        point, position = self._point(cell), self.scene.position
        if position.opening.steps:
            return self._playable and point in position.opening.points(
                position.stones, position.size
            )
        return self._playable and point not in position.stones and point not in self.scene.forbidden

    def describe(self, cell: int) -> str:
        scene, point = self.scene, point_at(cell, self.scene.position.size)
        stones, names = scene.position.stones, (tr("black stone"), tr("white stone"))
        stone = names[stones[point]] if point in stones else None
        marks = {tr("forbidden"): scene.forbidden, tr("part of a threat"): scene.threatening}
        marks[tr("offered")] = scene.position.opening.offers
        marked = [name for name, points in marks.items() if point in points]
        marked += [text or tr("a variation") for where, text in scene.labels if where == point]
        return describe_cell(point_name(point), stone, *marked)

    def paint(self, painter: QPainter) -> None:
        scene = self.scene._replace(
            previewed=self._point(self.preview_cell) if self._allows(self.preview_cell) else None,
            pending=self._point(self.pending),
            focused=self._point(self.focused),
            landed=self._landing.progress,
        )
        painting.paint_scene(scene, painter, QRectF(self.rect()), self.grid)

    def _name_of_cell(self, cell: int) -> str:
        return point_name(point_at(cell, self.scene.position.size))

    def _point(self, cell: int | None) -> Point | None:
        return None if cell is None else point_at(cell, self.scene.position.size)
