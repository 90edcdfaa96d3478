"""The Gomoku page, with its move numbers and its warnings."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.core.message import Message
from gridhouse.games.gomoku.gui import painting
from gridhouse.games.gomoku.gui.board import BoardView
from gridhouse.games.gomoku.gui.commands import NUMBERS, WARNINGS
from gridhouse.games.gomoku.gui.painting import Scene
from gridhouse.games.gomoku.gui.settings import GomokuPreferences
from gridhouse.games.gomoku.gui.stones import paint_side
from gridhouse.games.gomoku.opening_guide import name_of_move
from gridhouse.games.gomoku.rules.board import read_point
from gridhouse.games.gomoku.rules.position import Position, to_move
from gridhouse.games.gomoku.rules.threats import Threat, threats_by
from gridhouse.gui.match.page import DisplayedPosition, MatchPage
from gridhouse.gui.pages.navigator import Navigator
from gridhouse.gui.pages.session_controller import SessionController
from gridhouse.i18n.language import tr, translate


class GomokuPage(MatchPage[Position]):
    beginner_tip = Message("Choose an empty point for your stone. Five in a row win.")
    has_study_board = True

    def __init__(self, navigator: Navigator, controller: SessionController[Position]) -> None:
        super().__init__(navigator, controller, paint_side)
        self.board = BoardView(Scene(self.match.state))
        self.board.chosen.connect(self.play)
        self._threats: list[Threat] = []
        self._numbers = self.add_command(
            NUMBERS, self._keep_preferences, toggle=True, any_time=True
        )
        self._warnings = self.add_command(
            WARNINGS, self._keep_preferences, toggle=True, any_time=True
        )
        self.build_match_layout(self.board)

    def update_board(self, view: DisplayedPosition[Position]) -> None:
        preferences = self.navigator.store.settings.section("gomoku", GomokuPreferences)
        self._numbers.setChecked(preferences.move_numbers)
        self._warnings.setChecked(preferences.warnings)
        position = view.state
        warns = preferences.warnings and view.playable and self.match.allows_help
        warns &= not position.opening.steps
        self._threats = threats_by(position, 1 - to_move(position)) if warns else []
        scene = Scene(
            position,
            position.forbidden,
            [stone for threat in self._threats for stone in threat.stones],
            preferences.move_numbers,
            read_point(view.suggested) if view.suggested and not position.opening.words else None,
        )
        self.board.show_scene(scene, playable=view.playable, confirms=preferences.confirm)
        if self._threats:
            self.match.record_check(help_taken=True, mistake=False)

    def comment_on_position(self) -> None:
        if self._threats:
            side = self.match.side_name(1 - self.match.to_move)
            if self._threats[0].is_four:
                text = tr("{side} has a four, and threatens to win at once.", side=side)
            else:
                text = tr("{side} has an open three. Block it, or make a four.", side=side)
            self.notice.show_text(text, "hint")

    def is_numbered(self, cursor: int) -> bool:
        before, after = map(self.match.history.state_at, (cursor, cursor + 1))
        return len(after.stones) > len(before.stones)

    def format_move(self, cursor: int, move: str) -> str:
        steps = self.match.history.state_at(cursor).opening.steps
        return translate(name_of_move(steps[0], move)) if steps else move

    def describe_move(self, before: Position, move: str, after: Position) -> str:
        steps = before.opening.steps
        return super().describe_move(
            before, translate(name_of_move(steps[0], move)) if steps else move, after
        )

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        shown = self.board.scene
        painting.paint_picture(Scene(shown.position, numbered=shown.numbered), painter, area)

    def _keep_preferences(self) -> None:
        self.navigator.store.settings.change(
            "gomoku", move_numbers=self._numbers.isChecked(), warnings=self._warnings.isChecked()
        )
        self.refresh_notice()
