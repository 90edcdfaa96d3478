"""Tic-tac-toe's entry in the window. Each part is imported when first shown."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.core.message import Message
from gridhouse.games.tictactoe.rules import Position
from gridhouse.gui.common.host import GameUi, deferred
from gridhouse.gui.games.tictactoe import commands
from gridhouse.gui.games.tictactoe.painting import Scene, paint_picture


def paint_preview(position: Position | None, painter: QPainter, area: QRectF) -> None:
    if position is None or position.last is None:
        position = Position("O.X.X.XO.")
    paint_picture(Scene(position), painter, area)


UI = GameUi(
    page=deferred(f"{__package__}.page", "TicTacToePage"),
    paint_preview=paint_preview,
    lessons=deferred(f"{__package__}.lessons", "lessons"),
    settings=deferred(f"{__package__}.settings", "settings_rows"),
    commands=commands.ALL,
    gestures=commands.GESTURES,
    first_steps=Message("Choose an empty square. Three in a row win."),
)
