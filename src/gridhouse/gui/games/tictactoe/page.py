"""The Tic-tac-toe page, with its coach."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.games.tictactoe.perfect import forecasts
from gridhouse.games.tictactoe.preferences import TicTacToePreferences
from gridhouse.games.tictactoe.rules import Position, read_square
from gridhouse.gui.common.controls import Switch, setting
from gridhouse.gui.common.host import Host
from gridhouse.gui.common.table import Table
from gridhouse.gui.games.tictactoe import painting
from gridhouse.gui.games.tictactoe.board import BoardView
from gridhouse.gui.games.tictactoe.commands import COACH
from gridhouse.gui.games.tictactoe.painting import Scene
from gridhouse.gui.match.page import MatchPage
from gridhouse.gui.match.view import View
from gridhouse.text.language import tr


class TicTacToePage(MatchPage[Position]):
    def __init__(self, host: Host, table: Table[Position]) -> None:
        super().__init__(host, table, painting.paint_side)
        self.board = BoardView(Scene(self.match.state))
        self.board.chosen.connect(self.play)
        self._switch = Switch(self._coaching, self._set_coaching)
        self._coach = self.command(COACH, self._switch.toggle, toggle=True, anytime=True)
        self._switch.setDisabled(self.match.remote)
        self.furnish_match(self.board, setting(tr("Coach"), self._switch))

    @property
    def _coaching(self) -> bool:
        chosen = self.host.store.settings.section("tictactoe", TicTacToePreferences)
        return chosen.coach and not self.match.remote

    def show_view(self, view: View[Position]) -> None:
        self._switch.setChecked(self._coaching)
        self._coach.setChecked(self._coaching)
        position, match = view.state, self.match
        coached = self._coaching and not match.rules.outcome(position)
        coached &= view.playable or position != match.state or not match.terms.people
        suggested, regretted = (
            None if move is None else read_square(move) for move in (view.suggested, view.regretted)
        )
        scene = Scene(position, forecasts(position.board) if coached else {}, suggested, regretted)
        self.board.show_scene(scene, playable=view.playable)
        if coached and match.ending is None and match.terms.people:
            match.count(help_taken=True, mistake=False)

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        painting.paint_picture(Scene(self.board.scene.position), painter, area)

    def _set_coaching(self, on: bool) -> None:
        if on != self._coaching:
            self.host.store.settings.change("tictactoe", coach=on)
            self.refresh()
