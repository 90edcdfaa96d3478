import math

import pytest

from gridhouse.games.gomoku.engine import forced_wins
from gridhouse.games.gomoku.engine.forced_wins import forced_win, win_by_threats
from gridhouse.games.gomoku.rules.board import Rule, point_name
from gridhouse.games.gomoku.rules.position import Position
from tests.games.gomoku.engine.test_solver import WON_BY_THREES
from tests.games.gomoku.rules.test_renju import stones_of, table
from tests.support import COMPILED

pytestmark = pytest.mark.skipif(not COMPILED, reason="the plain search takes minutes")

WON_BY_A_QUIET_MOVE = stones_of("j6 k10 j9 i8 j8", "g5 e6 g8 h7 j5")


def ends_in_five(position, line):
    for point in line:
        assert not position.winning_row and forced_wins.is_allowed(position, point)
        position = forced_wins.placed(position, point)
    return position.winning_row and len(line) % 2


@pytest.mark.parametrize("stones", [WON_BY_THREES, WON_BY_A_QUIET_MOVE])
def test_the_playing_search_finds_wins(stones):
    position = Position(15, Rule.FREESTYLE, stones)
    assert ends_in_five(position, forced_wins._searched_win(position, math.inf, math.inf))


def test_a_win_that_needs_a_quiet_move_is_not_called_a_win_by_threats():
    assert win_by_threats(Position(15, Rule.FREESTYLE, WON_BY_A_QUIET_MOVE), math.inf) is None


def test_a_book_problem_that_begins_with_a_lone_stone_is_solved(corpus):
    _, _, _, black, white, *_ = next(r for r in table(corpus, "problems.tsv") if r[0] == "177")
    position = Position(15, Rule.RENJU, stones_of(black, white))
    line = forced_win(position, math.inf)
    assert point_name(line[0]) == "n11"  # as Rapfi finds
    assert ends_in_five(position, line)
