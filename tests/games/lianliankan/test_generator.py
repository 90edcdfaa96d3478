from collections import Counter
from functools import reduce
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridhouse.core.game_spec import DealOptions
from gridhouse.games.lianliankan.board import read_board
from gridhouse.games.lianliankan.generator import deal, deal_board
from gridhouse.games.lianliankan.levels import Size
from gridhouse.games.lianliankan.rules import LianliankanRules
from gridhouse.games.lianliankan.shapes import SHAPES
from gridhouse.games.lianliankan.shuffler import shuffle
from gridhouse.games.lianliankan.solver import legal_moves
from gridhouse.games.lianliankan.spec import SPEC
from tests.games.lianliankan import oracle
from tests.support import COMPILED

RULES = LianliankanRules()
LEVELS = {
    "basic": (15, 20, 90, 25),
    "medium": (15, 20, 210, 25),
    "hard": (15, 20, 300, 25),
    "shisen": (8, 18, 144, 36),
}
DEALS_EACH = 6 if COMPILED else 4  # for each of 4 levels and 7 gravities


def neighbours(rows):
    lines = [*rows, *zip(*rows, strict=True)]
    return [a == b for line in lines for a, b in pairwise(line) if a and b]


@pytest.mark.parametrize("level", LEVELS)
def test_deals_are_settled_winnable_and_look_shuffled(level):
    random, equal, by_chance = Random(1), 0, 0.0
    for index, gravity in enumerate(oracle.GRAVITIES * DEALS_EACH):
        dealt = deal(DealOptions(level, gravity), random)
        rows = dealt.setup["rows"]
        counts = Counter(face for row in rows for face in row if face)
        tiles = counts.total()
        assert (len(rows), len(rows[0]), tiles) == LEVELS[level][:3]
        assert len(counts) == LEVELS[level][3] or (level == "basic" and gravity != "none")
        assert max(counts.values()) - min(counts.values()) <= 2
        assert list(map(list, oracle.settled(rows, gravity))) == rows
        assert RULES.outcome(reduce(RULES.apply, dealt.solution, RULES.start(dealt.setup)))
        if index % 8 == 0:  # the oracle is slow; this stride meets every gravity
            assert oracle.clears(rows, gravity, dealt.solution)
        equal += sum(neighbours(rows))
        chance = sum(count * (count - 1) for count in counts.values()) / (tiles * (tiles - 1))
        by_chance += chance * len(neighbours(rows))
    assert equal <= 1.3 * by_chance


@pytest.mark.parametrize("size", [(2, 2), (3, 3), (2, 40), (30, 2), (7, 9), (30, 40)])
@pytest.mark.parametrize("gravity", ["none", "up", "outward"])
def test_custom_sizes(size, gravity):
    dealt = deal(DealOptions("custom", gravity, size), Random(2))
    assert len(dealt.solution) == size[0] * size[1] // 2
    assert RULES.outcome(reduce(RULES.apply, dealt.solution, RULES.start(dealt.setup)))


def test_basic_is_scattered_over_the_whole_field_and_careless_play_clears_it():
    random = Random(1)
    for _ in range(10):
        dealt = deal(DealOptions("basic", "none"), random)
        assert SPEC.fits_level(dealt.setup, "basic")
        board = read_board(dealt.setup)
        quarters = Counter((cell < 150, cell % 20 < 10) for cell in board.occupied)
        assert min(quarters.values()) > 10 and len(neighbours(dealt.setup["rows"])) < 75
        while moves := legal_moves(board):
            board = board.without(random.choice(moves))
        assert not board.count


def test_a_cached_basic_board_that_is_packed_together_is_not_used():
    for gravity in ("none", "left"):
        packed = deal_board(Size(15, 20, 90, 25), gravity, Random(1), SHAPES["oval"])
        assert not SPEC.fits_level(packed.setup, "basic")


@pytest.mark.parametrize("size", [None, (2, 2), (3, 3), (2, 40), (30, 3), (7, 9)])
def test_each_shape_is_mirrored_and_can_be_won(size):
    outlines = set()
    for shape in SHAPES:
        dealt = deal(DealOptions("custom" if size else "medium", "none", size, shape), Random(2))
        outline = tuple(tuple(map(bool, row)) for row in dealt.setup["rows"])
        assert all(row == row[::-1] for row in outline) and not all(map(all, outline))
        assert RULES.outcome(reduce(RULES.apply, dealt.solution, RULES.start(dealt.setup)))
        outlines.add(outline)
    assert size or len(outlines) == len(SHAPES)


def test_a_journey_grows_changes_gravity_and_can_be_won():
    dealt = deal(DealOptions("journey", "none"), Random(1))
    start = RULES.start(dealt.setup)
    assert all(a.count < b.count and a.gravity != b.gravity for a, b in pairwise(start.deals))
    assert RULES.outcome(reduce(RULES.apply, dealt.solution, start)) == "solved"


@settings(max_examples=150)
@given(oracle.boards(6, 7, 30), st.sampled_from(oracle.GRAVITIES), st.integers(0, 99))
def test_any_board_shuffles_into_a_winnable_one_with_the_same_tiles(rows, gravity, seed):
    board = read_board(oracle.setup(rows, gravity))
    shuffled, line = shuffle(board, Random(seed))
    assert (shuffled.occupied, sorted(shuffled.tiles)) == (board.occupied, sorted(board.tiles))
    assert oracle.clears(shuffled.to_setup()["rows"], gravity, map(board.move_text, line))
