"""Find mate puzzles in the engine's own games: those of `tune_xiangqi.py play --to-the-end`.

A game gives one puzzle at most. Each is proven by the exact search to take just that many moves,
and is kept only if every first move, right or wrong, can be answered quickly.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from gridhouse.games.xiangqi import mates
from gridhouse.games.xiangqi.board import checkers, legal_moves, read_move
from gridhouse.games.xiangqi.fen import START, read_fen
from gridhouse.games.xiangqi.layout import MATED
from gridhouse.games.xiangqi.mates_kernel import Prover
from gridhouse.games.xiangqi.rules import Position, played

LENGTHS = range(1, 6)
MOST_NODES = 1_500_000  # for one answer
MOST_SOLUTIONS = 2
FEWEST_PIECES = 14


def endings(game: str) -> Iterator[Position]:
    """The positions in which the player saw a mate, the last first."""
    position, found = Position(read_fen(START)), []
    for word in game.split()[1:]:
        name, _, value = word.partition(":")
        if value and int(value) > MATED:
            found.append(Position(position.diagram._replace(quiet=0, number=1)))
        position = played(position, read_move(name))
    return reversed(found)


def length_of(prover: Prover, position: Position, within: int) -> int | None:
    prover.board.set_up(position.board, position.side, 0)
    return next((moves for moves in range(1, within + 1) if prover.mating_move(moves)), None)


def is_good(position: Position, length: int) -> bool:
    if sum(map(str.isalpha, position.board)) < FEWEST_PIECES:
        return False
    prover, solutions = Prover(), 0
    if checkers(position.board, position.side) or length_of(prover, position, length) != length:
        return False
    if prover.nodes > MOST_NODES:
        return False
    for move in legal_moves(position.board, position.side):
        tried, before = played(position, move), prover.nodes
        solutions += all(
            length_of(prover, played(tried, reply), length - 1) for reply in mates.replies(tried)
        )
        if solutions > MOST_SOLUTIONS or prover.nodes - before > MOST_NODES:
            return False
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--each", type=int, default=30, help="puzzles of each length")
    options = parser.parse_args()
    found: dict[int, list[str]] = {length: [] for length in LENGTHS}
    for game in options.games.read_text("ascii").splitlines():
        length = min(LENGTHS, key=lambda length: len(found[length]))
        if len(found[length]) == options.each:
            break
        position = dict(enumerate(endings(game), 1)).get(length)
        if position and position.diagram.fen not in found[length] and is_good(position, length):
            found[length].append(position.diagram.fen)
    rows = [f"{fen}\t{length}\n" for length in LENGTHS for fen in found[length]]
    Path(mates.__file__).with_name("mates.puzzles").write_text("".join(rows), "ascii")
    print({length: len(fens) for length, fens in found.items()})


if __name__ == "__main__":
    main()
