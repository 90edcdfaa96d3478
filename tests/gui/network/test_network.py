"""Real windows, with a real server between them, on loopback."""

import re
import ssl
import subprocess
import sys
from urllib.request import urlopen

import pytest
from PySide6.QtCore import QProcess
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QPlainTextEdit

from gridhouse import catalog
from gridhouse.catalog import ui_of
from gridhouse.games.lianliankan.solver import solve as find_line
from gridhouse.games.sudoku.setups import solution_of
from gridhouse.gui.match import commands as match_commands
from gridhouse.gui.network import manager
from gridhouse.gui.network.home_card import rejoin_after_crash
from gridhouse.gui.network.preferences import NetworkPreferences
from gridhouse.gui.network.racers import Podium
from gridhouse.gui.widgets.commands import HINT
from gridhouse.net.invitation import Address
from gridhouse.net.protocol.room_state import Terms
from tests.games.xiangqi.gui.test_pages import click as move_pieces
from tests.gui.match.test_page import click, field
from tests.net.raw import Venue
from tests.net.support import scanned, take_loopback_for_remote


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    monkeypatch.setattr(manager, "DEFAULT_PORT", 0)


def offers(player, name):
    return any(one.text().strip() == name for one in player.visible(QAbstractButton))


def host(player, *choices):
    player.press("Host")
    field(player, "Your name").textEdited.emit("<i>Ann")
    for name in (*choices, "Open the room"):
        if lists := [one for one in player.visible(QComboBox) if one.findText(name) >= 0]:
            lists[0].activated.emit(lists[0].findText(name))
        else:
            player.press(name)
    player.wait_for(lambda: player.sees("Waiting for players"))
    player.press("Copy")


def join(player, button="Join"):
    player.press("Join")
    field(player, "Invitation, or address").setText(QGuiApplication.clipboard().text())
    player.press(button, -1)


def get_ready(*players):
    for player in players:
        player.wait_for(lambda player=player: offers(player, "I'm ready"))
        player.press("I'm ready")


@pytest.fixture
def meet(launch, tmp_path):
    def meet(*choices):
        ann, bo = launch(tmp_path / "ann"), launch(tmp_path / "bo")
        host(ann, *choices)
        join(bo)
        if {"Sudoku", "Lianliankan"} & set(choices):
            get_ready(bo, ann)
        for player in (ann, bo):
            player.wait_for_game()
        return ann, bo

    return meet


def take_turns(players, moves, make=click):
    for move in moves.split():
        player_to_move = next(one for one in players if one.session.player_to_move.is_person)
        count = len(player_to_move.session.moves) + 1
        make(player_to_move, move)
        for player in players:
            player.wait_for(lambda player=player, count=count: len(player.session.moves) == count)


def results(player, game):
    player.wait_for(lambda: player.window.store.results.of(game))
    return [(one.level, one.won) for one in player.window.store.results.of(game)]


def test_an_open_room_is_found_and_played_with_offers_chat_and_a_rematch(launch, tmp_path):
    ann, bo, cy = (launch(tmp_path / name) for name in ("ann", "bo", "cy"))
    host(ann, "Tic-tac-toe")
    bo.press("Join")

    def join_from_the_list():
        """In one step, since other tests that host can renew the list at any moment."""
        names = [one for one in bo.visible(QLabel) if one.text() == "<i>Ann · Tic-tac-toe"]
        if names:
            names[0].parent().findChild(QAbstractButton).click()
        return names

    bo.wait_for(join_from_the_list)
    for player in (ann, bo):
        player.wait_for_game()
    join(cy, "Watch")
    cy.wait_for_game()
    click(bo, "c3")
    take_turns((ann, bo, cy), "a1 c1")
    bo.press("Take back")
    ann.wait_for(lambda: ann.sees("asks to take back"))
    ann.press("Accept")
    for player in (ann, bo, cy):
        player.wait_for(lambda player=player: player.session.moves == ("a1",))
    assert not any(one.isEnabled() for one in bo.visible(QAbstractButton) if one.text() == "Hint")
    bo.press("Chat")
    QTest.keyClicks(field(bo, "Say something"), "<b>hi\r")
    ann.wait_for(lambda: ann.sees("Player: <b>hi"))
    assert bo.visible(QPlainTextEdit)[0].toPlainText() == "Player: <b>hi"
    take_turns((ann, bo, cy), "b1 a2 b2 a3")
    cy.wait_for(lambda: cy.sees("<i>Ann wins"))
    assert (results(ann, "tictactoe"), results(bo, "tictactoe")) == (
        [("network", True)],
        [("network", False)],
    )
    ann.wait_for(lambda: ann.sees("You win!"))
    ann.press("Rematch")
    bo.wait_for(lambda: offers(bo, "Accept"))
    bo.press("Accept")
    bo.wait_for(lambda: not bo.session.moves and bo.session.player_to_move.is_person)
    assert bo.session.score == ((0, 1), 0)


def test_a_room_is_found_by_its_code_and_lasts_through_other_games(launch, tmp_path):
    ann, bo, cy = (launch(tmp_path / name) for name in ("ann", "bo", "cy"))
    host(ann, "Tic-tac-toe", "Open to the local network")  # which switches that off
    bo.press("Join")
    field(bo, "Room code").setText(ann.window.network.session.snapshot.room.code.lower())
    bo.press("Join", -1)
    for player in (ann, bo):
        player.wait_for_game()
    cy.window.store.settings.change("network", name="Cy")
    join(cy)
    cy.wait_for(lambda: cy.sees("in line to play"))
    ann.wait_for(lambda: ann.sees("Cy is here."))
    assert not offers(ann, "Play something else")
    take_turns((ann, bo), "a1 b1 a2 b2 a3")
    cy.press("Chat")
    for _ in range(2):
        cy.press("Good game!")
    chat = next(one for one in bo.visible(QAbstractButton) if one.text() == "Chat")
    bo.wait_for(lambda: chat.accessibleDescription() == "unread: 2")
    bo.press("Chat")
    assert chat.accessibleDescription() == "" and not offers(bo, "Play something else")
    for name in ("Play something else", "Lianliankan", "Start"):
        ann.press(name)
    ann.wait_for(lambda: ann.sees("when everyone is ready"))
    ann.visible(QComboBox)[-1].activated.emit(2)
    cy.wait_for(lambda: cy.sees("An easier board"))
    get_ready(ann, bo, cy)
    for player in (ann, bo, cy):
        player.wait_for_game()
    assert cy.session.state.board.count == 48 < bo.session.state.board.count
    clear_tiles(cy)
    for player in (ann, bo):
        player.wait_for(lambda player=player: player.sees("1. Cy"))
        for _ in range(2):
            player.press("Give up")
    bo.wait_for(lambda: bo.sees("Score: <i>Ann 1 · Cy 1 · Player 0"))
    assert "Cy: Good game!" in bo.visible(QPlainTextEdit)[0].toPlainText()
    ann.wait_for(lambda: ann.visible(Podium))
    ann.press("Remove", -1)
    ann.press("Remove for good")
    cy.wait_for(lambda: cy.sees("has removed you"))


def test_guests_are_served_only_once_asked_for_and_again_after_a_crash(launch, tmp_path):
    ann = launch(tmp_path / "ann")
    ann.window.store.settings.change("guests", port=0)
    host(ann, "Tic-tac-toe")

    def link():
        room = ann.window.network.session.snapshot.room
        return room and room.link

    assert link() == ""
    ann.press("Guests on phones")
    ann.wait_for(link)
    first = scanned(ann.window.grab().toImage())
    assert first == link() and urlopen(first).status == 200
    code = ann.window.network.session.snapshot.room.code
    ann.window.close()
    ann = launch(tmp_path / "ann")
    ann.window.store.settings.change("network", visiting=code)  # as a killed window leaves it
    rejoin_after_crash(ann.window)
    ann.wait_for(lambda: link() == first)
    ann.press("Guests on phones")
    ann.wait_for(lambda: link() == "")
    with pytest.raises(OSError, match="refused"):
        urlopen(first)


def test_gomoku_outlives_the_closing_of_either_window(meet, launch, tmp_path):
    ann, bo = meet("Gomoku", "Renju", "10+5")
    take_turns((ann, bo), "h8 a1 h9 a2")
    code = ann.window.store.settings.section("network", NetworkPreferences).visiting
    for name in ("bo", "ann"):
        (bo if name == "bo" else ann).window.close()
        other = ann if name == "bo" else bo
        other.wait_for(lambda other=other: other.sees("is away") or other.sees("Reconnecting"))
        again = launch(tmp_path / name)
        if name == "bo":
            again.press("Return")
        else:  # as a window that was killed leaves it
            again.window.store.settings.change("network", visiting=code)
            rejoin_after_crash(again.window)
        again.wait_for_game()
        assert again.session.moves == ("h8", "a1", "h9", "a2")
        ann, bo = (ann, again) if name == "bo" else (again, bo)
    take_turns((ann, bo), "h10 a3 h11 a4 h12")
    bo.wait_for(lambda: bo.sees("<i>Ann wins"))
    assert 500 < bo.session.clock_of(0) <= 625


def test_xiangqi_is_played_to_mate_from_the_side_that_the_host_chose(meet):
    ann, bo = meet("Xiangqi", "Black")
    assert ann.page.board.flipped and not bo.page.board.flipped
    take_turns((ann, bo), "b2e2 a9a8 e2e6 a8a7 h2h4 a7a8 h4e4", move_pieces)
    ann.wait_for(lambda: ann.sees("Checkmate"))
    assert results(bo, "xiangqi") == [("network", True)]


def solve_sudoku(player):
    state = player.session.state
    for cell, digit in enumerate(solution_of(state.puzzle)):
        if not state.digits[cell]:
            player.page.board.select(cell)
            QTest.keyClicks(player.page.board, str(digit))


def clear_tiles(player):
    for pair in find_line(player.session.state.board, 20).line:
        for cell in pair:
            player.page.board.pressed.emit(cell)


@pytest.mark.parametrize(
    ("title", "solve"), [("Sudoku", solve_sudoku), ("Lianliankan", clear_tiles)]
)
def test_a_race_is_ranked(meet, title, solve):
    ann, bo = meet(title)
    assert ann.session.state == bo.session.state
    solve(bo)
    ann.wait_for(lambda: ann.sees("1. Player"))
    solve(ann)
    bo.wait_for(lambda: bo.visible(Podium) and offers(bo, "Rematch"))
    assert re.fullmatch(
        r"1. Player \(you\) \S+ 2. <i>Ann \S+", bo.visible(Podium)[0].accessibleName()
    )
    assert bo.sees("You win!") and not ann.sees("You win!")
    ann.wait_for(lambda: ann.sees("placed 2 of 2") and ann.sees("Player wins"))
    game = title.lower()
    assert (results(ann, game), results(bo, game)) == ([("network", False)], [("network", True)])


@pytest.mark.parametrize("game", catalog.GAME_IDS)
def test_no_help_is_on_offer_in_a_room(meet, game):
    ann, _ = meet(str(catalog.game(game).title))
    listed = (HINT, *match_commands.ALL, *ui_of(game).commands)
    gives_help = {str(command.title) for command in listed if command.gives_help}
    ann.type("Right", "Left")
    assert [
        one.text()
        for one in filter(None, ann.page.menu_actions)
        if one.text() in gives_help and one.isEnabled()
    ] == []


def test_the_host_starts_a_race_early_and_a_racer_gives_up(launch, tmp_path):
    ann, bo = launch(tmp_path / "ann"), launch(tmp_path / "bo")
    host(ann)
    join(bo)
    ann.wait_for(lambda: offers(ann, "Start now"))
    assert not offers(bo, "Start now")
    ann.press("Start now")
    for player in (ann, bo):
        player.wait_for_game()
    ann.choose("Fill in all notes")
    ann.press("Undo")
    for _ in range(2):
        bo.press("Give up")
    ann.wait_for(lambda: ann.sees("gave up"))
    bo.wait_for(lambda: bo.sees("goes on without you"))
    assert bo.page.board.scene.solution is None
    for _ in range(2):
        ann.press("Give up")
    for player in (ann, bo):
        player.wait_for(lambda player=player: player.sees("Nobody solved"))
        assert results(player, "sudoku") == [("network", False)]


def test_a_wrong_code_is_named_and_leaving_resigns(meet, launch, tmp_path):
    ann, bo = meet("Tic-tac-toe")
    cy = launch(tmp_path / "cy")
    cy.press("Join")
    field(cy, "Invitation, or address").setText(str(ann.window.network.session.address))
    field(cy, "Room code").setText("222222")
    cy.press("Join", -1)
    cy.wait_for(lambda: not cy.visible(QLineEdit) and cy.sees("code"))
    bo.press("Leave")
    assert bo.sees("this game is lost")
    bo.press("Leave")
    ann.wait_for(lambda: ann.sees("You win!") and ann.sees("has left"))
    assert not offers(bo, "Return")


def test_a_host_who_opens_another_room_confirms_and_loses_the_first_game(meet):
    ann, bo = meet("Tic-tac-toe")
    first = ann.window.network.session.invitation
    ann.window.show_host_page()
    ann.press("Open the room")
    assert ann.sees("game in this room is lost") and ann.window.network.session.invitation == first
    ann.press("Open the room")
    bo.wait_for(lambda: bo.sees("You win!") and bo.sees("host has closed the room"))
    bo.press("Leave")
    ann.wait_for(lambda: ann.sees("Waiting for players"))
    assert results(ann, "tictactoe") == [("network", False)]
    assert results(bo, "tictactoe") == [("network", True)]
    assert not offers(bo, "Return")


def test_a_race_that_the_host_leaves_is_no_loss_for_the_guest_and_ends_the_server(meet):
    ann, bo = meet("Lianliankan")
    for _ in range(2):
        ann.press("Leave")
    bo.wait_for(lambda: bo.sees("host has closed the room"))
    bo.press("Leave")
    ann.wait_for(lambda: not ann.window.network.findChildren(QProcess))
    assert results(ann, "lianliankan") == [("network", False)]
    assert bo.window.store.results.of("lianliankan") == []


def test_a_new_room_leaves_the_port_of_a_kept_one_to_its_guest(meet, launch, tmp_path, monkeypatch):
    ann, _ = meet("Tic-tac-toe")
    monkeypatch.setattr(manager, "DEFAULT_PORT", port := ann.window.network.session.address.port)
    ann.window.close()
    host(ann := launch(tmp_path / "ann"))
    assert ann.window.network.session.address.port != port


def test_giving_up_a_kept_seat_tells_the_opponent(meet, launch, tmp_path):
    ann, bo = meet("Tic-tac-toe")
    bo.window.close()
    launch(tmp_path / "bo").press("Give up")
    ann.wait_for(lambda: ann.sees("You win!"))


def test_a_certificate_that_changes_during_a_game_is_explained_and_can_be_accepted(
    player, tmp_path, monkeypatch
):
    take_loopback_for_remote(monkeypatch)
    with Venue(tmp_path / "server") as venue:
        first = venue.serve_tls("first")
        player.window.network.enter(Address("127.0.0.1", venue.port), Terms("tictactoe"))
        player.wait_for(lambda: player.sees("Waiting for players"))
        assert field(player, "Invitation").text().endswith(f"#{first}")
        venue.tls = ssl._create_unverified_context()
        venue.connect().send("join", code=next(iter(venue.lobby.rooms)), token="t" * 22)
        player.wait_for_game()
        venue.stop()
        second = venue.serve_tls("second")
        player.wait_for(lambda: player.sees(second[:32]))
        player.press("Accept the new certificate")
        player.wait_for_game()
        assert player.session.player_to_move.is_person


def test_only_a_server_that_encrypts_loads_cryptography():
    modules = (
        "gui.app.application",
        "gui.network.manager",
        "cli.commands.join",
        "cli.commands.serve",
    )
    script = f"import sys, {', '.join(f'gridhouse.{one}' for one in modules)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "gridhouse.net.client.trust" in loaded and "cryptography" not in loaded
