import subprocess
import sys
from itertools import product

import pytest

from gridhouse.core.engine import MoveRequest
from gridhouse.games.gomoku.engine import deepening, player
from gridhouse.games.gomoku.engine.levels import LEVELS, TOP_LEVEL
from gridhouse.games.gomoku.engine.player import assess, choose_move
from gridhouse.games.gomoku.rules.board import (
    BLACK,
    Rule,
    is_free,
    point_name,
    read_point,
    winning_row,
)
from gridhouse.games.gomoku.rules.position import make_setup
from gridhouse.games.gomoku.rules.renju import foul_at
from tests.games.gomoku.uncompiled import PlainLines, PlainSearch, PlainTable

BOUNDED = [level for level in LEVELS if level != TOP_LEVEL]
QUIET_GAME = "h8 h9 j9 i10 g10 i8 j7"


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """A busy machine must not cut short a level that is bounded by nodes."""
    for level in BOUNDED:
        monkeypatch.setitem(LEVELS, level, LEVELS[level]._replace(seconds=100))


def prospects_after(game, rule, seconds):
    return assess(MoveRequest(make_setup(15, rule), tuple(game.split()), seconds)).advantage


def moves_of(names):
    return [read_point(name) for name in names.split()]


def replies(names, level, seeds, rule=Rule.FREESTYLE, seconds=None):
    moves = moves_of(names)
    return [point_name(choose_move(15, rule, moves, level, seed, seconds)) for seed in seeds]


def winner(size, rule, levels, seed, seconds=None):
    """Plays a game, and checks that each move is legal."""
    stones = {}
    while len(stones) < size * size - 8:
        colour = len(stones) % 2
        point = choose_move(size, rule, list(stones), levels[colour], seed, seconds)
        assert is_free(stones, size, point)
        assert not (rule is Rule.RENJU and colour == BLACK and foul_at(stones, size, point))
        if winning_row(stones, point, colour, rule):
            return levels[colour]
        stones[point] = colour
    return None


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_legal_renju_to_the_end(level):
    winner(9, Rule.RENJU, (level, "medium"), 1, 0.01)


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_takes_a_forbidden_point_even_to_block_a_five(level):
    game = "f8 i9 g8 j10 h6 k11 h7 a1 m13 l12"
    assert "h8" not in replies(game, level, range(5), Rule.RENJU, 0.01)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_finds_the_last_free_point_with_no_time(level):
    points = [point for point in product(range(9), repeat=2) if point != (0, 0)]
    sides = [[(x, y) for x, y in points if (x // 2 + y) % 2 == colour] for colour in (0, 1)]
    moves = [point for pair in zip(*sides, strict=True) for point in pair]
    assert choose_move(9, Rule.FREESTYLE, moves, level, 0, 0) == (0, 0)


@pytest.mark.parametrize(("lower", "higher"), [("novice", "medium"), ("easy", "hard")])
def test_a_level_beats_the_one_two_below_even_as_white(lower, higher):
    winners = [winner(15, Rule.FREESTYLE, (lower, higher), seed) for seed in range(5)]
    assert winners.count(higher) >= 4


def test_the_novice_overlooks_a_split_diagonal_three_more_than_a_plain_one():
    plain = replies("f8 a1 g8 o1 h8", "novice", range(60))
    split = replies("f6 a1 g7 o1 i9", "novice", range(60))
    plain_blocks = sum(reply in ("e8", "i8") for reply in plain)
    split_blocks = sum(reply in ("e5", "h8", "j10") for reply in split)
    assert 60 > plain_blocks > 30 and plain_blocks > split_blocks + 10


@pytest.mark.parametrize("level", LEVELS)
def test_openings_vary_with_the_seed(level):
    for game in ("", "h8", "h8 h9"):
        assert len(set(replies(game, level, range(12)))) > 2


@pytest.mark.parametrize("level", BOUNDED[:-1])  # Elite only searches longer than Expert
def test_a_seed_gives_one_move_whatever_came_before_and_compiled_or_not(monkeypatch, level):
    first = replies(QUIET_GAME, level, [3])
    prospects_after(QUIET_GAME, Rule.FREESTYLE, 0.05)
    assert replies(QUIET_GAME, level, [3]) == first
    monkeypatch.setattr(deepening, "Search", PlainSearch)
    monkeypatch.setattr(deepening, "Lines", PlainLines)
    monkeypatch.setattr(deepening, "TranspositionTable", PlainTable)
    monkeypatch.setattr(player, "engine_for", deepening.Engine)
    assert replies(QUIET_GAME, level, [3]) == first


@pytest.mark.parametrize(
    ("rule", "game", "advantage"),
    [
        (Rule.FREESTYLE, "f8 a1 g8 o1 h8 a15", 1),
        (Rule.FREESTYLE, "f8 a1 g8 o1 h8 a15 i8", -1),
        (Rule.RENJU, "f8 i9 g8 j10 h6 k11 h7 a1 m13 l12", -1),
    ],
)
def test_the_judge_is_certain_of_what_is_proven(rule, game, advantage):
    assert prospects_after(game, rule, 60) == advantage


def test_the_judge_favours_the_centre_over_the_edge_without_being_certain():
    assert -1 < prospects_after("h8 a1 i9", Rule.FREESTYLE, 0.02) < 0


def test_the_table_of_levels_loads_no_kernel():
    script = "import sys, gridhouse.games.gomoku.engine.levels; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "levels" in loaded and "kernel" not in loaded and "cython" not in loaded
