"""Our rulings on generated repetition cycles, beside the search's, pyffish's and Pikafish's.

Each cycle is played twice, so that its first position occurs three times. Run it from the
repository's root as `python -m benchmarks.xiangqi_rulings`, with the `oracles` group installed.
"""

import argparse
import re
import shlex
import time
from collections import Counter
from functools import reduce
from itertools import islice

import pyffish

from benchmarks.measuring import report
from gridhouse.core.rules import Outcome
from gridhouse.engines.process import EngineProcess
from gridhouse.games.xiangqi.engine.deepening import Engine, Limits
from gridhouse.games.xiangqi.engine.uci.client import Client
from gridhouse.games.xiangqi.rules.board import Move, move_name
from gridhouse.games.xiangqi.rules.fen import Diagram
from gridhouse.games.xiangqi.rules.position import Position, played, ruling
from tests.games.xiangqi.rules.cycles import cycles

PATIENCE = 60  # seconds
TARGET = 0.999


def outcome_of(score: int, side: int) -> Outcome:
    """The result that a score for that side stands for."""
    return Outcome.win_for(side if score > 0 else 1 - side) if score else Outcome.DRAW


def by_rules(start: Diagram, moves: list[Move]) -> Outcome:
    return ruling(reduce(played, moves, Position(start))).outcome


def by_search(engine: Engine, start: Diagram, moves: list[Move]) -> Outcome:
    position = reduce(played, moves[:-1], Position(start))
    return outcome_of(
        engine.best(position, Limits(depth=1, search_moves=moves[-1:])).value, position.side
    )


def by_pyffish(start: Diagram, moves: list[Move]) -> Outcome:
    names = [re.sub(r"\d", lambda rank: str(int(rank[0]) + 1), move_name(move)) for move in moves]
    has_ended, score = pyffish.is_optional_game_end("xiangqi", start.fen, names)
    if not has_ended:
        raise SystemExit(f"pyffish sees no repetition in {start.fen}")
    return outcome_of(score, start.side)


def by_pikafish(pipe: EngineProcess, start: Diagram, moves: list[Move]) -> Outcome:
    """Pikafish scores a ruling as a mate, and a draw within a point or two of zero."""
    *earlier, last = map(move_name, moves)
    pipe.send(f"position fen {start.fen} moves {' '.join(earlier)}")
    pipe.send(f"go depth 1 searchmoves {last}")
    heard = ""
    while "bestmove" not in heard:
        heard += pipe.receive(time.monotonic() + PATIENCE) + "\n"
    unit, score = re.findall(r"score (cp|mate) (-?\d+)", heard)[-1]
    if unit == "cp":
        return Outcome.DRAW
    return outcome_of(int(score) or -1, 1 - start.side)  # "mate 0" is a loss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cycles", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pikafish", help="the command of Pikafish-HCE")
    options = parser.parse_args()
    engine, agreed, decisive = Engine(1), Counter(), 0
    pipe = (
        EngineProcess(shlex.split(options.pikafish), Client.dialect) if options.pikafish else None
    )
    for start, cycle in islice(cycles(options.seed), options.cycles):
        moves = cycle * 2
        ours = by_rules(start, moves)
        others = {"the search": by_search(engine, start, moves)}
        others["pyffish"] = by_pyffish(start, moves)
        if pipe:
            others["Pikafish"] = by_pikafish(pipe, start, moves)
        decisive += ours is not Outcome.DRAW
        agreed.update({name: int(outcome is ours) for name, outcome in others.items()})
        if set(others.values()) != {ours}:
            theirs = (f"{name} {outcome.value}" for name, outcome in others.items())
            print(start.fen, " ".join(map(move_name, cycle)), ours.value, *theirs, sep="\t")
    if pipe:
        pipe.close()
    report("Cycles, and those that we rule decisive", f"{options.cycles}, {decisive}")
    for name, count in agreed.items():
        share = count / options.cycles
        report(f"Agreement with {name}", f"{count}, {share:.2%}", share >= TARGET)


if __name__ == "__main__":
    main()
