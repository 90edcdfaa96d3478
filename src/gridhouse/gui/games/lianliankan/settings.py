"""Lianliankan's part of the settings page."""

from PySide6.QtWidgets import QWidget

from gridhouse.games.lianliankan.preferences import LianliankanPreferences
from gridhouse.gui.common.controls import Switch, setting
from gridhouse.storage.settings import Settings
from gridhouse.text.language import tr


def settings_rows(settings: Settings) -> list[QWidget]:
    current = settings.section("lianliankan", LianliankanPreferences)
    mark = Switch(current.mark_equals, lambda on: settings.change("lianliankan", mark_equals=on))
    return [setting(tr("Mark all tiles equal to the selected one"), mark)]
