"""Sudoku's entry in the window. Each part is imported when first shown, to keep start-up short."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.core.message import Message
from gridhouse.games.sudoku.rules import Position
from gridhouse.gui.common.host import GameUi, SidePage, deferred
from gridhouse.gui.games.sudoku import commands
from gridhouse.gui.games.sudoku.painting import paint_picture
from gridhouse.gui.games.sudoku.scene import EXAMPLE, Scene, as_given


def paint_preview(position: Position | None, painter: QPainter, area: QRectF) -> None:
    if position is None:
        scene = Scene(as_given(EXAMPLE), digit=5)
    else:
        scene = Scene(Position(position.givens, position.digits))  # notes would be too small
    paint_picture(scene, painter, area)


UI = GameUi(
    page=deferred(f"{__package__}.page", "SudokuPage"),
    paint_preview=paint_preview,
    lessons=deferred(f"{__package__}.lessons", "lessons"),
    settings=deferred(f"{__package__}.settings", "settings_rows"),
    commands=commands.ALL,
    gestures=commands.GESTURES,
    first_steps=Message(
        "Choose an empty cell, then its digit. If you are stuck, Hint teaches the next step."
    ),
    own_page=deferred(f"{__package__}.own_page", "OwnPage"),
    side_pages=(
        SidePage(commands.LEARN.title, "cap", deferred(f"{__package__}.learn_page", "learn_page")),
        SidePage(
            commands.PRINT.title, "printer", deferred(f"{__package__}.print_page", "print_page")
        ),
    ),
)
