from itertools import accumulate
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridhouse.core.game_spec import DealOptions
from gridhouse.games.lianliankan import hints, shuffler, solver, solver_kernel
from gridhouse.games.lianliankan.board import read_board
from gridhouse.games.lianliankan.generator import deal
from gridhouse.games.lianliankan.rules import LianliankanRules
from gridhouse.games.lianliankan.solver import Analysis, Solvability, solve
from tests.games.lianliankan import oracle
from tests.support import uncompiled

RULES = LianliankanRules()


@pytest.mark.parametrize("gravity", oracle.GRAVITIES)
def test_verdicts_agree_with_trying_every_order(gravity):
    verdicts = set()

    @settings(max_examples=120)
    @given(oracle.boards(4, 4, 6), st.booleans())
    def compare(rows, settle):
        rows = oracle.settled(rows, gravity) if settle else rows
        board = read_board(oracle.setup(rows, gravity))
        prospect, line = solve(board, 60)
        verdicts.add(prospect)
        if prospect is Solvability.WINNABLE:
            assert oracle.clears(rows, gravity, map(board.move_text, line))
        else:
            assert not oracle.can_be_cleared(rows, gravity)

    compare()
    assert verdicts == {Solvability.WINNABLE, Solvability.LOST}


def test_a_small_knot_in_a_large_board_is_proven_lost():
    rows = deal(DealOptions("hard", "none"), Random(1)).setup["rows"]
    rows += [[0] * 9 + [90, 91] + [0] * 9, [0] * 9 + [91, 90] + [0] * 9]
    assert solve(read_board({"rows": rows}), 60).solvability is Solvability.LOST


@pytest.mark.skipif(not solver_kernel.COMPILED, reason="the plain solver takes minutes")
def test_a_board_with_too_many_moves_to_rank_is_still_cleared():
    rows = [[1] * 40] * 12
    board = read_board(oracle.setup(rows, "left"))
    assert oracle.clears(rows, "left", map(board.move_text, solve(board, 60).line))


def test_out_of_time_the_answer_is_unknown_with_a_legal_start():
    rows = deal(DealOptions("hard", "left"), Random(1)).setup["rows"]
    rows += [[90, 91] + [0] * 18, [91, 90] + [0] * 18]  # never clears, but no search can tell
    prospect, line = solve(read_board({"rows": rows, "gravity": "left"}), 0)
    assert prospect is Solvability.UNKNOWN
    assert oracle.can_go(rows, *(divmod(cell, 20) for cell in line[0]))


@pytest.mark.parametrize("gravity", ["none", "inward"])
def test_deals_and_lines_are_the_same_compiled_or_not(monkeypatch, gravity):
    def outcome():
        dealt = deal(DealOptions("basic", gravity), Random(3))
        return dealt, solve(read_board(dealt.setup), 60)

    expected = outcome()
    for module in (solver, shuffler):
        monkeypatch.setattr(module, "Solver", uncompiled(solver_kernel).Solver)
    assert outcome() == expected


def test_an_unsure_search_falls_back_on_the_deals_solution_if_that_holds(monkeypatch):
    monkeypatch.setattr(hints, "solve", lambda *_: Analysis(Solvability.UNKNOWN))
    dealt = deal(DealOptions("basic", "down"), Random(1))
    position = RULES.apply(RULES.start(dealt.setup), dealt.solution[0])
    line = hints.analyse(position, dealt.solution, 0).line
    assert tuple(map(position.board.move_text, line)) == dealt.solution[1:]
    assert hints.analyse(position, dealt.solution[:-1], 0).solvability is Solvability.UNKNOWN


def test_the_last_winnable_position_is_just_before_the_bad_pairing():
    rows = [*oracle.TRAP, (0, 0, 0, 0), (3, 3, 4, 4), (5, 5, 6, 6)]
    moves = ["r5c1-r5c2", "r5c3-r5c4", "r1c1-r1c2", "r6c1-r6c2", "r6c3-r6c4"]
    positions = list(accumulate(moves, RULES.apply, initial=RULES.start(oracle.setup(rows))))
    assert hints.last_winnable(positions) == 2


def test_the_largest_board_is_not_too_deep_for_plain_python():
    side_by_side = tuple(cell // 2 + 1 for cell in range(1200))
    assert uncompiled(solver_kernel).Solver(40, side_by_side, (), 0).search(1000)
