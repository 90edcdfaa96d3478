"""The Four in a Row page."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.games.fourinarow.rules import Position
from gridhouse.gui.common.host import Host
from gridhouse.gui.common.table import Table
from gridhouse.gui.games.fourinarow import painting
from gridhouse.gui.games.fourinarow.board import BoardView
from gridhouse.gui.match.page import MatchPage
from gridhouse.gui.match.view import View


class FourInARowPage(MatchPage[Position]):
    def __init__(self, host: Host, table: Table[Position]) -> None:
        super().__init__(host, table, painting.paint_side)
        self.board = BoardView(self.match.state)
        self.board.chosen.connect(self.play)
        self.furnish_match(self.board)

    def show_view(self, view: View[Position]) -> None:
        self.board.show_view(view)

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        painting.paint_picture(self.board.view.state, painter, area)
