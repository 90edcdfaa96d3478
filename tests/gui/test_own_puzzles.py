import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QListWidget

from tests.games.sudoku.oracle import CLASHING, EASY, HARD, SEVERAL, UNSOLVABLE


def givens(player):
    player.wait_for_game()
    return player.session.history.record.setup["givens"]


def drop(player, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    plain = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    player.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *plain))


def test_typing(player):
    player.press("Own puzzle")
    player.type("9", "Backspace", *EASY.replace(".", "0"))
    player.wait_for(lambda: player.sees("exactly one solution"))
    player.type("Return")
    assert givens(player) == EASY


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HARD, "Hard"),
        (CLASHING, "Line 1: two 5s in row 3."),
        (UNSOLVABLE, "no solution"),
        ("\n" + SEVERAL, "Line 2: several solutions."),
        (EASY[:80], "80 cells"),
        ("", "no puzzle"),
    ],
)
def test_pasting(player, text, said):
    QApplication.clipboard().setText(text)
    player.type("Ctrl+V")
    player.wait_for(lambda: player.sees(said))
    assert player.page._play.isEnabled() == (text == HARD)


def test_a_dropped_file_of_one_puzzle_starts_it(player, tmp_path):
    (tmp_path / "one.ss").write_text(HARD, "utf-16")
    drop(player, tmp_path / "one.ss")
    assert givens(player) == HARD


def test_choosing_from_a_long_file(player, tmp_path):
    (tmp_path / "many").write_text("\n".join([EASY[1:], *[EASY] * 205, HARD]))
    drop(player, tmp_path / "many")
    player.wait_for(lambda: player.visible(QListWidget))
    (shelf,) = player.visible(QListWidget)
    assert (shelf.currentRow(), "cannot be played" in shelf.item(0).text()) == (1, True)
    player.type("End")
    player.wait_for(lambda: shelf.count() == 207)
    player.type("End")
    player.press("Play this puzzle")
    assert givens(player) == HARD


def test_every_sample_can_be_played(player):
    player.press("Own puzzle")
    player.press("Samples")
    player.wait_for(lambda: player.visible(QListWidget))
    levels = [finding.level for finding in player.visible(QListWidget)[0].findings]
    assert levels == ["easy"] * 10 + ["medium"] * 10 + ["hard"] * 10
