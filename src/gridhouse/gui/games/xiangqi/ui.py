"""Xiangqi's entry in the window. Each part is imported when first shown."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.core.message import Message
from gridhouse.games.xiangqi.fen import START, read_any_fen
from gridhouse.games.xiangqi.rules import Position
from gridhouse.gui.common.host import GameUi, SidePage, deferred
from gridhouse.gui.games.xiangqi import commands
from gridhouse.gui.games.xiangqi.painting import Scene, Style, paint_picture, shows_characters


def paint_preview(position: Position | None, painter: QPainter, area: QRectF) -> None:
    """By language alone, since loading a Chinese font for this would cost time and memory."""
    board = position.board if position else read_any_fen(START).board
    paint_picture(Scene(board, Style(shows_characters())), painter, area)


UI = GameUi(
    page=deferred(f"{__package__}.page", "XiangqiPage"),
    paint_preview=paint_preview,
    lessons=deferred(f"{__package__}.lessons", "lessons"),
    settings=deferred(f"{__package__}.settings", "settings_rows"),
    commands=commands.ALL,
    gestures=commands.GESTURES,
    first_steps=Message("Pick up a piece to see where it may go. Mate the general to win."),
    own_page=deferred(f"{__package__}.study_page", "StudyPage"),
    side_pages=(
        SidePage(
            commands.EDIT.title, "corner", deferred(f"{__package__}.editor_page", "EditorPage")
        ),
        SidePage(
            commands.PUZZLES.title, "cap", deferred(f"{__package__}.puzzle_page", "PuzzlePage")
        ),
    ),
)
