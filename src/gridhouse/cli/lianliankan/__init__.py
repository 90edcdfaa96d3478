"""`gridhouse lianliankan`: deal and solve boards."""

from gridhouse.cli.lazy import LazyGroup

command = LazyGroup(
    "lianliankan",
    package=__name__,
    names=("deal", "solve"),
    help="Deal and solve Lianliankan boards.",
)
