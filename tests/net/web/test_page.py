"""Whole games of all five in Chromium, against a real server on loopback."""

import json
import re

import pytest
from PySide6.QtGui import QImage

from gridhouse import catalog
from gridhouse.core.game_spec import DealOptions
from gridhouse.games.lianliankan.board import read_board
from gridhouse.games.lianliankan.solver import legal_moves, solve
from gridhouse.games.sudoku.setups import puzzle_of, solution_of
from gridhouse.net.server.dealer import Dealer
from tests.net.support import scanned, until
from tests.net.web.phones import Phone, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def phone(browser, venue):
    venue.serve(web=True)
    phones = []

    def open_page(url=None, **options):
        phones.append(Phone(browser, url or venue.url, **options))
        return phones[-1]

    yield open_page
    for one in phones:
        one.context.close()
        assert one.errors == []
        assert all(url.startswith(venue.url) for url in one.requests)


def test_three_phones_host_and_play_an_evening_through_a_reload_and_a_restart(phone, venue):
    ann = phone()
    ann.look("entrance")
    ann.enter("<b>Ann", "Host a game")
    ann.press("Tic-tac-toe")
    ann.look("choice")
    ann.press("Open the room")
    ann.sees("Waiting for players")
    ann.look("waiting")
    link = scanned(QImage.fromData(ann.page.screenshot()))
    assert re.fullmatch(venue.url + r"[A-Z2-9]{6}#[\w-]{24}", link)
    bo = phone(link, locale="zh-CN", scheme="dark").enter("小波")
    ann.sees("Your turn!")
    cy = phone(link).enter("Cy")
    cy.sees("you are in line to play")
    for count, (player, cell) in enumerate(zip([ann, bo] * 3, (0, 3, 1, 4, 2), strict=False)):
        if count == 2:
            bo.page.reload()
            bo.counts(".mark", count)
        if count == 3:
            venue.stop()
            ann.sees("Reconnecting")
        player.counts(".mark", count)
        player.touch(cell % 3, cell // 3)
        if count == 3:  # the touch above came while the server was down
            venue.serve(web=True)
        cy.counts(".mark", count + 1)
    ann.sees("You win!")
    cy.sees("<b>Ann wins")
    bo.sees("三子连成一线")
    bo.look("tictactoe")

    cy.press("Chat")
    cy.press("Good game!")
    bo.sees("Cy：好局！")
    cy.press("Chat")
    cy.page.get_by_placeholder("Say something").fill("<img src=x onerror=alert(1)>")
    cy.press("Send")
    cy.look("chat")
    ann.press("Chat 2")
    ann.sees("Cy: <img src=x onerror=alert(1)>")
    for player in (ann, cy):
        player.press("Close")

    ann.press("Play something else")
    ann.press("Gomoku")
    ann.press("Start")
    cy.sees("Your turn!")  # Cy has waited longest
    cy.press("Resign")
    cy.press("Resign")
    ann.sees("You win!")
    ann.press("Room")
    scores = ann.page.locator("dialog li").all_inner_texts()
    assert [text.split()[:2] for text in scores] == [["2", "<b>Ann"], ["0", "Cy"], ["0", "小波"]]
    ann.look("room")
    ann.page.locator("dialog li", has_text="Cy").get_by_role("button").tap()
    ann.press("Remove")
    cy.sees("has removed you")
    cy.page.reload()
    cy.sees("has removed you")


def test_a_guest_is_guided_through_an_opening_rule_and_swaps(phone, venue):
    host = venue.create("gomoku", variant="renju+chinese", side=0)
    bo = phone(venue.url + host.room["code"].lower()).enter("Bo")
    host.phase("playing")
    for at, move in enumerate(["h8", "h9", "h6", "2"]):
        host.move(at, move)
    bo.sees("Fifth stones for Black to offer: 2.")
    bo.look("swap")
    bo.press("Take Black")
    assert host.until("moved")["move"] == "black"
    host.move(5, "h10")
    for number, point in enumerate([(6, 8), (6, 6)], 1):
        bo.sees(f"Offer fifth stone {number} of 2.")
        if number == 2:
            bo.touch(8, 8)  # the mirror image of the first
            assert bo.page.get_by_role("button", name="Place the stone").is_disabled()
        bo.touch(*point)
        bo.press("Place the stone")
        host.until("moved")
        bo.counts(".offered", number)
    bo.look("offers")
    host.move(8, "g9")
    host.act("resign")
    bo.sees("White resigned.")
    bo.sees("You win!")


def test_a_gomoku_stone_is_aimed_before_it_is_placed(phone, venue):
    host = venue.create("gomoku", variant="renju", side=1, control={"seconds": 300, "increment": 0})
    bo = phone(venue.url + host.room["code"].lower()).enter("Bo")
    host.phase("playing")
    bo.touch(0, 0)  # a slip of the thumb
    black = {"h8": (7, 7), "i8": (8, 7), "j7": (9, 8), "j6": (9, 9)}
    for at, (name, point) in enumerate(black.items()):
        bo.counts(".stone", 2 * at + (at == 0))
        bo.touch(*point)
        bo.press("Place the stone") if at % 2 else bo.touch(*point)
        assert host.until("moved")["move"] == name
        host.move(2 * at + 1, f"a{2 * at + 1}")
    bo.counts(".forbidden", 1)  # j8 would make two open threes
    bo.touch(9, 7)
    assert bo.page.get_by_role("button", name="Place the stone").is_disabled()
    bo.touch(6, 7)
    bo.look("gomoku")
    bo.press("Offer a draw")
    host.sees(lambda room: room["offer"])
    host.act("answer", kind="draw", accept=False)
    for at, column in enumerate((6, 5, 4), 4):
        bo.sees("Your turn!")
        bo.counts("g:not(.aimed) > .stone", 2 * at)
        for _ in range(1 if column == 6 else 2):
            bo.touch(column, 7)
        host.until("moved")
        host.move(2 * at + 1, f"o{2 * at + 1}")
    bo.sees("You win!")
    bo.press("Rematch")
    host.act("propose", kind="rematch")
    bo.counts(".stone", 0)


def test_xiangqi_is_played_to_mate_from_both_sides_and_watched(phone, venue):
    red = phone(locale="zh-CN").enter("红方", "创建联机房间")
    red.press("象棋")
    red.press("开房间")
    red.page.wait_for_url(re.compile("/[A-Z2-9]{6}$"))
    black = phone(scheme="dark")
    black.page.locator("input").last.fill(red.page.url[-6:].lower())
    black.enter("Bo")
    watcher = phone(red.page.url).enter("Cy", "Watch")
    for at, move in enumerate(["b2e2", "a9a8", "e2e6", "a8a7", "h2h4", "a7a8", "h4e4"]):
        player = (red, black)[at % 2]
        player.sees(("该你了", "Your turn!")[at % 2])
        for square in (move[:2], move[2:]):
            if at in (4, 5) and square == move[2:]:
                player.look(f"xiangqi-{at % 2}")
            file, rank = ord(square[0]) - ord("a"), int(square[1])
            player.touch(*((8 - file, rank) if at % 2 else (file, 9 - rank)))
    black.sees("Checkmate")
    watcher.sees("红方 wins")
    assert watcher.page.locator("footer button").count() == 0


def test_a_killer_is_raced_to_the_podium_and_no_solution_is_sent(phone, venue):
    host = venue.create("sudoku", variant="killer-6", level="easy", seats=3, ready=False)
    bo = phone(host.room["link"]).enter("Bo")
    host.sees(lambda room: room["members"][1])
    host.act("ready")
    bo.sees("when everyone is ready")
    bo.look("ready")
    bo.press("I'm ready")
    puzzle = puzzle_of(host.phase("playing")["setup"])
    solution, empty = solution_of(puzzle), [at for at in range(36) if not puzzle.givens[at]]
    bo.sees("cage")
    bo.touch(empty[-1] % 6, empty[-1] // 6)
    for name in ("Notes", "1", "2", "5", "1", "Notes", "3", "Undo"):
        bo.press(name)
    bo.counts(".entry", 0)
    assert bo.page.locator(".note text").all_text_contents() == ["2", "5"]
    host.move(0, f"r{empty[0] // 6 + 1}c{empty[0] % 6 + 1}={solution[empty[0]]}")
    keys = [one.bounding_box() for one in bo.page.locator(".digit").all()]
    for cell in empty:
        if cell == empty[-5]:
            bo.look("sudoku")
            views = [json.loads(frame) for frame in bo.frames]
        bo.touch(cell % 6, cell // 6)
        bo.page.touchscreen.tap(
            keys[solution[cell] - 1]["x"] + 9, keys[solution[cell] - 1]["y"] + 9
        )
    bo.sees("You win!")
    assert all(view["board"]["digits"][empty[-4]] == 0 for view in views if "board" in view)
    assert "".join(map(str, solution[-6:])) not in re.sub(r"[, ]", "", json.dumps(views))
    host.act("resign")
    bo.counts(".podium li", 2)
    assert bo.page.locator(".rank-1 b").inner_text() == "Bo (you)"
    bo.look("podium")


def race_on(rows, gravity, phone, venue, monkeypatch):
    async def deal(*_):
        return {"": {"rows": rows, "gravity": gravity}}

    monkeypatch.setattr(Dealer, "deal", deal)
    host = venue.create("lianliankan")
    bo = phone(host.room["link"]).enter("Bo")
    bo.press("I'm ready")
    bo.page.wait_for_selector(".tile")
    return bo, read_board({"rows": rows, "gravity": gravity})


def test_no_quick_lianliankan_tap_is_lost_while_tiles_slide(phone, venue, monkeypatch):
    """All the taps come before the first reply, so they are on the tiles as they were dealt."""
    rows = catalog.game("lianliankan").deal(DealOptions("custom", "down", (6, 8)), 3).setup["rows"]
    bo, board = race_on(rows, "down", phone, venue, monkeypatch)
    bo.look("lianliankan")
    dealt_at, line = dict(enumerate(range(48))), solve(board, 20).line
    venue.stop()
    bo.sees("Reconnecting")
    for pair in line:
        for cell in pair:
            bo.touch(*divmod(dealt_at[cell], 8))  # the board stands on its end
        dealt_at |= {now: dealt_at[before] for now, before in board.origins(pair).items()}
        board = board.without(pair)
    venue.serve(web=True)
    bo.sees("You win!")


def test_a_racer_at_a_dead_end_shuffles(phone, venue, monkeypatch):
    bo, board = race_on([[1, 2], [2, 1]], "none", phone, venue, monkeypatch)
    assert legal_moves(board) == []
    bo.touch(0, 0)
    bo.look("dead-end")
    bo.press("Shuffle")
    bo.counts(".offer button", 0)
    (room,) = venue.lobby.rooms.values()
    until(lambda: room.move_logs[1].moves)
    bo.counts(".tile.held", 0)
    for pair in solve(room.move_logs[1].state.board, 5).line:
        for cell in pair:
            bo.touch(cell % 2, cell // 2)
    bo.sees("You win!")
