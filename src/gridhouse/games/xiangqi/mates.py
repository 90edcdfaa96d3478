"""Mate puzzles, and exact answers about short mates. Leaving no legal move counts as mate."""

from collections.abc import Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

from gridhouse.games.xiangqi.board import Move, legal_moves
from gridhouse.games.xiangqi.layout import unpacked
from gridhouse.games.xiangqi.mates_kernel import Prover
from gridhouse.games.xiangqi.rules import Position, played

_prover = cache(Prover)


class Puzzle(NamedTuple):
    fen: str
    mate_in: int


@cache
def puzzles() -> Sequence[Puzzle]:
    """The shortest first."""
    text = resources.files(__package__).joinpath("mates.puzzles").read_text("ascii")
    rows = (line.split("\t") for line in text.splitlines())
    return tuple(Puzzle(fen, int(length)) for fen, length in rows)


def shortest_mate(position: Position, within: int) -> tuple[Move, int] | None:
    """The first move and the length."""
    prover = _prover()
    prover.board.set_up(position.board, position.side, 0)
    for length in range(1, within + 1):
        if move := prover.mating_move(length):
            return unpacked(move), length
    return None


def mating_move(position: Position, within: int) -> Move | None:
    """The move that mates soonest, if one does in at most that many moves."""
    mate = shortest_mate(position, within)
    return mate[0] if mate else None


def best_defence(position: Position, within: int) -> Move | None:
    """The reply that holds out longest, if there are replies and all are mated in time."""
    lengths = {}
    for reply in replies(position):
        mate = shortest_mate(played(position, reply), within)
        if mate is None:
            return None
        lengths[reply] = mate[1]
    return max(lengths, key=lengths.__getitem__, default=None)


def escape(position: Position, within: int) -> Move | None:
    """A reply after which there is no mate in that many moves."""
    safe = (move for move in replies(position) if not mating_move(played(position, move), within))
    return next(safe, None)


def replies(position: Position) -> list[Move]:
    """Captures of the greatest pieces first: they are the likeliest escapes, and the plainest."""
    moves = legal_moves(position.board, position.side)
    return sorted(moves, key=lambda move: "rcnpab.".index(position.board[move[1]].lower()))
