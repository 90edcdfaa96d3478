"""A Gomoku match on 15x15 between Gomocup engines, with equal time for a move.

Each opening is three to six random stones near each other, which our search finds even. A random
one would be won by its colour. An illegal move loses, and a game of 150 moves is drawn.
"""

import math
import time
from collections.abc import Iterator
from contextlib import closing
from random import Random

from matches import argument_parser, report_times, run_match

from gridhouse.engines.process import EngineProcess
from gridhouse.games.gomoku.engine.deepening import Engine
from gridhouse.games.gomoku.engine.gomocup.client import Client
from gridhouse.games.gomoku.engine.levels import FULL_STRENGTH
from gridhouse.games.gomoku.rules.board import Point, Rule, is_free, winning_row
from gridhouse.games.gomoku.rules.renju import foul_at

SIZE, MOST_MOVES = 15, 150
RULE_CODES = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4}
EVEN = 100  # the most that our search may favour either side of an opening
PATIENCE = 60  # seconds


class Player:
    def __init__(
        self, command: list[str], rule: Rule, threads: int, milliseconds: int, reserve: int
    ) -> None:
        self.pipe, self.rest = EngineProcess(command, Client.dialect), reserve / 1000
        self.times, self.answered = [], 0.0
        self.pipe.send(f"INFO timeout_turn {milliseconds + reserve}", "INFO timeout_match 0")
        self.pipe.send(f"INFO rule {RULE_CODES[rule]}", f"INFO thread_num {threads}")
        self.ask(f"START {SIZE}")

    def ask(self, *lines: str) -> str:
        time.sleep(max(0, self.answered + self.rest - time.monotonic()))
        self.asked = time.monotonic()
        self.pipe.send(*lines)
        while (line := self.pipe.receive(self.asked + PATIENCE)).startswith(("MESSAGE", "DEBUG")):
            pass
        self.answered = time.monotonic()
        return line

    def move(self, *lines: str) -> Point:
        x, y = map(int, self.ask(*lines).split(","))
        self.times.append(1000 * (self.answered - self.asked))
        return x, y


def openings(rule: Rule, random: Random) -> Iterator[list[Point]]:
    engine = Engine(SIZE, rule)
    while True:
        left, bottom = random.randrange(SIZE - 5), random.randrange(SIZE - 5)
        square = [(left + x, bottom + y) for x in range(6) for y in range(6)]
        moves = random.sample(square, random.randint(3, 6))
        stones = {point: ply % 2 for ply, point in enumerate(moves)}
        levels = (FULL_STRENGTH._replace(nodes=nodes) for nodes in (500, 20_000))
        results = (engine.choose(stones, len(moves) % 2, math.inf, level) for level in levels)
        if all(abs(result.value) <= EVEN for result in results):
            yield moves


def play(players: list[Player], rule: Rule, opening: list[Point]) -> float:
    """Black's score."""
    stones = {point: ply % 2 for ply, point in enumerate(opening)}
    for player in players:
        player.ask("RESTART")
    while len(stones) < MOST_MOVES:
        colour = len(stones) % 2
        if len(stones) < len(opening) + 2:
            rows = [f"{x},{y},{1 if owner == colour else 2}" for (x, y), owner in stones.items()]
            point = players[colour].move("BOARD", *rows, "DONE")
        else:
            point = players[colour].move("TURN {},{}".format(*list(stones)[-1]))
        has_fouls = rule is Rule.RENJU and colour == 0
        if not is_free(stones, SIZE, point) or (has_fouls and foul_at(stones, SIZE, point)):
            return colour
        if winning_row(stones, point, colour, rule):
            return 1 - colour
        stones[point] = colour
    return 0.5


def main() -> None:
    parser = argument_parser(__doc__, "gomoku", milliseconds=200)
    parser.add_argument("--rule", type=Rule, default=Rule.FREESTYLE)
    parser.add_argument(
        "--reserve",
        type=int,
        default=0,
        help="milliseconds that the peer keeps back from its limit: 30 for Rapfi. It is given that"
        " much more, and is left alone for as long after a move, since Rapfi then drops commands",
    )
    options = parser.parse_args()
    players = [
        Player(options.engine, options.rule, options.threads, options.milliseconds, 0),
        Player(options.peer, options.rule, 1, options.milliseconds, options.reserve),
    ]

    def game(opening: list[Point], side: int) -> float:
        return play(players[::-1] if side else players, options.rule, opening)

    with closing(players[0].pipe), closing(players[1].pipe):
        run_match(game, openings(options.rule, Random(options.seed)), options)
    report_times([player.times for player in players])


if __name__ == "__main__":
    main()
