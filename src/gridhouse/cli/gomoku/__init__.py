"""`gridhouse gomoku`: the engine, and renju's forbidden points."""

from gridhouse.cli.lazy import LazyGroup

command = LazyGroup(
    "gomoku",
    package=__name__,
    names=("engine", "forbidden"),
    help="Run the Gomoku engine, or list forbidden points.",
)
