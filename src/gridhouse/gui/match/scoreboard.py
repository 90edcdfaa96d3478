"""The panel that shows both players, whose turn it is, the score and the clocks."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gridhouse.gui.theme.drawing import Picture
from gridhouse.gui.widgets.labels import ElidedLabel, label
from gridhouse.gui.widgets.layouts import column, framed, row
from gridhouse.i18n.language import clock_text, tr, translate
from gridhouse.play.match import Match

PaintSide = Callable[[int, QPainter, QRectF], None]


class Scoreboard(QWidget):
    def __init__(self, match: Match[Any], paint_side: PaintSide) -> None:
        super().__init__()
        self._match, self._paint_colour = match, paint_side
        self._rows = [_Row(partial(self._paint_side, side)) for side in (0, 1)]
        self.counts_halves = True
        """Whether a draw gives each side half a point. If not, draws have their own line."""
        self._draws = label(role="small")
        self._draws.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setLayout(column(*(one.frame for one in self._rows), self._draws, gap=2))

    def _paint_side(self, side: int, painter: QPainter, area: QRectF) -> None:
        self._paint_colour(self._match.game.colour_of(self._match.state, side), painter, area)

    def show_players(self, names: tuple[str, str], *, thinking: bool) -> None:
        match = self._match
        wins, draws = match.score
        self._draws.setText(tr("Draws: {count}", count=draws))
        self._draws.setVisible(bool(draws) and not self.counts_halves)
        draws *= self.counts_halves
        for side, line in enumerate(self._rows):
            active = match.ending is None and side == match.to_move
            state = [translate(match.side_name(side))]
            if active:
                state.append(tr("thinking…") if thinking else tr("to move"))
            elif match.outcome and match.outcome.winner == side:
                state.append(tr("won"))
            line.name.set_full_text(names[side])
            line.state.setText(" · ".join(state))
            half = "½" * (draws % 2)
            points = f"{wins[side] + draws // 2 or ('' if half else 0)}{half}"
            line.score.setText(points)
            line.score.setAccessibleName(tr("Score: {points}", points=points))
            line.set_active(active)
            line.picture.update()
        self.show_clocks()

    def show_clocks(self) -> None:
        for side, line in enumerate(self._rows):
            left = self._match.clock_of(side)
            line.clock.setVisible(left is not None)
            line.clock.setText(clock_text(math.ceil(left or 0)))


class _Row:
    def __init__(self, paint: Callable[[QPainter, QRectF], None]) -> None:
        self.name, self.state = ElidedLabel("strong"), label(role="small")
        self.clock, self.score = label(role="large"), label(role="key")
        self.score.setToolTip(tr("The running score"))
        self.picture = Picture(paint, 26)
        line = row(self.picture)
        line.addLayout(column(self.name, row(self.state), gap=0), 1)
        line.addWidget(self.clock)
        line.addWidget(self.score, 0, Qt.AlignmentFlag.AlignVCenter)
        self.frame = framed(line, "player")
        line.setContentsMargins(5, 1, 5, 1)

    def set_active(self, active: bool) -> None:
        if self.frame.property("active") != active:
            self.frame.setProperty("active", active)
            self.frame.style().polish(self.frame)
