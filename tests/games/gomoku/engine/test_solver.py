from itertools import product
from random import Random

import pytest

from gridhouse.engines.scores import NO_NODE_LIMIT
from gridhouse.games.gomoku.engine.deepening import new_search
from gridhouse.games.gomoku.engine.shapes import FIVE_OR_MORE, WITH_FOULS
from gridhouse.games.gomoku.engine.solver_kernel import Solver
from gridhouse.games.gomoku.rules.board import (
    BLACK,
    DIRECTIONS,
    WHITE,
    Rule,
    along,
    is_free,
    winning_row,
)
from gridhouse.games.gomoku.rules.renju import foul_at
from tests.games.gomoku.rules.test_renju import stones_of, table
from tests.games.gomoku.uncompiled import PlainLines, PlainSolver
from tests.support import COMPILED

NEVER = float("inf")
WON_BY_THREES = stones_of("g5 f6 f5 f7 g4 k2", "i4 h6 h5 f4 j3 e7")


class Referee:
    """Plays a win out by the plain rules, against every defence or, uncompiled, the likeliest."""

    def __init__(self, size, rule, attacker, *, threes):
        self.size, self.rule, self.attacker = size, rule, attacker
        self.threes = threes
        self.search = new_search(size, rule)
        self.solver = Solver(self.search.lines)

    def set(self, stones):
        self.search.set_stones([(*point, colour) for point, colour in stones.items()])

    def win(self, stones, nodes=NO_NODE_LIMIT):
        self.set(stones)
        return self.solver.win(self.attacker, self.threes, nodes, NEVER)

    def is_legal(self, stones, point, colour):
        has_fouls = self.rule is Rule.RENJU and colour == BLACK
        free = is_free(stones, self.size, point)
        return free and not (has_fouls and foul_at(stones, self.size, point))

    def fives(self, stones, colour, points):
        free = (point for point in points if is_free(stones, self.size, point))
        return [point for point in free if winning_row(stones, point, colour, self.rule)]

    def verify(self, stones, last=None):
        """Unless `last` is given, the defender's fives are looked for everywhere."""
        point, defender = self.win(stones), 1 - self.attacker
        assert point and self.is_legal(stones, point, self.attacker), stones
        if winning_row(stones, point, self.attacker, self.rule):
            return
        stones = {**stones, point: self.attacker}
        board = list(product(range(self.size), repeat=2))
        assert not self.fives(stones, defender, in_line_with(last) if last else board), stones
        replies = self.fives(stones, self.attacker, in_line_with(point))[:1]
        assert replies or self.threes, stones
        if not replies:
            self.set(stones)
            replies = board if COMPILED else self.search.likely_moves(defender)[:1]
        for reply in replies:
            if self.is_legal(stones, reply, defender):
                self.verify({**stones, reply: defender}, reply)


def in_line_with(point):
    return [along(point, direction, steps) for direction in DIRECTIONS for steps in range(-4, 5)]


def scattered(random, size, count):
    points = random.sample(list(product(range(size), repeat=2)), count)
    return {point: index % 2 for index, point in enumerate(points)}


@pytest.mark.parametrize(("threes", "stones", "wins"), [(False, 32, 25), (True, 18, 2)])
@pytest.mark.parametrize("attacker", [BLACK, WHITE])
@pytest.mark.parametrize("rule", Rule)
def test_its_wins_stand_against_every_defence(rule, attacker, threes, stones, wins):
    random = Random(1)
    referee = Referee(9, rule, attacker, threes=threes)
    by_fours = Referee(9, rule, attacker, threes=False)
    positions = (scattered(random, 9, stones) for _ in range(2000))
    for position in positions:
        if referee.win(position, 400) and not (threes and by_fours.win(position)):
            referee.verify(position)
            if not (wins := wins - 1):
                break
    assert wins == 0


def test_it_solves_the_public_problems(corpus):
    for name, black, white, side, line, *_ in table(corpus, "vcf_vct_quintet.tsv"):
        threes, stones = name.startswith("vct"), stones_of(black, white)
        if COMPILED or len(line.split()) < 10:
            attacker = BLACK if side == "black" else WHITE
            Referee(15, Rule.RENJU, attacker, threes=threes).verify(stones)


def test_threes_count_only_when_asked_for():
    assert Referee(15, Rule.FREESTYLE, BLACK, threes=False).win(WON_BY_THREES) is None
    assert Referee(15, Rule.FREESTYLE, BLACK, threes=True).win(WON_BY_THREES)


@pytest.mark.skipif(not COMPILED, reason="the plain solver takes minutes")
def test_a_stone_that_lines_up_with_no_other_can_be_a_threat():
    stones = stones_of("i2 j2 k2 h6 i6 j6 h10 g10 f10", "h2 g6 i10 d6 d4 g2 k10 e11 c5")
    Referee(11, Rule.FREESTYLE, BLACK, threes=True).verify(stones)


def test_two_fours_at_once_are_no_win_for_black_under_renju():
    stones = stones_of("e8 f8 g8 h5 h6 h7", "d8 h4 j8 h10")
    wins = [Referee(15, rule, BLACK, threes=False).win(stones) for rule in Rule]
    assert [win is not None for win in wins] == [True, True, False]


def plain_solver(judging):
    lines = PlainLines(15, judging)
    lines.set_stones([(*point, colour) for point, colour in WON_BY_THREES.items()])
    return PlainSolver(lines)


@pytest.mark.parametrize(
    ("rule", "judging"), [(Rule.FREESTYLE, FIVE_OR_MORE), (Rule.RENJU, WITH_FOULS)]
)
def test_it_is_the_same_compiled_or_not(rule, judging):
    referee, plain = Referee(15, rule, BLACK, threes=True), plain_solver(judging)
    found = referee.win(WON_BY_THREES, 1500), referee.solver.nodes
    assert found == (plain.win(BLACK, True, 1500, NEVER), plain.nodes)


def test_it_stops_at_its_limits_and_can_go_on_afterwards():
    plain = plain_solver(FIVE_OR_MORE)
    assert plain.win(BLACK, True, NO_NODE_LIMIT, 0) is None and plain.nodes < 10
    assert plain.win(BLACK, True, 2, NEVER) is None
    assert plain.win(BLACK, True, NO_NODE_LIMIT, NEVER)


def test_the_kernel_checks_what_it_is_given():
    solver = Solver(new_search(15, Rule.RENJU).lines)
    for call in (
        lambda: Solver(None),
        lambda: solver.win(2, True, 1, NEVER),
    ):
        with pytest.raises(ValueError):
            call()
