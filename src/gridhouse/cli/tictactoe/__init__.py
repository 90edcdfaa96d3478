"""`gridhouse tictactoe`: perfect play."""

from gridhouse.cli.lazy import LazyGroup

command = LazyGroup(
    "tictactoe", package=__name__, names=("best",), help="Find perfect Tic-tac-toe moves."
)
