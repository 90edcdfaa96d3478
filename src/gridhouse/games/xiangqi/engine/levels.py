"""The computer's levels. The lower ones use heuristics alone, and the higher ones search."""

from typing import NamedTuple

from gridhouse.engines.scores import NO_NODE_LIMIT
from gridhouse.games.xiangqi.engine.encoding import MAX_DEPTH


class HeuristicLevel(NamedTuple):
    """A level that looks one move ahead, and overlooks attacks as people do."""

    miss_chance: float
    """The chance of overlooking an enemy piece's attacks. It is halved for the last mover."""
    noise: int
    """The largest random error in a move's score. A horse is 400."""


class SearchLevel(NamedTuple):
    """The limits of a level that searches. They do not depend on the machine's speed."""

    depth: int
    nodes: int
    noise: int


class Level(NamedTuple):
    seconds: float
    """The longest it thinks. Only the top level is meant to use it all."""
    strength: HeuristicLevel | SearchLevel
    book_plies: int = 0
    """How long it follows the opening book."""


FULL_STRENGTH = SearchLevel(MAX_DEPTH, NO_NODE_LIMIT, noise=0)

LEVELS = {
    "novice": Level(0.5, HeuristicLevel(miss_chance=0.6, noise=60)),
    "easy": Level(0.5, HeuristicLevel(miss_chance=0.12, noise=30)),
    "medium": Level(1.0, SearchLevel(1, 600, noise=180), book_plies=2),
    "hard": Level(1.5, SearchLevel(2, 1_200, noise=60), book_plies=6),
    "expert": Level(1.5, SearchLevel(6, 5_000, noise=10), book_plies=10),
    "elite": Level(2.0, SearchLevel(10, 30_000, noise=0), book_plies=12),
    "master": Level(2.0, FULL_STRENGTH, book_plies=16),
}
TOP_LEVEL = "master"
