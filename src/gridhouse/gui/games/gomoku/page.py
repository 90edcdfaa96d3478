"""The Gomoku page, with its move numbers and its warnings."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.games.gomoku.board import read_point
from gridhouse.games.gomoku.preferences import GomokuPreferences
from gridhouse.games.gomoku.rules import Position, to_move
from gridhouse.games.gomoku.threats import Threat, threats_by
from gridhouse.gui.common.host import Host
from gridhouse.gui.common.table import Table
from gridhouse.gui.games.gomoku import painting
from gridhouse.gui.games.gomoku.board import BoardView
from gridhouse.gui.games.gomoku.commands import NUMBERS, WARNINGS
from gridhouse.gui.games.gomoku.painting import Scene
from gridhouse.gui.games.gomoku.stones import paint_side
from gridhouse.gui.match.page import MatchPage
from gridhouse.gui.match.view import View
from gridhouse.text.language import tr


class GomokuPage(MatchPage[Position]):
    def __init__(self, host: Host, table: Table[Position]) -> None:
        super().__init__(host, table, paint_side)
        self.board = BoardView(Scene(self.match.state))
        self.board.chosen.connect(self.play)
        self._threats: list[Threat] = []
        self._numbers = self.command(NUMBERS, self._keep_preferences, toggle=True, anytime=True)
        self._warnings = self.command(WARNINGS, self._keep_preferences, toggle=True, anytime=True)
        self.furnish_match(self.board)

    def show_view(self, view: View[Position]) -> None:
        preferences = self.host.store.settings.section("gomoku", GomokuPreferences)
        self._numbers.setChecked(preferences.move_numbers)
        self._warnings.setChecked(preferences.warnings)
        position = view.state
        warns = preferences.warnings and view.playable and not self.match.remote
        self._threats = threats_by(position, 1 - to_move(position)) if warns else []
        scene = Scene(
            position,
            position.forbidden,
            [stone for threat in self._threats for stone in threat.stones],
            preferences.move_numbers,
            read_point(view.suggested) if view.suggested else None,
            read_point(view.regretted) if view.regretted else None,
        )
        self.board.show_scene(scene, playable=view.playable, confirms=preferences.confirm)
        if self._threats:
            self.match.count(help_taken=True, mistake=False)

    def remark(self) -> None:
        if self._threats:
            side = self.match.duel.sides[1 - self.match.to_move]
            if self._threats[0].is_four:
                text = tr("{side} has a four, and threatens to win at once.", side=side)
            else:
                text = tr("{side} has an open three. Block it, or make a four.", side=side)
            self.notice.say(text, "hint")

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        shown = self.board.scene
        painting.paint_picture(Scene(shown.position, numbered=shown.numbered), painter, area)

    def _keep_preferences(self) -> None:
        self.host.store.settings.change(
            "gomoku", move_numbers=self._numbers.isChecked(), warnings=self._warnings.isChecked()
        )
        self.retell()
