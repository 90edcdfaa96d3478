import threading
import time
from itertools import product
from random import Random

import pytest

from gridhouse.engines.scores import DECIDED, NO_NODE_LIMIT, WIN
from gridhouse.engines.transposition_kernel import TranspositionTable
from gridhouse.games.gomoku.engine.deepening import Engine, new_search
from gridhouse.games.gomoku.engine.levels import SearchLevel
from gridhouse.games.gomoku.engine.lines_kernel import Lines
from gridhouse.games.gomoku.engine.search_kernel import Search
from gridhouse.games.gomoku.engine.shapes import FIVE_OR_MORE, WITH_FOULS
from gridhouse.games.gomoku.rules.board import (
    BLACK,
    WHITE,
    Rule,
    images_of,
    is_free,
    point_name,
    winning_row,
)
from gridhouse.games.gomoku.rules.renju import foul_at
from tests.games.gomoku.rules.test_renju import stones_of
from tests.games.gomoku.uncompiled import PlainLines, PlainSearch, PlainTable
from tests.support import COMPILED

NEVER = float("inf")


def search_of(stones, search):
    search.set_stones([(x, y, colour) for (x, y), colour in stones.items()])
    return search


def searched(search, colour, depth):
    search.begin(colour, NEVER, NO_NODE_LIMIT)
    return search.deepen(depth, -WIN, WIN)


@pytest.mark.parametrize(
    ("rule", "black", "white", "colour", "moves"),
    [
        (Rule.FREESTYLE, "d8 e8 f8 g8", "c8 a1 a2 a3 a4", BLACK, {"h8"}),
        (Rule.FREESTYLE, "d8 e8 f8 g8", "c8 a1 a2 a3", WHITE, {"h8"}),
        (Rule.FREESTYLE, "f8 g8 h8", "a1 o1", WHITE, {"e8", "i8"}),
        (Rule.FREESTYLE, "e8 f8 g8 i8 j8", "a1 a2 a3 a4", BLACK, {"h8"}),
        (Rule.STANDARD, "e8 f8 g8 i8 j8", "a1 a2 a3 a4", BLACK, {"a5"}),
        (Rule.RENJU, "a1 a2 a3 a4", "e8 f8 g8 i8 j8", WHITE, {"h8"}),
    ],
)
def test_it_wins_and_blocks_by_the_rule_in_play(rule, black, white, colour, moves):
    _, point = searched(search_of(stones_of(black, white), new_search(15, rule)), colour, 2)
    assert point_name(point) in moves


def test_white_wins_by_a_four_that_black_may_not_block():
    stones = stones_of("f8 g8 h6 h7 m13", "j10 k11 l12")
    values = [searched(search_of(stones, new_search(15, rule)), WHITE, 4)[0] for rule in Rule]
    assert [value > DECIDED for value in values] == [False, False, True]


def test_with_no_time_at_all_it_still_blocks_a_five():
    stones = stones_of("d8 e8 f8 g8", "c8 a1 a2")
    assert Engine(15, Rule.FREESTYLE).choose(stones, WHITE, 0).point == (7, 7)


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("size", [9, 20])
def test_it_beats_random_play_with_legal_moves_from_either_side(rule, size):
    for ours in (BLACK, WHITE):
        engine, random, stones, won = Engine(size, rule), Random(1), {}, False
        while not won:
            colour = len(stones) % 2
            if colour == ours:
                point = engine.choose(stones, colour, time.monotonic() + 0.01).point
                assert is_free(stones, size, point)
                assert not (rule is Rule.RENJU and ours == BLACK and foul_at(stones, size, point))
            else:
                point = random.choice(
                    [p for p in product(range(size), repeat=2) if p not in stones]
                )
            won, stones[point] = winning_row(stones, point, colour, rule), colour
        assert colour == ours


def test_it_fills_a_dead_board_and_knows_a_full_one():
    stones = {(x, y): (x // 2 + y) % 2 for x, y in product(range(9), repeat=2)}
    engine = Engine(9, Rule.FREESTYLE)
    assert engine.choose(stones, BLACK, NEVER) is None
    del stones[0, 0]
    assert engine.choose(stones, BLACK, NEVER).point == (0, 0)


@pytest.mark.parametrize("judging", [FIVE_OR_MORE, WITH_FOULS])
def test_the_search_is_the_same_with_avx2_without_it_and_uncompiled(judging):
    stones = stones_of("h8 j9 g10 j7", "h9 i10 i8")
    searches = [
        Search(Lines(15, judging), TranspositionTable(1)),
        Search(Lines(15, judging, vectorised=False), TranspositionTable(1)),
        PlainSearch(PlainLines(15, judging), PlainTable(1)),
    ]
    vectorised, compiled, plain = (
        [searched(search_of(stones, one), WHITE, depth) for depth in (1, 2, 3)] + [one.nodes]
        for one in searches
    )
    assert vectorised == compiled == plain


@pytest.mark.parametrize("rule", [Rule.FREESTYLE, Rule.RENJU])
def test_the_network_sees_no_difference_between_mirror_images(rule):
    stones, search = stones_of("c4 e5 d6 g3", "d5 f6 b2"), new_search(15, rule)
    values = set()
    for symmetry in range(8):
        search_of({images_of(at, 15)[symmetry]: owner for at, owner in stones.items()}, search)
        values.add(search.network.evaluate(WHITE))
    assert len(values) == 1


def test_the_network_prefers_stones_that_work_together():
    search = new_search(15, Rule.FREESTYLE)
    search_of(stones_of("h8 i9 j8", "a1 o1 a15"), search)
    assert search.network.evaluate(BLACK) > 300 > -300 > search.network.evaluate(WHITE)


def test_several_threads_prove_a_win_and_leave_none_running():
    engine, before = Engine(15, Rule.FREESTYLE), threading.active_count()
    engine.use_threads(3)
    stones = stones_of("f8 g8 h6 h7", "a1 o1 a15 o15")
    result = engine.choose(stones, BLACK, NEVER, SearchLevel(12, 20_000))
    assert result.value > DECIDED and threading.active_count() == before


def test_the_kernel_checks_what_it_is_given():
    search = new_search(15, Rule.RENJU)
    for call in (
        lambda: new_search(21, Rule.RENJU),
        lambda: search.set_stones([(15, 0, 0)]),
        lambda: search.set_stones([(0, 0, 2)]),
        lambda: search.set_stones([(0, 0, 0), (0, 0, 1)]),
        lambda: search.is_forbidden(-1, 0, 0),
        lambda: search.deepen(1, -WIN, WIN),
        lambda: searched(search, 0, 1000),
        lambda: search.likely_moves(2),
        lambda: search.exclude_root_move(0, 15, 0),
        lambda: search.can_make(0, 10),
    ):
        with pytest.raises(ValueError):
            call()


@pytest.mark.skipif(not COMPILED, reason="the searches are deep")
@pytest.mark.parametrize("rule", Rule)
def test_a_win_that_the_search_claims_comes_about_whatever_the_other_side_does(rule):
    engine, random, claims = Engine(9, rule), Random(2), 0
    level, board = SearchLevel(20, 3000), list(product(range(9), repeat=2))
    for _ in range(60):
        stones = {point: ply % 2 for ply, point in enumerate(random.sample(board, 14))}
        colour = random.randrange(2)
        first = engine.choose(stones, colour, NEVER, level)
        if not WIN - 13 <= first.value <= WIN - 7:
            continue
        claims += 1
        stones[first.point] = colour
        for reply in board:
            is_black = rule is Rule.RENJU and colour == WHITE
            if reply not in stones and not (is_black and foul_at(stones, 9, reply)):
                assert not winning_row(stones, reply, 1 - colour, rule)
                after = {**stones, reply: 1 - colour}
                assert engine.choose(after, colour, NEVER, SearchLevel(30, 50_000)).value > DECIDED
    assert claims >= 2
