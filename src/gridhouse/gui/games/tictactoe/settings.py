"""Tic-tac-toe's part of the settings page."""

from PySide6.QtWidgets import QWidget

from gridhouse.games.tictactoe.preferences import TicTacToePreferences
from gridhouse.gui.common.controls import preference, setting
from gridhouse.storage.settings import Settings
from gridhouse.text.language import tr


def settings_rows(settings: Settings) -> list[QWidget]:
    switch = preference(settings, "tictactoe", TicTacToePreferences, "coach")
    return [setting(tr("Coach"), switch, tr("Shows what each square leads to. It counts as help."))]
