import pytest

from gridhouse.core.launch_request import LaunchRequest
from gridhouse.games.gomoku.rules.board import point_name
from gridhouse.gui.match import computer_players
from gridhouse.gui.widgets.controls import Dropdown, Switch
from tests.gui.match.test_page import click


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(computer_players, "PAUSE_MILLISECONDS", 0)


def test_two_people_are_guided_through_soosyrv_and_a_foul_loses(player):
    player.window.show_options("gomoku")
    player.press("Two people")
    assert not player.visible(Switch)
    player.press("Renju")
    (openings,) = player.visible(Dropdown)
    openings.setCurrentIndex(openings.findText("Soosyrv-8"))
    openings.activated.emit(openings.currentIndex())
    player.visible(Switch)[0].click()
    player.press("Start")
    assert player.sees("Place the first stone in the centre.")
    click(player, "a1")
    assert player.sees("must lie in the centre")
    click(player, "h8 h9 j10 a1")
    assert player.sees("First choose a colour")
    player.press("Take Black")
    click(player, "a1")
    player.press("2")
    assert player.sees("Fifth stones for Black to offer: 2.")
    player.press("Take Black")
    click(player, "i8 k9")
    assert player.sees("Choose which of the numbered stones")
    click(player, "i8")
    assert player.sees("The opening is over. You play White.")
    click(player, "a3 j9 a5")
    assert not player.page.board.scene.forbidden
    click(player, "j8")
    assert player.sees("Player 1 wins") and player.sees("Black loses by a foul")
    _, tree = player.window.library.load(player.window.library.played(player.session.snapshot()))
    assert (tree.tags["Result"], " ".join(tree.moves())) == ("0-1", "h8 h9 j10 a1 i8 a3 j9 a5 j8")
    assert tree.root.comment == "soosyrv8: h8 h9 j10 black a1 2 black i8 k9 i8"


def test_the_computer_opens_and_a_swap_can_be_taken_back(player):
    request = LaunchRequest("gomoku", new=True, level="novice", variant="standard+swap2", side=1)
    player.window.start(request)
    player.wait_for(lambda: player.sees("Choose your colour"))
    opened = list(map(point_name, player.session.state.stones))
    player.press("Take Black")
    player.wait_for(lambda: player.sees("You play Black."))
    assert len(player.session.state.stones) == 4
    player.press("Take back")
    assert list(player.session.moves) == opened and player.sees("Choose your colour")
