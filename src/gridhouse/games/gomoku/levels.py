"""What each level of the computer sees, and how far it looks."""

from typing import NamedTuple


class Eye(NamedTuple):
    """A player who goes by the look of the board, and overlooks rows as people do."""

    misses: tuple[float, float, float]
    """The odds against noticing a plain row of two, three and four of the other side's stones."""
    sees_forks: bool
    """Whether two threats made by one stone count for more than their sum."""
    whim: float
    """How far the worth of a move may be misjudged, as a share of it."""


class Level(NamedTuple):
    seconds: float
    """The longest it thinks. Only the top level is meant to use it all."""
    eye: Eye | None = None
    """A level that has one does not search."""
    depth: int | None = None
    nodes: int | None = None
    """Bounds that do not depend on the machine, so that the move does not either."""


LEVELS = {
    "novice": Level(0.5, Eye((1.0, 0.4, 0.06), sees_forks=False, whim=0.5)),
    "easy": Level(0.5, Eye((0.3, 0.08, 0.01), sees_forks=False, whim=0.4)),
    "medium": Level(0.5, Eye((0.0, 0.01, 0.0), sees_forks=True, whim=0.2)),
    "hard": Level(1.0, depth=2, nodes=1_000),
    "expert": Level(1.5, depth=5, nodes=8_000),
    "master": Level(2.0),
}
TOP_LEVEL = "master"
