"""The Tic-tac-toe page, with its coach."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from gridhouse.games.tictactoe.perfect import forecasts
from gridhouse.games.tictactoe.preferences import TicTacToePreferences
from gridhouse.games.tictactoe.rules import Position, read_square, square_name
from gridhouse.gui.common.controls import Switch, setting
from gridhouse.gui.common.host import Host
from gridhouse.gui.common.motion import Motion
from gridhouse.gui.common.table import Table
from gridhouse.gui.games.tictactoe import painting
from gridhouse.gui.games.tictactoe.painting import Scene
from gridhouse.gui.games.tictactoe.ui import COACH
from gridhouse.gui.match.page import MatchPage
from gridhouse.gui.match.placing import PlacingBoard
from gridhouse.gui.match.view import View
from gridhouse.text.language import tr


class BoardView(PlacingBoard):
    def __init__(self, position: Position) -> None:
        super().__init__(3, painting.MARGIN, square_name)
        self.scene = Scene(position)
        self._playable = False
        self._drawing = Motion(self, 250)

    def show_scene(self, scene: Scene, *, playable: bool) -> None:
        if scene.position.board.count(".") < self.scene.position.board.count("."):
            self._drawing.run()
        self.scene, self._playable = scene, playable
        self.update()

    def paint(self, painter: QPainter) -> None:
        scene = self.scene._replace(
            previewed=self.aimed if self._playable else None,
            focused=self.focused,
            drawn=self._drawing.progress,
        )
        painting.paint_scene(scene, painter, self.grid)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The digits lie as on a keypad."""
        digit = event.key() - Qt.Key.Key_1
        if 0 <= digit < 9:
            self.choose(6 - digit // 3 * 3 + digit % 3)
        else:
            super().keyPressEvent(event)


class TicTacToePage(MatchPage[Position]):
    def __init__(self, host: Host, table: Table[Position]) -> None:
        super().__init__(host, table, painting.paint_side)
        self.board = BoardView(self.match.state)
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
