"""Four in a Row's entry in the window. The page is imported when first shown."""

from functools import partial, reduce

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gridhouse.core.message import Message
from gridhouse.games.fourinarow.rules import RULES, Position
from gridhouse.gui.common.host import GameUi, Lesson, deferred
from gridhouse.gui.games.fourinarow.painting import paint_picture
from gridhouse.gui.match.commands import PLACING

_EXAMPLE = reduce(RULES.apply, "deefffcggg", Position())


def paint_preview(position: Position | None, painter: QPainter, area: QRectF) -> None:
    paint_picture(position if position and position.discs else _EXAMPLE, painter, area)


def lessons() -> list[Lesson]:
    text = Message("Take turns to drop a disc. Four in a row win: across, down or diagonally.")
    return [Lesson(Message("The goal"), text, partial(paint_picture, _EXAMPLE))]


UI = GameUi(
    page=deferred(f"{__package__}.page", "FourInARowPage"),
    paint_preview=paint_preview,
    lessons=lessons,
    gestures=PLACING,
    first_steps=Message("Choose a column. Four in a row win."),
)
