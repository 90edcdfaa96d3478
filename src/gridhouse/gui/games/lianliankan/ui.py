"""Lianliankan's entry in the window. Each part is imported when first shown."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.core.message import Message
from gridhouse.games.lianliankan.rules import Position
from gridhouse.gui.common.host import GameUi, deferred
from gridhouse.gui.games.lianliankan import commands
from gridhouse.gui.games.lianliankan.examples import TWO_TURNS
from gridhouse.gui.games.lianliankan.painting import paint_picture
from gridhouse.gui.games.lianliankan.scene import Frame, Scene


def paint_preview(position: Position | None, painter: QPainter, area: QRectF) -> None:
    if position and position.board.count:
        paint_picture(Scene(position.board, Frame.around(position.board)), painter, area)
    else:
        paint_picture(TWO_TURNS, painter, area)


UI = GameUi(
    page=deferred(f"{__package__}.page", "LianliankanPage"),
    paint_preview=paint_preview,
    lessons=deferred(f"{__package__}.lessons", "lessons"),
    settings=deferred(f"{__package__}.settings", "settings_rows"),
    commands=commands.ALL,
    gestures=commands.GESTURES,
    first_steps=Message("Pick two equal tiles that a line with at most two turns can join."),
)
