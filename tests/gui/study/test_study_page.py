"""The study board and the puzzle pages, used as a coach and a pupil would."""

import re
import sqlite3

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPlainTextEdit

from gridhouse.core.launch_request import LaunchRequest
from gridhouse.games.xiangqi.rules.board import legal_moves, move_name
from gridhouse.gui.match import computer_players
from gridhouse.gui.study import open_game, stepper
from gridhouse.gui.study.puzzle_menu import PuzzleMenu
from gridhouse.records.annotations import mistake_at
from gridhouse.study import review
from gridhouse.study.puzzles import judge
from tests.games.xiangqi.gui.test_pages import paste, settle
from tests.library.support import kept_games, library_in
from tests.support import COMPILED

needs_kernels = pytest.mark.skipif(not COMPILED, reason="the search is too slow")
PUPILS = {
    "xiangqi": ("红方：王小明\n1. 炮二平五 马8进7 2. 炮五进四 马7进5", "loses the cannon", "a3a4"),
    "gomoku": ("黑方：王小明\nh8 h9 i8 i9 j8 a1 k8", "open three", "o1"),
}


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr(computer_players, "PAUSE_MILLISECONDS", 0)
    monkeypatch.setattr(stepper, "AUTOPLAY_MILLISECONDS", 1)
    monkeypatch.setattr(open_game, "RETRY_MILLISECONDS", 10)
    monkeypatch.setattr(review, "SECONDS", 0.02)


def study(player, text):
    paste(player, text)
    settle(player)
    QApplication.processEvents()
    return player.page


def play(player, move, button=Qt.MouseButton.LeftButton):
    board = player.page.board
    for point in re.findall("[a-z][0-9]+", move):
        QTest.mouseClick(board.widget, button, pos=board.centre_of(point).toPoint())


def sees(player, text):
    return any(text in one.text().replace("\u2060", "") for one in player.visible(QLabel))


def written(page):
    return [
        (one.depth, " ".join(token.text.strip() for token in one.tokens))
        for one in page.annotator.moves.paragraphs
    ]


@needs_kernels
@pytest.mark.parametrize("game", PUPILS)
def test_a_coachs_evening(player, launch, home, tmp_path, game):
    text, reason, other = PUPILS[game]
    page = study(player, text)
    player.type("V")
    player.wait_for(lambda: page.review.is_complete and page.tree_cursor.at)
    assert sees(player, reason) and page.board.widget.scene.mistaken
    play(player, other)
    player.type("C")
    QTest.keyClicks(player.visible(QPlainTextEdit)[0], "Better?")
    player.type("Esc", "Ctrl+P")
    player.window.file_actions.save = lambda kinds, write: write(tmp_path / "a.pdf", kinds[0])
    player.press("Save as PDF…")
    sheet, answers = (
        " ".join(one.extract_text().split()) for one in PdfReader(tmp_path / "a.pdf").pages
    )
    assert "Find the best move" in sheet and reason in answers and reason not in sheet

    again = launch()  # the first window is never closed, as after a kill
    again.press("Library")
    again.type("Return")
    tree = again.page.tree_cursor.record
    assert tree == page.tree_cursor.record and len(kept_games(home, text="小明")) == 1
    assert [node.move for node, *_ in tree.root.walk() if node.comment == "Better?"] == [other]
    again.type("R")
    if again.sees("Whose mistakes?"):
        again.press("White")
    bad = next(node for node in tree.root.main_line() if node.move == again.page.puzzle.played)
    play(again, bad.move)
    again.wait_for(lambda: again.sees("does not solve it"))
    again.press("Try again")
    play(again, mistake_at(bad).best)
    again.wait_for(lambda: again.sees("Solved!"))


def test_variations_are_shown_stepped_through_promoted_and_marked(player):
    page = study(player, "1. h2e2 h9g7 (1... h7e7 2. h0g2 (2. i0i1)) 2. h0g2 {Solid}")
    assert written(page) == [
        (0, "1. C2=5 H8+7"),
        (1, "1… C8=5 2. H2+3"),
        (2, "2. R1+1"),
        (0, "2. H2+3"),
        (1, "Solid"),
    ]
    player.type("Right", "Right", "Down", "Right", "Down")
    assert page.tree_cursor.node.move == "i0i1"
    player.type("Ctrl+Up", "Ctrl+Up")
    assert page.tree_cursor.record.moves() == ["h2e2", "h7e7", "i0i1"]
    centre = QPointF(page.board.widget.geometry().center())
    none = (
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(page, QWheelEvent(centre, centre, QPoint(), QPoint(0, 240), *none))
    assert page.tree_cursor.at == 1
    moves, reply = page.annotator.moves, page.tree_cursor.node.children[1]
    QTest.mouseClick(
        moves.viewport(), Qt.MouseButton.LeftButton, pos=moves.area_of(reply).center().toPoint()
    )
    page.annotator._marks[6].trigger()
    assert (1, "1… H8+7?! 2. H2+3 Solid") in written(page)
    player.type("Ctrl+Z", "Home", "P")
    player.wait_for(lambda: page.tree_cursor.at == 3)
    assert reply.marks == ()


@pytest.mark.parametrize(
    ("text", "start", "end", "arrow"),
    [("C2=5", "h0", "g2", "h0:g2"), ("h8 i9", "a15", "b14", "aa:bb")],
)
def test_arrows_and_circles_are_drawn_kept_and_removed(player, home, text, start, end, arrow):
    page, right = study(player, text), Qt.MouseButton.RightButton
    QTest.mousePress(page.board.widget, right, pos=page.board.centre_of(start).toPoint())
    QTest.mouseRelease(page.board.widget, right, pos=page.board.centre_of(end).toPoint())
    play(player, end, right)
    assert page.overlay.drawings == [(start, end), (end, end)]
    assert library_in(home).load(1)[1].root.values("AR") == (arrow,)
    play(player, end, right)
    player.type("D", "D", "Up", "D")
    assert len(page.overlay.drawings) == 2 and (end, end) not in page.overlay.drawings
    player.type("Shift+D")
    assert not page.overlay.drawings and not library_in(home).load(1)[1].root.properties


@needs_kernels
def test_analysis_scores_several_moves_and_adds_a_line(player):
    page = study(player, "h2e2 h9g7 e2e6")
    player.type("End", "A")
    player.wait_for(lambda: len(page.overlay.candidates) == 3)
    best, *others = page.overlay.candidates
    assert best.points == ("g7", "e6") and all(
        float(one.score) > float(best.score) for one in others
    )
    player.press("Add")
    assert page.tree_cursor.record.moves()[3] == "g7e6" and page.tree_cursor.at == 3
    player.type("A")
    assert not page.overlay.candidates and not page.analysis._worker.busy


@needs_kernels
def test_a_forced_win_is_shown_as_numbered_stones(player):
    page = study(player, "h8 g8 i8 a1 j8 a5 k9 o1 k10 o5")
    player.type("End", "A")
    player.wait_for(lambda: page.board.widget.scene.planned)
    assert len(page.board.widget.scene.planned) == 5 and sees(player, "Four and three: k8")


def test_analysis_rests_once_more_time_would_change_nothing(player):
    page = study(player, "h8 g8")
    player.type("Home", "A")
    player.wait_for(lambda: page.overlay.candidates and not page.analysis._worker.busy)
    assert [one.points for one in page.overlay.candidates] == [("h8",)]


def test_the_explorer_plays_a_move_and_finds_the_games(player):
    study(player, '[Red "Ann"]\n1. b2e2 b9c7 1-0')
    page = study(player, "c3c4")
    player.type("O")
    player.press("C2=5")
    assert page.tree_cursor.node.move == "h2e2" and player.sees("Practical Dataset")
    player.press("My library")
    assert player.page._explorer._rows[0].toolTip() == "Red won 1, drawn 0, Black won 0"
    player.press("Find games")
    assert player.page.list.games.texts(0)[:2] == ("Ann – ?", "Red won") and player.sees(
        "position: 1"
    )


def test_details_are_stored_even_if_the_disk_is_full_for_a_while(player, home, monkeypatch):
    study(player, "C2=5")
    player.type("I")
    title, red, *_, labels = player.visible(QLineEdit)
    QTest.keyClicks(labels, "class 3, Tuesday")
    player.page._details.report()
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", lambda *_, **__: sqlite3.Connection(home))  # a folder
        QTest.keyClicks(red, "Ann")
        QTest.keyClicks(title, "Round 1")
        player.window.go_home()
        assert player.sees("Cannot save in")
    player.wait_for(lambda: kept_games(home, text="ann round", label="Tuesday"))


def test_playing_on_keeps_the_moves_and_asks_for_side_and_opponent(player):
    study(player, "h2e2 h9g7 h0g2")
    player.type("Right", "Right", "Ctrl+B")
    for name in ("Black", "Easy", "Start"):
        player.press(name)
    player.wait_for(lambda: len(player.session.moves) == 3)
    assert player.session.moves[:2] == ("h2e2", "h9g7")
    assert [one.level for one in player.session.info.players] == ["easy", ""]


@needs_kernels
def test_a_finished_match_is_reviewed_as_the_game_in_the_library(player, home):
    player.window.start(LaunchRequest("gomoku", new=True, mode="human"))
    for move in ["h8", "h9", "i8", "i9", "j8", "a1", "k8", "a2", "l8"]:
        player.session.play(move)
    player.press("Review")
    player.wait_for(lambda: player.page.review.is_complete)
    player.type("Esc")
    (game,) = kept_games(home)
    assert game.result == "1-0" and mistake_at(
        library_in(home).load(game.id)[1].root.main_line()[5]
    )


def test_the_gomoku_editor_sets_up_a_position_for_study(player):
    player.press("Set up")
    board = player.page.board
    for cell in (0, 1, 2, 2, 16):
        QTest.mouseClick(
            board, Qt.MouseButton.LeftButton, pos=board.grid.rect(cell).center().toPoint()
        )
    player.press("Black")
    player.press("Study")
    assert player.page.tree_cursor.record.setup["set"] == "b:a15 w:b15 b:b14 side:b"


def test_a_puzzle_gives_its_hint_in_stages_resumes_and_comes_back(player, launch):
    player.press("Puzzles", 1)
    player.press("Cannon behind the horse")
    while player.page.puzzle.length != 2:
        player.type("PgDown")
    page, puzzle, stages = player.page, player.page.puzzle, []
    for _ in range(3):
        player.type("H")
        stages.append(
            (
                player.sees("screens a cannon"),
                len(page.overlay.drawings),
                bool(page.board.widget.scene.suggested),
            )
        )
    assert stages == [(True, 0, False), (True, 1, False), (True, 0, True)]
    play(player, puzzle.line[0])
    player.wait_for(lambda: player.sees("mates in 1"))

    again = launch()
    again.press("Puzzles", 1)
    again.press("Missed puzzles")
    assert again.page.position == page.position
    play(again, puzzle.line[2])
    assert again.sees("It will come back") and again.sees("0 of 1 solved")
    again.press("The next puzzle")
    for move in puzzle.line[::2]:
        again.wait_for(lambda: not again.page._is_waiting)
        play(again, move)
    assert again.sees("1 of 1 solved")


def test_a_wrong_try_is_refuted(player):
    player.press("Puzzles", 1)
    player.press("All themes")
    page, spec = player.page, player.page._spec
    moves = map(move_name, legal_moves(*page.position[:2]))
    play(player, next(move for move in moves if not judge(spec, page.puzzle, [move]).accepted))
    player.wait_for(lambda: player.sees("the reply is"))
    player.press("Try again")
    play(player, page.puzzle.line[0])
    assert player.sees("Solved!") and player.sees("0 of ")


def test_a_coach_makes_a_set_from_a_file_and_can_undo_its_deletion(player, tmp_path):
    (path := tmp_path / "Week 1.sgf").write_text(
        "(;GM[4]GN[Four]AB[aa][ba][ca][da]AW[oo][on][om]PL[B];B[ea])"
    )
    player.press("Puzzles")
    player.visible(PuzzleMenu)[0].make_set(path)
    player.wait_for(lambda: player.sees("Puzzles made: 1"))
    for name in ("Delete", "Undo", "Week 1"):
        player.press(name)
    play(player, "e15")
    assert player.sees("Solved!") and player.sees("Puzzle 1 · Four")
