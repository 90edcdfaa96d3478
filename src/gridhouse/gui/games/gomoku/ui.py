"""Gomoku's entry in the window. Each part is imported when first shown."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.core.message import Message
from gridhouse.games.gomoku.rules import Position
from gridhouse.gui.common.host import GameUi, deferred
from gridhouse.gui.games.gomoku import commands
from gridhouse.gui.games.gomoku.examples import example
from gridhouse.gui.games.gomoku.painting import Scene, paint_picture


def paint_preview(position: Position | None, painter: QPainter, area: QRectF) -> None:
    if not (position and position.stones):
        position = example("e5 e4 d4 f6 d5 f5 f4 d6 e6 c4 g3 e7")
    paint_picture(Scene(position), painter, area)


UI = GameUi(
    page=deferred(f"{__package__}.page", "GomokuPage"),
    paint_preview=paint_preview,
    lessons=deferred(f"{__package__}.lessons", "lessons"),
    settings=deferred(f"{__package__}.settings", "settings_rows"),
    commands=commands.ALL,
    gestures=commands.GESTURES,
    first_steps=Message("Choose an empty point for your stone. Five in a row win."),
)
