"""The computer's levels. The lower ones use heuristics alone, and the higher ones search."""

from typing import NamedTuple

from gridhouse.engines.scores import NO_NODE_LIMIT


class HeuristicLevel(NamedTuple):
    """A level that does not search, and overlooks rows as people do."""

    miss_odds: tuple[float, float, float]
    """The odds against noticing a plain row of two, three and four of the other side's stones."""
    sees_forks: bool
    """Whether two threats made by one stone count for more than their sum."""
    noise: float
    """The random error in a move's score, as a share of it."""


class SearchLevel(NamedTuple):
    """The limits of a level that searches. They do not depend on the machine's speed."""

    depth: int
    nodes: int
    miss_chance: float = 0
    """The chance of overlooking each move, when neither side has an open three or a four."""
    stops_at_proof: bool = False
    """Whether any win or loss will do, so that it need not look for the shortest."""


class Level(NamedTuple):
    seconds: float
    """The longest it thinks. Only the top level is meant to use it all."""
    strength: HeuristicLevel | SearchLevel


FULL_STRENGTH = SearchLevel(60, NO_NODE_LIMIT)

LEVELS = {
    "novice": Level(0.5, HeuristicLevel((1.0, 0.4, 0.06), sees_forks=False, noise=0.5)),
    "easy": Level(0.5, HeuristicLevel((0.25, 0.05, 0.004), sees_forks=False, noise=0.35)),
    "medium": Level(0.5, HeuristicLevel((0.0, 0.002, 0.0), sees_forks=True, noise=0.1)),
    "hard": Level(1.0, SearchLevel(1, 500, miss_chance=0.56)),
    "expert": Level(1.5, SearchLevel(2, 3_000, miss_chance=0.14)),
    "elite": Level(1.5, SearchLevel(8, 10_000)),
    "master": Level(2.0, FULL_STRENGTH),
}
TOP_LEVEL = "master"
