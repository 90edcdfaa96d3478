"""Fuzzes the Gomoku kernels: crowded, lopsided, full and already won boards, by every rule."""

import math
from itertools import product

from gridhouse.engines.scores import WIN
from gridhouse.engines.transposition_kernel import TranspositionTable
from gridhouse.games.gomoku.engine.lines_kernel import Lines
from gridhouse.games.gomoku.engine.network_kernel import Network
from gridhouse.games.gomoku.engine.search_kernel import Search
from gridhouse.games.gomoku.engine.searcher_kernel import Searcher
from gridhouse.games.gomoku.engine.solver_kernel import Solver
from gridhouse.games.gomoku.engine.tuning_kernel import Tuning
from gridhouse.games.gomoku.rules.board import Rule, winning_row


def _stones(call, size):
    random, middle = call.random, call.random.choice((0, size // 2, size - 1))
    points = sorted(
        product(range(size), repeat=2),
        key=lambda point: math.dist(point, (middle, middle)) + 5 * random.random(),
    )
    count = random.choice((random.randrange(30), random.randrange(size**2), size**2))
    blacks, may_win = random.choice((0.5, 0.5, 0.7, 1)), random.random() < 0.15
    stones = {}
    for point in points[: count if call.is_heavy or call.is_hostile else min(count, 40)]:
        colour = int(random.random() >= blacks)
        if may_win or not winning_row(stones, point, colour, Rule.FREESTYLE):
            stones[point] = colour
    return [(x, y, colour) for (x, y), colour in stones.items()]


def search(call):
    random = call.random
    size = random.choice((5, 9, 15, 20))
    rule, table = random.choice((0, 1, 2, 2)), TranspositionTable(1)
    lines = call.make(Lines, size, rule)
    call(lines.set_stones, _stones(call, size))
    call(call.make(Network, lines).evaluate, random.randrange(2))
    call(Searcher, lines)
    call(Tuning)
    blocked = [(random.randint(-1, size), random.randint(-1, size)) for _ in range(size)]
    walled = call.make(Search, call.make(Lines, size, rule, *blocked), table)
    call(walled.set_stones, [stone for stone in _stones(call, size) if stone[:2] not in blocked])
    call(walled.begin, 0, math.inf, call.cost(30, 10_000))
    call(walled.deepen, 3, -WIN, WIN)
    searcher = call.make(Search, Lines(size, rule, vectorised=call.coin()), table)
    solver, stones = call.make(Solver, searcher.lines), []
    for _ in range(3):
        stones = (
            stones[: random.randint(0, len(stones))]
            if stones and call.coin()
            else _stones(call, size)
        )
        call(searcher.set_stones, stones)
        call(searcher.deepen, 1, -WIN, WIN)
        for colour in random.sample((0, 1), 2):
            point = random.randrange(size), random.randrange(size)
            call(searcher.can_make, colour, random.randint(2, 9))
            call(searcher.is_forbidden, *point, colour)
            likely = call(searcher.likely_moves, colour) or [point]
            call(searcher.exclude_root_move, *likely[0], colour)
            call(searcher.begin, colour, math.inf, call.cost(30, 10_000))
            for depth in random.sample((1, 2, 5, 60), 2):
                alpha = random.choice((-WIN, random.randrange(-WIN, WIN)))
                call(searcher.deepen, depth, alpha, random.choice((WIN, alpha + 1)))
            call(searcher.stored_move, 1 - colour)
            call(solver.win, colour, call.coin(), call.cost(30, 10_000), math.inf)
            call.note(searcher.nodes, searcher.stopped, solver.nodes)
    if call.is_hostile:
        call.is_hostile = False  # the deadline must stand, since nothing else bounds these
        call(searcher.begin, 0, 0, 2**63 - 1)
        call(searcher.deepen, 60, -WIN, WIN)
        call(solver.win, 0, True, 2**63 - 1, 0)
