"""Tune the margins of the Gomoku search by SPSA, and print them for tuning_kernel.py.

Each step plays an opening from both sides between two settings, which lie a random step either
way from the present one, and moves towards the winner. Every move gets the same number of nodes.
"""

import argparse
import math
import time
from random import Random

from gomoku_games import SIZE, random_start, think

from gridhouse.engines.scores import DECIDED
from gridhouse.games.gomoku.engine.deepening import Engine, new_search
from gridhouse.games.gomoku.engine.levels import FULL_STRENGTH
from gridhouse.games.gomoku.engine.tuning_kernel import Tuning
from gridhouse.games.gomoku.rules.board import Rule, Stones

STEP_SHARE = 0.3  # of each margin's first value, and at least 1
RATE = 0.02  # the share of a step that one won game moves the margins
EVEN = 120
MOST_STONES = 100


def black_score(engines: list[Engine], stones: Stones, nodes: int) -> float:
    while len(stones) < MOST_STONES:
        colour = len(stones) % 2
        result = engines[colour].choose(
            stones, colour, math.inf, FULL_STRENGTH._replace(nodes=nodes)
        )
        if result is None:
            break
        if abs(result.value) > DECIDED:
            return float((result.value > 0) != colour)
        stones = {**stones, result.point: colour}
    return 0.5


def main(minutes: float, nodes: int, seed: int) -> None:
    random, judge, deadline = (
        Random(seed),
        new_search(SIZE, Rule.FREESTYLE),
        time.monotonic() + 60 * minutes,
    )
    margins = {name: float(getattr(Tuning(), name)) for name in dir(Tuning) if name[0] != "_"}
    steps = {name: max(1, STEP_SHARE * value) for name, value in margins.items()}
    while (left := (deadline - time.monotonic()) / (60 * minutes)) > 0:
        start = random_start(random)
        if len(start) < 3 or abs(think(judge, start, 500)[0]) > EVEN:
            continue
        shifts = {name: random.choice((-step, step)) for name, step in steps.items()}
        engines = [Engine(SIZE, Rule.FREESTYLE, megabytes=1) for _ in range(2)]
        for engine, sign in zip(engines, (1, -1), strict=True):
            for name, value in margins.items():
                rounded = math.floor(value + sign * shifts[name] + random.random())
                setattr(engine.tuning, name, max(1, rounded))
        stones = {(x, y): colour for x, y, colour in start}
        lead = black_score(engines, stones, nodes) - black_score(engines[::-1], stones, nodes)
        for name, shift in shifts.items():
            margins[name] = max(1, margins[name] + RATE * (1 + 2 * left) * lead * shift)
    for name, value in margins.items():
        print(f"{name} = {value:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=15)
    parser.add_argument("--nodes", type=int, default=4000, help="for each move")
    parser.add_argument("--seed", type=int, default=0)
    main(**vars(parser.parse_args()))
