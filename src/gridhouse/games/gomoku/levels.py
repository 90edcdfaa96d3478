"""What each level of the computer sees, and how far it looks."""

from typing import NamedTuple

from gridhouse.games.gomoku.shapes import ANY_NUMBER


class Eye(NamedTuple):
    """A player who goes by the look of the board, and overlooks rows as people do."""

    misses: tuple[float, float, float]
    """The odds against noticing a plain row of two, three and four of the other side's stones."""
    sees_forks: bool
    """Whether two threats made by one stone count for more than their sum."""
    whim: float
    """How far the worth of a move may be misjudged, as a share of it."""


class Reach(NamedTuple):
    """How far a player who searches looks. These bounds do not depend on the machine."""

    depth: int
    nodes: int
    solves: bool
    """Whether it also looks for long wins by threats, its own and the other side's."""


class Level(NamedTuple):
    seconds: float
    """The longest it thinks. Only the top level is meant to use it all."""
    sight: Eye | Reach


FULL_REACH = Reach(60, ANY_NUMBER, solves=True)

LEVELS = {
    "novice": Level(0.5, Eye((1.0, 0.4, 0.06), sees_forks=False, whim=0.5)),
    "easy": Level(0.5, Eye((0.25, 0.05, 0.004), sees_forks=False, whim=0.35)),
    "medium": Level(0.5, Eye((0.0, 0.002, 0.0), sees_forks=True, whim=0.1)),
    "hard": Level(1.0, Reach(1, 500, solves=False)),
    "expert": Level(1.5, Reach(4, 3_000, solves=True)),
    "master": Level(2.0, FULL_REACH),
}
TOP_LEVEL = "master"
