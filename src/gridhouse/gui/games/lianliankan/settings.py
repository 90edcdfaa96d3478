"""Lianliankan's part of the settings page."""

from PySide6.QtWidgets import QWidget

from gridhouse.games.lianliankan.preferences import LianliankanPreferences
from gridhouse.gui.common.controls import preference, setting
from gridhouse.storage.settings import Settings
from gridhouse.text.language import tr


def settings_rows(settings: Settings) -> list[QWidget]:
    mark = preference(settings, "lianliankan", LianliankanPreferences, "mark_equals")
    return [setting(tr("Mark all tiles equal to the selected one"), mark)]
