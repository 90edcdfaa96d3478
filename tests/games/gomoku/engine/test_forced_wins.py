import math
import time

import pytest

from gridhouse.games.gomoku.engine import forced_wins
from gridhouse.games.gomoku.engine.forced_wins import forced_win
from gridhouse.games.gomoku.rules.board import Rule
from gridhouse.games.gomoku.rules.position import Position
from tests.games.gomoku.engine.test_solver import WON_BY_THREES
from tests.games.gomoku.rules.test_renju import stones_of
from tests.support import COMPILED

pytestmark = pytest.mark.skipif(not COMPILED, reason="the plain search takes minutes")


def test_the_playing_search_finds_a_win_by_threats():
    position = Position(15, Rule.FREESTYLE, WON_BY_THREES)
    win = forced_wins._searched_win(position, math.inf, math.inf)
    for point in win.line:
        position = forced_wins.placed(position, point)
    assert position.winning_row and len(win.line) % 2 and not win.by_fours


def test_a_win_that_needs_a_quiet_move_is_not_called_a_win_by_threats():
    position = Position(15, Rule.FREESTYLE, stones_of("j6 k10 j9 i8 j8", "g5 e6 g8 h7 j5"))
    assert forced_win(position, math.inf) is None
    with pytest.raises(TimeoutError):
        forced_wins._searched_win(position, time.monotonic() + 5, math.inf)
