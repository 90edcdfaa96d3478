"""Random clicks, keys and menu commands must never raise, whatever state they meet."""

import os
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gridhouse import catalog
from gridhouse.core.request import Request
from gridhouse.gui.common.game_page import GamePage
from gridhouse.gui.games.sudoku import print_page
from gridhouse.gui.match import engines
from gridhouse.gui.shell import documents, settings
from gridhouse.net.discovery import Browser

STEPS = int(os.environ.get("GRIDHOUSE_MONKEY_STEPS", "400"))
KEYS = (
    *"1234567890HHHRSEFNDCUPKIBTWVL.,",
    "Space",
    "Return",
    "Esc",
    "Tab",
    "Up",
    "Left",
    "Shift+Down",
    "Del",
)
LEAVING = ("Quit", "退出", "Full screen", "全屏")


class Cancelled:
    getOpenFileName = staticmethod(lambda *_: ("", ""))


@pytest.mark.parametrize("game", catalog.GAME_IDS)
def test_monkey(player, monkeypatch, game):
    for module in (documents, settings, engines):
        monkeypatch.setattr(module, "QFileDialog", Cancelled)
    monkeypatch.setattr(Browser, "hosts", lambda _: [])  # or it might enter another test's room
    monkeypatch.setattr(documents.Documents, "save", lambda *_: None)
    monkeypatch.setattr(print_page.QPrintDialog, "exec", lambda _: 0)
    random, window = Random(1), player.window
    for step in range(STEPS):
        if step % 50 == 0 and not isinstance(player.page, GamePage):
            window.start(Request(game))
            player.wait_for_game()
        roll = random.random()
        if roll < 0.5:
            player.type(random.choice(KEYS))
        elif roll < 0.92:
            point = QPoint(random.randrange(window.width()), random.randrange(40, window.height()))
            button = random.choice([Qt.MouseButton.LeftButton] * 5 + [Qt.MouseButton.RightButton])
            QTest.mouseClick(window.windowHandle(), button, pos=point)
        elif roll < 0.93:
            window.resize(random.randrange(800, 1700), random.randrange(600, 1100))
        else:
            menus = [one.menu() for one in window.menuBar().actions() if one.isVisible()]
            action = random.choice(random.choice(menus + menus[1:2] * 4).actions())
            if action.text() not in LEAVING:
                action.trigger()
        QTest.qWait(1)
        assert QApplication.activeModalWidget() is None
    assert not list(window.store.folder.rglob("*.damaged"))
