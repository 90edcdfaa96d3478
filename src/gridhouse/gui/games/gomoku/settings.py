"""Gomoku's part of the settings page."""

from PySide6.QtWidgets import QWidget

from gridhouse.games.gomoku.preferences import GomokuPreferences
from gridhouse.gui.common.controls import preference, setting
from gridhouse.gui.games.gomoku.commands import NUMBERS, WARNINGS
from gridhouse.gui.match.engines import EngineSettings
from gridhouse.storage.settings import Settings
from gridhouse.text.language import say, tr


def settings_rows(settings: Settings) -> list[QWidget]:
    def switch(field: str) -> QWidget:
        return preference(settings, "gomoku", GomokuPreferences, field)

    detail = tr("Any Gomocup engine. Once added, it is offered beside the levels of a new game.")
    return [
        setting(say(NUMBERS.title), switch("move_numbers")),
        setting(tr("Confirm a move with a second click"), switch("confirm")),
        setting(say(WARNINGS.title), switch("warnings"), tr("A warning counts as help.")),
        EngineSettings(settings, "gomoku", detail),
    ]
