import gc
import os
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFontDatabase, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu

from gridhouse.gui import worker
from gridhouse.gui.app.application import GarbageCollector
from gridhouse.gui.app.puzzle_provider import PuzzleProvider
from gridhouse.gui.app.window import Window
from gridhouse.gui.audio.playback import Sounds
from gridhouse.gui.pages.game_page import GamePage
from gridhouse.i18n.language import set_language

WORKER_WITHOUT_QT = """import sys; sys.modules["PySide6"] = None
from gridhouse.workers.__main__ import main; main()"""
"""A job that imports Qt fails in this worker. In the real one it would only be slow to start."""


class Player:
    """Uses a real window as a person does: by its buttons, menus, keys and what it shows."""

    def __init__(self, qtbot, home):
        self.qtbot = qtbot
        self.window = Window(home)
        self.window.resize(1000, 720)  # whatever the size of the screen
        self.window.go_home()
        self.window.show()
        self.window.activateWindow()
        qtbot.waitUntil(self.window.isActiveWindow)

    @property
    def page(self):
        return self.window.pages.current

    @property
    def session(self):
        return self.window.controller.session

    def visible(self, kind):
        QApplication.processEvents()
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def sees(self, text):
        return any(text in label.text() for label in self.visible(QLabel))

    def wait_for(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def wait_for_game(self):
        self.wait_for(lambda: isinstance(self.page, GamePage))

    def press(self, name, index=0):
        buttons = self.visible(QAbstractButton)
        named = [one for one in buttons if name in (one.text().strip(), one.accessibleName())]
        assert named[index].isEnabled()
        QTest.mouseClick(named[index], Qt.MouseButton.LeftButton)

    def choose(self, name):
        menus = [action.menu() for action in self.window.menuBar().actions() if action.isVisible()]
        listed = [one for menu in menus for one in menu.actions()]
        submenus = [one for one in self.page.findChildren(QMenu) if one.menuAction() in listed]
        listed += [one for menu in submenus for one in menu.actions()]
        (action,) = [one for one in listed if one.text() == name]
        assert action.isEnabled()
        action.trigger()

    def type(self, *keys):
        for key in keys:
            QApplication.processEvents()
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())


@pytest.fixture(scope="session", autouse=True)
def font_collections(qapp):
    """Windows keeps its Chinese fonts in collections, which the offscreen platform passes over."""
    if folder := os.environ.get("QT_QPA_FONTDIR"):
        for path in Path(folder).glob("*.ttc"):
            QFontDatabase.addApplicationFont(str(path))


@pytest.fixture
def played_sounds(monkeypatch):
    sounds = []
    monkeypatch.setattr(Sounds, "play", lambda _, name: sounds.append(name))
    monkeypatch.setattr(Sounds, "_send", lambda *_: None)
    return sounds


@pytest.fixture
def refills():
    """Let the window generate puzzles ahead of time, which takes a second of CPU time."""


@pytest.fixture
def launch(qtbot, home, played_sounds, request, monkeypatch):
    if "refills" not in request.fixturenames:
        monkeypatch.setattr(PuzzleProvider, "refill", lambda *_: None)
    monkeypatch.setattr(worker, "WORKER_COMMAND", (sys.executable, "-P", "-c", WORKER_WITHOUT_QT))
    players, collector = [], GarbageCollector(QApplication.instance())

    def launch(folder=home):
        players.append(Player(qtbot, folder))
        return players[-1]

    yield launch
    for player in players:
        player.window.close()
        player.window.deleteLater()
    set_language("en")
    collector.deleteLater()
    players.clear()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()


@pytest.fixture
def player(launch):
    return launch()
