"""Add puzzles from new games of the engine against itself, until each theme has its share.

A mate or an endgame is proved by the exact search to take just that many moves, has one or two
solutions, and lets every first move be answered quickly. In a puzzle of winning material, a deep
search finds each move far better than the next best. Shipped puzzles are kept, since the players'
progress is stored by position.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from gridhouse.games.xiangqi.engine.deepening import Engine, Limits
from gridhouse.games.xiangqi.rules.board import EMPTY, checkers, legal_moves, move_name
from gridhouse.games.xiangqi.rules.fen import START, Diagram, read_fen
from gridhouse.games.xiangqi.rules.position import Position, played, ruling
from gridhouse.games.xiangqi.study import mates
from gridhouse.games.xiangqi.study.mates_kernel import Prover
from gridhouse.games.xiangqi.study.reasons import material_gain
from gridhouse.games.xiangqi.study.spec import STUDY
from gridhouse.games.xiangqi.study.themes import ENDGAME, MATERIAL, OTHER_MATE, THEMES, mate_theme
from gridhouse.study.puzzles import shipped_puzzles, write_puzzles
from gridhouse.study.spec import Puzzle

SHARES = dict.fromkeys(THEMES, 36) | {MATERIAL: 120, ENDGAME: 80, OTHER_MATE: 0}
MAX_NODES = 3_000_000  # for one answer
MAX_SOLUTIONS = 2
FORCE, GREATEST_LEAD = {"R": 2, "N": 1, "C": 1}, 3  # a rout makes a dull puzzle
ENDGAME_PIECES, MAX_ALIKE_ENDGAMES = 9, 4
QUICK_NODES, DEEP_NODES, CLEAR_MARGIN = 10_000, 400_000, 250
MINOR_PIECE = 8  # in half soldiers

Turn = tuple[Position, int, int | None]
"""A position of a game, with its value and its mate for the side to move."""


def play_game(engine: Engine, random: Random) -> Iterator[Turn]:
    """A game between two strengths. The stronger one evaluates each position."""
    position, nodes = Position(read_fen(START)), [2500, random.choice((30, 100, 300, 2500))]
    random.shuffle(nodes)
    for ply in range(240):
        if ruling(position):
            return
        has_few = sum(map(str.isalpha, position.board)) <= ENDGAME_PIECES
        limits = Limits(
            nodes=20_000 if has_few else 2500, noise=90 * (ply < 12), seed=random.random()
        )
        result = engine.best(position, limits)
        yield Position(Diagram(position.board, position.side)), result.value, result.mate_in
        if nodes[position.side] < 2500:
            result = Engine(1).best(position, limits._replace(nodes=nodes[position.side], noise=60))
        position = played(position, result.line[0])


def lead(position: Position) -> int:
    """Of the side to move, in horses."""
    force = (FORCE.get(piece, 0) - FORCE.get(piece.swapcase(), 0) for piece in position.board)
    return sum(force) * (1 - 2 * position.side)


def length_of(prover: Prover, position: Position, within: int) -> int | None:
    prover.board.set_up(position.board, position.side, 0)
    return next((moves for moves in range(1, within + 1) if prover.mating_move(moves)), None)


def is_good_mate(position: Position, length: int) -> bool:
    prover, solutions = Prover(), 0
    if length_of(prover, position, length) != length or prover.nodes > MAX_NODES:
        return False
    for move in legal_moves(position.board, position.side):
        tried, before = played(position, move), prover.nodes
        solutions += all(
            length_of(prover, played(tried, reply), length - 1) for reply in mates.replies(tried)
        )
        if solutions > MAX_SOLUTIONS or prover.nodes - before > MAX_NODES:
            return False
    return True


def forces(diagram: Diagram) -> str:
    """The pieces of an endgame, with the side to move's in capitals."""
    return "".join(sorted(diagram.board.swapcase() if diagram.side else diagram.board))


def mate_in(game: list[Turn], found: list[Puzzle], longest: int) -> Puzzle | None:
    """The longest good mate of a game whose theme still needs one."""
    counts = Counter(one.theme for one in found)
    endgames = Counter(forces(read_fen(one.key)) for one in found if one.theme == ENDGAME)
    for position, _, length in game:
        attackers = sum(position.board.count(one) for one in ("RNCP", "rncp")[position.side])
        is_endgame = sum(map(str.isalpha, position.board)) <= ENDGAME_PIECES and attackers <= 2
        if length not in (range(3, 6) if is_endgame else range(1, longest + 1)):
            continue
        if checkers(position.board, position.side) or lead(position) > GREATEST_LEAD:
            continue
        if is_endgame and endgames[forces(position.diagram)] >= MAX_ALIKE_ENDGAMES:
            continue
        if line := mates.mating_line(position, length):
            theme = ENDGAME if is_endgame else mate_theme(position.board, line)
            if counts[theme] < SHARES[theme] and is_good_mate(position, length):
                return Puzzle(theme, STUDY.setup_of(position.diagram), tuple(map(move_name, line)))
    return None


def winning_line(engine: Engine, start: Position, nodes: int) -> tuple[str, ...] | None:
    """Two or three only moves that win a piece's worth, and keep it against the best replies."""
    position, line = start, []
    for _ in range(3):
        best = engine.best(position, Limits(nodes=nodes))
        others = [one for one in legal_moves(position.board, position.side) if one != best.line[0]]
        if best.mate_in or best.value < CLEAR_MARGIN or not others or len(best.line) < 4:
            return None
        second = engine.best(position, Limits(nodes=nodes, search_moves=others))
        if second.value > best.value - CLEAR_MARGIN:
            return None
        rest = [*map(move_name, best.line)]
        gains = (material_gain(start.diagram, line + rest[:plies]) for plies in (2, len(rest)))
        if position.board[best.line[0][1]] != EMPTY and min(gains) >= MINOR_PIECE:
            return (*line, rest[0]) if line else None
        line += rest[:2]
        position = played(played(position, best.line[0]), best.line[1])
    return None


def material_in(engine: Engine, game: list[Turn]) -> Puzzle | None:
    for (_, before, _), (position, value, mate) in pairwise(game[16:]):
        is_chance = value > CLEAR_MARGIN and value + before > CLEAR_MARGIN and not mate
        if not is_chance or abs(lead(position)) > 1 or checkers(position.board, position.side):
            continue
        if winning_line(engine, position, QUICK_NODES) and (
            line := winning_line(engine, position, DEEP_NODES)
        ):
            return Puzzle(MATERIAL, STUDY.setup_of(position.diagram), line)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    found = list(shipped_puzzles(STUDY.puzzle_package))
    engine, deep, random = Engine(1), Engine(), Random(options.seed)
    deadline, counts = time.monotonic() + 60 * options.minutes, Counter(one.theme for one in found)
    while time.monotonic() < deadline and Counter(SHARES) - counts:
        game = list(play_game(engine, random))
        new = [mate_in(game, found, random.choice((1, 2, 2, 2, 3, 3, 3, 4)))]
        new += [material_in(deep, game)] if counts[MATERIAL] < SHARES[MATERIAL] else []
        for puzzle in new:
            if puzzle and all(one.key != puzzle.key for one in found):
                found.append(puzzle)
                counts[puzzle.theme] += 1
                path = Path(mates.__file__).with_name("puzzles.tsv")
                path.write_text(write_puzzles(found), "ascii")
    print(dict(counts))


if __name__ == "__main__":
    main()
