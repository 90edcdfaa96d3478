"""The `GameUi` of Gomoku. Each page is imported when it is first shown."""

from datetime import date

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gridhouse.core.message import Message
from gridhouse.games.gomoku.gui import commands
from gridhouse.games.gomoku.gui.painting import Scene, example, paint_picture
from gridhouse.games.gomoku.rules.position import Position
from gridhouse.gui.pages.game_page import GamePage
from gridhouse.gui.pages.game_ui import ExtraPage, GameUi, RulesSection
from gridhouse.gui.pages.navigator import Navigator, StudyRequest
from gridhouse.gui.pages.session_controller import SessionController
from gridhouse.storage.settings import Settings


def paint_preview(position: Position | None, painter: QPainter, area: QRectF) -> None:
    if position is None:
        position = example("e5 e4 d4 f6 d5 f5 f4 d6 e6 c4 g3 e7")
    paint_picture(Scene(position), painter, area)


def _page(navigator: Navigator, controller: SessionController[Position]) -> GamePage[Position]:
    from gridhouse.games.gomoku.gui.page import GomokuPage

    return GomokuPage(navigator, controller)


def _lessons() -> list[RulesSection]:
    from gridhouse.games.gomoku.gui.lessons import lessons

    return lessons()


def _settings(settings: Settings) -> list[QWidget]:
    from gridhouse.games.gomoku.gui.settings import settings_rows

    return settings_rows(settings)


def _options_form(settings: Settings) -> QWidget:
    from gridhouse.games.gomoku.gui.options import OptionsForm

    return OptionsForm(settings)


def _study_page(navigator: Navigator, request: StudyRequest) -> QWidget:
    from gridhouse.games.gomoku.gui.study import STUDY_UI
    from gridhouse.gui.study.page import StudyPage

    return StudyPage(STUDY_UI, navigator, request)


def _editor_page(navigator: Navigator) -> QWidget:
    from gridhouse.games.gomoku.gui.editor_page import GomokuEditor

    return GomokuEditor(navigator)


def _puzzle_menu(navigator: Navigator) -> QWidget:
    from gridhouse.games.gomoku.gui.study import STUDY_UI
    from gridhouse.gui.study.puzzle_menu import puzzle_menu

    return puzzle_menu(STUDY_UI, navigator)


def _daily_page(navigator: Navigator, day: date, level: str, again: bool) -> QWidget:
    from gridhouse.games.gomoku.gui.study import STUDY_UI
    from gridhouse.gui.study.daily_page import DailyPage

    return DailyPage(navigator, STUDY_UI, day, level, again=again)


UI = GameUi(
    page=_page,
    paint_preview=paint_preview,
    rules_sections=_lessons,
    settings=_settings,
    options_form=_options_form,
    commands=commands.ALL,
    gestures=commands.GESTURES,
    study_page=_study_page,
    has_review=True,
    daily_page=_daily_page,
    extra_pages=(
        ExtraPage(Message("Set up"), _editor_page),
        ExtraPage(Message("Puzzles"), _puzzle_menu),
    ),
)
