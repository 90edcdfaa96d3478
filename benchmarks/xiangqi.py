"""A Xiangqi match between UCI engines, with equal time for a move.

Each opening is eight plies of master play and a random move for each side, which our search finds
even. Our rules judge the games. One is adjudicated when both engines see a rout or a dead draw.
"""

import re
import time
from collections.abc import Iterator
from contextlib import closing
from random import Random

from matches import argument_parser, report_times, run_match

from gridhouse.core.rules import Outcome
from gridhouse.engines.process import EngineProcess
from gridhouse.games.xiangqi.engine.deepening import Engine, Limits
from gridhouse.games.xiangqi.engine.uci.client import Client
from gridhouse.games.xiangqi.openings.book import book_move
from gridhouse.games.xiangqi.rules.board import legal_moves, move_name
from gridhouse.games.xiangqi.rules.fen import START
from gridhouse.games.xiangqi.rules.position import XiangqiRules, ruling

RULES, SETUP = XiangqiRules(), {"fen": START}
BOOK_PLIES, RANDOM_PLIES, EVEN = 8, 2, 70
ROUT, ROUT_PLIES = 1000, 6
LEVEL, LEVEL_PLIES, LEVEL_FROM = 25, 20, 80
PATIENCE = 60  # seconds


class Player:
    def __init__(self, command: list[str], threads: int) -> None:
        self.pipe, self.times = EngineProcess(command, Client.dialect), []
        self.counts_from_one = "UCI_Variant" in " ".join(self.ask("uci", until="uciok"))
        self.pipe.send("setoption name UCI_Variant value xiangqi")
        self.pipe.send("setoption name Ponder value false")
        self.pipe.send(f"setoption name Threads value {threads}")

    def ask(self, *lines: str, until: str) -> list[str]:
        self.pipe.send(*lines)
        heard = [self.pipe.receive(time.monotonic() + PATIENCE)]
        while until not in heard[-1]:
            heard.append(self.pipe.receive(time.monotonic() + PATIENCE))
        return heard

    def move(self, moves: list[str], milliseconds: int) -> tuple[str, int]:
        """The move, and the score that it gives itself."""
        told = renumbered(" ".join(moves), self.counts_from_one)
        self.ask(f"position startpos moves {told}", "isready", until="readyok")
        started = time.monotonic()
        heard = self.ask(f"go movetime {milliseconds}", until="bestmove")
        self.times.append(1000 * (time.monotonic() - started))
        unit, score = [("cp", 0), *re.findall(r"score (cp|mate) (-?\d+)", " ".join(heard))][-1]
        move = renumbered(heard[-1].split()[1], -self.counts_from_one)
        return move, int(score) * (ROUT if unit == "mate" else 1)


def renumbered(moves: str, shift: int) -> str:
    return re.sub(r"\d+", lambda rank: str(int(rank[0]) + shift), moves)


def openings(seed: int) -> Iterator[list[str]]:
    random, engine = Random(seed), Engine(1)
    while True:
        position, moves = RULES.start(SETUP), []
        for ply in range(BOOK_PLIES + RANDOM_PLIES):
            move = book_move(SETUP, moves, position.side, random) if ply < BOOK_PLIES else None
            moves.append(
                move or move_name(random.choice([*legal_moves(position.board, position.side)]))
            )
            position = RULES.apply(position, moves[-1])
        if abs(engine.best(position, Limits(nodes=10_000)).value) <= EVEN:
            yield moves


def play(players: list[Player], opening: list[str], milliseconds: int) -> float:
    """Red's score."""
    position, moves, leads = RULES.start(SETUP), [], []
    for player in players:
        player.ask("ucinewgame", "isready", until="readyok")
    while not (ended := ruling(position)):
        if len(moves) < len(opening):
            move, score = opening[len(moves)], 0
        else:
            move, score = players[position.side].move(moves, milliseconds)
        leads.append(-score if position.side else score)
        if min(leads[-ROUT_PLIES:]) >= ROUT or max(leads[-ROUT_PLIES:]) <= -ROUT:
            return float(leads[-1] > 0)
        if len(moves) >= LEVEL_FROM and max(map(abs, leads[-LEVEL_PLIES:])) <= LEVEL:
            return 0.5
        position, moves = RULES.apply(position, move), [*moves, move]
    return red_score(ended.outcome)


def red_score(outcome: Outcome) -> float:
    return 0.5 if outcome is Outcome.DRAW else float(outcome is Outcome.win_for(0))


def main() -> None:
    options = argument_parser(__doc__, "xiangqi", milliseconds=100).parse_args()
    players = [Player(options.engine, options.threads), Player(options.peer, 1)]

    def game(opening: list[str], side: int) -> float:
        return play(players[::-1] if side else players, opening, options.milliseconds)

    with closing(players[0].pipe), closing(players[1].pipe):
        run_match(game, openings(options.seed), options)
    report_times([player.times for player in players])


if __name__ == "__main__":
    main()
