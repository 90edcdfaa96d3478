"""Play the Gomoku engine against itself on 15x15, and append the games to a file for training.

A game starts from a few random stones, and most lopsided starts are drawn again. A line of GAMES
holds the rule, Black's score and the moves. A searched move has its value for the mover, such as
`h8:25`, and then `!` if it was the reply to a four.
"""

import argparse
import math
import time
from itertools import product
from pathlib import Path
from random import Random

from self_play import deepen_past

from gridhouse.engines.scores import WIN
from gridhouse.engines.transposition_kernel import TranspositionTable
from gridhouse.games.gomoku.engine.deepening import new_search
from gridhouse.games.gomoku.engine.search_kernel import MAX_DEPTH, Search
from gridhouse.games.gomoku.engine.shapes import FIVE
from gridhouse.games.gomoku.rules.board import Point, Rule, point_name

SIZE = 15
EVEN = (150, 150, 300, 600)  # the most that a start may favour a side is one of these
LAST_PLIES = 5  # a game ends when a win is this near
LEVEL, LEVEL_PLIES, LEVEL_FROM = 50, 12, 70  # a draw: so near 0, for so long, from that ply on
WINDOW = 100

Stones = list[tuple[int, int, int]]


def random_start(random: Random) -> Stones:
    width = random.randint(3, 9)
    corners = range(SIZE + 1 - width)
    left, bottom = (
        random.choices(corners, k=2) if random.random() < 0.7 else [corners.stop // 2] * 2
    )
    square = list(product(range(left, left + width), range(bottom, bottom + width)))
    points = random.sample(square, random.randint(1, 8))
    return [(x, y, ply % 2) for ply, (x, y) in enumerate(points)]


def think(search: Search, stones: Stones, nodes: int) -> tuple[int, Point | None]:
    """The value and the best move."""
    search.set_stones(stones)
    search.begin(len(stones) % 2, math.inf, 30 * nodes)
    return deepen_past(search, nodes, WINDOW, MAX_DEPTH)


def play(search: Search, stones: Stones, nodes: int) -> str:
    """Black's score and the moves."""
    words, level_plies, value = [point_name((x, y)) for x, y, _ in stones], 0, 0
    while abs(value) < WIN - LAST_PLIES and level_plies < LEVEL_PLIES:
        colour = len(stones) % 2
        search.set_stones(stones)
        is_forced = search.can_make(1 - colour, FIVE)
        value, point = think(search, stones, 1 if is_forced else nodes)
        if point is None:
            break
        words.append(f"{point_name(point)}:{value}{'!' * is_forced}")
        stones = [*stones, (*point, colour)]
        level_plies = level_plies + 1 if abs(value) < LEVEL and len(stones) > LEVEL_FROM else 0
    score = float((value > 0) != colour) if abs(value) >= WIN - LAST_PLIES else 0.5
    return f"{score} {' '.join(words)}"


def main(games: Path, rule: Rule, minutes: float, nodes: int, seed: int) -> None:
    search, random = new_search(SIZE, rule, table=(table := TranspositionTable(1))), Random(seed)
    deadline = time.monotonic() + 60 * minutes
    with games.open("a", encoding="ascii", buffering=1) as file:
        while time.monotonic() < deadline:
            table.new_search()
            stones = random_start(random)
            if abs(think(search, stones, 50)[0]) < random.choice(EVEN):
                print(rule, play(search, stones, nodes), file=file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--rule", type=Rule, default=Rule.FREESTYLE)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--nodes", type=int, default=400, help="the least for each move")
    parser.add_argument("--seed", type=int, default=0)
    main(**vars(parser.parse_args()))
