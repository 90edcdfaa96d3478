"""The library page."""

import zipfile

import pytest
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from gridhouse.gui.library import jobs
from gridhouse.library.importing import text_source
from tests.games.xiangqi.gui.test_pages import settle
from tests.gui.pages import PAGES, start
from tests.library.support import kept_games
from tests.library.test_search import GAMES


def rows(player):
    games = player.page.list.games
    return [games.texts(row)[0] for row in range(games.rowCount())]


def trigger(player, name):
    (action,) = [one for one in player.page.findChildren(QAction) if one.text() == name]
    action.trigger()


def import_text(player, text):
    player.window.show_library(sources=[text_source(text)])
    settle(player)


def test_games_are_searched_filtered_and_edited(player):
    import_text(player, GAMES)
    assert player.sees("Added 3.") and len(rows(player)) == 3
    (field,) = player.visible(QLineEdit)
    for typed, found in (
        ("tianhong", "Xu Tianhong – Li Yinchuan"),
        ("b2e2 b9c7", "吕钦 – Xu Yinchuan"),
    ):
        field.selectAll()
        QTest.keyClicks(field, typed)
        player.wait_for(lambda found=found: rows(player) == [found])
    player.press("Show all")
    year = next(one for one in player.visible(QComboBox) if one.accessibleName() == "Year")
    year.setFocus()
    assert year.count() == 4
    QTest.keyClicks(year, "2001")
    assert rows(player) == ["赵国荣 – 吕钦"]
    player.press("Details")
    QTest.keyClicks(player.visible(QLineEdit)[2], " Jr")
    player.type("Esc")
    assert rows(player) == ["赵国荣 – Jr吕钦"]


@pytest.mark.parametrize("batch", [200, 2])
def test_deleting_is_undone_until_it_is_for_good(player, home, monkeypatch, batch):
    monkeypatch.setattr(jobs, "BATCH", batch)
    import_text(player, GAMES)
    before = rows(player)
    player.page.list.selectAll()
    player.press("Delete")
    player.wait_for(lambda: not rows(player))
    player.press("Undo")
    player.wait_for(lambda: rows(player) == before)
    player.type("Del")
    trigger(player, "Deleted games")
    assert rows(player) == before[:1]
    player.press("Delete these for good")
    player.press("Delete for good")
    assert rows(player) == before[1:] and not kept_games(home, deleted=True)


def test_a_cancelled_import_keeps_what_it_has_done(player, home):
    text = "".join(f'[Red "{number}"]\n1. h2e2 *\n\n' for number in range(40_000))
    player.window.show_library(sources=[text_source(text)])
    player.wait_for(lambda: player.sees("Importing: "))
    player.press("Cancel")
    assert 0 < len(kept_games(home)) == player.page.list.games.rowCount() < 40_000


def test_a_game_with_a_bad_move_is_left_out_but_can_be_opened(player):
    import_text(player, f'[Red "Cy"]\n1. h2e2 h9g7 2. a0a5 *\n{GAMES}')
    assert len(rows(player)) == 3 and player.sees("game 1: move 2, a0a5")
    player.press("Open the readable part")
    assert player.page.tree_cursor.record.moves() == ["h2e2", "h9g7"] and player.sees("a0a5")


def test_a_played_game_is_replayed_shared_reviewed_and_retried(player, tmp_path):
    PAGES["replay"](player)
    player.type("End", "Left")
    assert player.sees("Move 6 of 7")
    player.type("Esc")
    assert player.page.list.games.texts(0)[:2] == ("Player 1 – Player 2", "X won")
    trigger(player, "Copy the moves")
    assert QGuiApplication.clipboard().text() == "b2 a2 a1 c3 c1 b1 a3"
    player.window.file_actions.save = lambda kinds, write: write(tmp_path / "all.zip", kinds[0])
    trigger(player, "Export the whole library…")
    player.wait_for(lambda: player.sees("Saved as all.zip"))
    assert "tictactoe/1.gridhouse" in zipfile.ZipFile(tmp_path / "all.zip").namelist()
    player.press("Review")
    player.wait_for(lambda: player.sees("turning point"))
    player.type("Ctrl+L")
    player.press("Retry")
    assert (player.session.moves, player.session.ending) == ((), None)


@pytest.mark.parametrize("game", ["sudoku", "lianliankan"])
def test_a_puzzle_that_was_given_up_is_tried_again_as_an_assisted_game(player, game):
    start(game, player)
    setup = player.session.saved.record.setup
    player.session.give_up()
    player.type("Ctrl+L")
    assert player.page.list.games.texts(0)[:2] == ("You", "Not solved")
    player.press("Replay")
    player.page.grab()
    player.type("Esc")
    player.press("Retry")
    assert (player.session.saved.record.setup, player.session.saved.hints) == (setup, 1)
