"""What each level of the computer sees, and how far it looks."""

from typing import NamedTuple

from gridhouse.games.xiangqi.layout import ANY_NUMBER, DEEPEST


class Eye(NamedTuple):
    """A player who looks one move ahead, and overlooks attacks as people do."""

    misses: float
    """The odds against noticing what an enemy piece can do. Less for the piece that just moved."""
    whim: int
    """How far a move may be misjudged. A horse is 400."""


class Reach(NamedTuple):
    """How far a player who searches looks. These bounds do not depend on the machine."""

    depth: int
    nodes: int
    whim: int


class Level(NamedTuple):
    seconds: float
    """The longest it thinks. Only the top level is meant to use it all."""
    sight: Eye | Reach


FULL_REACH = Reach(DEEPEST, ANY_NUMBER, whim=0)

LEVELS = {
    "novice": Level(0.5, Eye(misses=0.6, whim=60)),
    "easy": Level(0.5, Eye(misses=0.12, whim=30)),
    "medium": Level(1.0, Reach(1, 600, whim=150)),
    "hard": Level(1.5, Reach(3, 1_200, whim=40)),
    "expert": Level(1.5, Reach(7, 7_000, whim=10)),
    "master": Level(2.0, FULL_REACH),
}
TOP_LEVEL = "master"
