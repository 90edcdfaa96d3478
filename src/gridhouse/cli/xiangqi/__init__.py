"""`gridhouse xiangqi`: the engine, records, and rulings."""

from gridhouse.cli.lazy import LazyGroup

command = LazyGroup(
    "xiangqi",
    package=__name__,
    names=("convert", "engine", "judge"),
    help="Run the Xiangqi engine, convert records, or judge games.",
)
