"""Each level of Gomoku or Xiangqi against the one below, on even openings from both sides."""

import argparse
import statistics
from itertools import islice, pairwise
from random import Random

import gomoku
import xiangqi
from matches import summary
from measuring import report

from gridhouse import catalog
from gridhouse.core.engine import MoveRequest
from gridhouse.core.game_spec import ENGINE_LEVELS, DealOptions, TwoPlayerSpec
from gridhouse.games.gomoku.rules.board import Rule, point_name

TARGET = 0.7
TOP_LEVEL = list(ENGINE_LEVELS)[-1]


def play(
    game: TwoPlayerSpec,
    levels: tuple[str, str],
    opening: list[str],
    seconds: float | None,
    seed: int,
) -> float:
    """The first mover's score. `seconds` holds back only the top level."""
    setup, moves = game.deal(DealOptions("", game.variants.default), 0).setup, ()
    position = game.rules.start(setup)
    while (outcome := game.rules.outcome(position)) is None:
        level = levels[game.to_move(position)]
        request = MoveRequest(setup, moves, seconds if level == TOP_LEVEL else None, seed)
        move = opening[len(moves)] if len(moves) < len(opening) else game.choose(level, request)
        position, moves = game.rules.apply(position, move), (*moves, move)
    return 0.5 if outcome.winner is None else 1 - outcome.winner


def main(game_id: str, levels: list[str], games: int, seconds: float | None) -> None:
    points = gomoku.openings(Rule.FREESTYLE, Random(1))
    names = (list(map(point_name, opening)) for opening in points)
    openings = list(islice(names if game_id == "gomoku" else xiangqi.openings(1), games // 2))
    game = catalog.game(game_id)
    for lower, upper in pairwise(levels):
        scores = []
        for seed, opening in enumerate(openings):
            scores.append(play(game, (upper, lower), opening, seconds, seed))
            scores.append(1 - play(game, (lower, upper), opening, seconds, seed))
        report(f"{upper} against {lower}", summary(scores), statistics.mean(scores) >= TARGET)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game_id", choices=["gomoku", "xiangqi"])
    parser.add_argument("--levels", nargs="+", choices=ENGINE_LEVELS, default=list(ENGINE_LEVELS))
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, help="for a move of the top level")
    main(**vars(parser.parse_args()))
