"""Each game from the first launch to a win, by mouse alone and by keyboard alone.

The suite takes the languages and themes in turn. GRIDHOUSE_EVERY_LOOK=1 plays each game in all
of them, and QT_SCALE_FACTOR=2 does so at 200%.
"""

import os
from itertools import cycle, product

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame

from gridhouse import catalog
from gridhouse.core.engine import MoveRequest
from gridhouse.games.lianliankan.solver import solve as find_line
from gridhouse.games.sudoku.setups import solution_of
from gridhouse.games.xiangqi.gui.board import BoardView as XiangqiBoard
from gridhouse.games.xiangqi.rules.board import read_move
from gridhouse.gui.app import game_starter
from gridhouse.gui.match import computer_players
from gridhouse.gui.theme import THEMES
from gridhouse.i18n.language import LANGUAGES, tr, translate
from tests.gui.inspection import clipped_widgets, is_in_view, unnamed_controls, untranslated_texts
from tests.support import COMPILED


class Mouse:
    def __init__(self, player):
        self.player = player

    def click(self, widget, point):
        window = self.player.window
        QApplication.processEvents()
        QTest.mouseClick(
            window.windowHandle(), Qt.MouseButton.LeftButton, pos=widget.mapTo(window, point)
        )

    def press(self, button):
        for _ in range(20):
            if is_in_view(button):
                return self.click(button, button.rect().center())
            self.scroll()
        raise AssertionError("the wheel does not bring it into view")

    def scroll(self):
        window = self.player.window
        QTest.wheelEvent(window.windowHandle(), window.rect().center(), QPoint(0, -120))

    def touch(self, cell):
        board = self.player.page.board
        is_upside_down = isinstance(board, XiangqiBoard)
        centre = board.centre_of(cell) if is_upside_down else board.grid.rect(cell).center()
        self.click(board, centre.toPoint())

    def write(self, cell, digit):
        self.touch(cell)
        self.press(self.player.page.pad.keys[digit - 1])


class Keyboard:
    def __init__(self, player):
        self.player = player
        self.type = player.type

    def press(self, button):
        for _ in range(80):
            if button.hasFocus():
                assert is_in_view(button)
                return self.type("Return")
            self.type("Tab")
        raise AssertionError("Tab does not reach it")

    def walk_to(self, cell):
        board = self.player.page.board
        width, ahead = board.grid.columns, ("Down", "Up")[isinstance(board, XiangqiBoard)]
        (row, column), (goal_row, goal_column) = divmod(board.current, width), divmod(cell, width)
        behind = "Up" if ahead == "Down" else "Down"
        self.type(*[ahead] * (goal_row - row), *[behind] * (row - goal_row))
        self.type(*["Right"] * (goal_column - column), *["Left"] * (column - goal_column))

    def touch(self, cell):
        self.walk_to(cell)
        self.type("Space")

    def write(self, cell, digit):
        self.walk_to(cell)
        self.type(str(digit))


def button(player, name, within=None):
    buttons = (within or player.page).findChildren(QAbstractButton)
    return next(one for one in buttons if one.isVisible() and one.accessibleName() == name)


def win_sudoku(player, hand):
    givens = player.session.state.givens
    for cell, digit in enumerate(solution_of(player.session.state.puzzle)):
        if not givens[cell]:
            hand.write(cell, digit)


def win_lianliankan(player, hand):
    for pair in find_line(player.session.state.board, 20).line:
        for cell in pair:
            hand.touch(cell)


def cells_of(move, board):
    if isinstance(board, XiangqiBoard):
        return read_move(move)
    rows, columns = board.grid.rows, board.grid.columns
    return [(rows - int(move[1:])) * columns + ord(move[0]) - ord("a")]


def win_match(player, hand):
    """The analyst chooses, unseen, and the hand plays. A draw is followed by a rematch."""
    for _ in range(300):
        player.wait_for(lambda: player.session.ending or player.session.player_to_move.is_person)
        match = player.session
        if match.won:
            return
        if match.ending:
            hand.press(button(player, tr("Rematch")))
            continue
        played = len(match.moves)
        move = match.game.assess(MoveRequest(match.history.record.setup, match.moves, 0.03)).move
        for cell in cells_of(move, player.page.board):
            hand.touch(cell)
        player.wait_for(lambda match=match, played=played: len(match.moves) > played)


WINS = {"sudoku": win_sudoku, "lianliankan": win_lianliankan}
PLAYS = list(product(catalog.GAME_IDS, (Mouse, Keyboard)))
LOOKS = list(product(THEMES, LANGUAGES))
if os.environ.get("GRIDHOUSE_EVERY_LOOK"):
    CASES = [(*play, *look) for play, look in product(PLAYS, LOOKS)]
else:
    CASES = [(*play, *look) for play, look in zip(PLAYS, cycle(LOOKS[:-1]))]


@pytest.mark.parametrize(("game_id", "kind", "theme", "language"), CASES)
def test_first_win(player, monkeypatch, game_id, kind, theme, language):
    if game_id in ("gomoku", "xiangqi") and not COMPILED:
        pytest.skip("uncompiled, the analyst cannot outplay the computer in time")
    monkeypatch.setattr(computer_players, "PAUSE_MILLISECONDS", 0)
    monkeypatch.setattr(game_starter, "random_seed", lambda: 1)
    window, hand, title = player.window, kind(player), catalog.game(game_id).title
    window.resize(800, 600)
    window.change_general(theme=theme, language=language)
    (card,) = [one for one in player.visible(QFrame) if one.accessibleName() == translate(title)]
    buttons = card.findChildren(QAbstractButton)
    hand.press(next(one for one in buttons if one.property("role") == "primary"))
    player.wait_for_game()
    assert button(player, tr("How to play"))
    WINS.get(game_id, win_match)(player, hand)
    player.wait_for(lambda: player.sees(tr("Solved!")) or player.sees(tr("You win!")))
    assert window.store.results.of(game_id)[-1].won
    assert (unnamed_controls(player), clipped_widgets(player)) == ([], [])
    assert language == "en" or untranslated_texts(player) == []
    finished = player.session
    hand.press(button(player, tr("Rematch") if game_id not in WINS else tr("Play another")))
    player.wait_for(lambda: player.session is not finished)
    assert not any(one.text() == tr("How to play") for one in player.visible(QAbstractButton))
