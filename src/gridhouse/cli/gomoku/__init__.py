"""`gridhouse gomoku`: the engine, records, and renju's forbidden points."""

from gridhouse.cli.lazy import LazyGroup

command = LazyGroup(
    "gomoku",
    package=__name__,
    names=("convert", "engine", "forbidden"),
    help="Run the Gomoku engine, convert records, or list forbidden points.",
)
