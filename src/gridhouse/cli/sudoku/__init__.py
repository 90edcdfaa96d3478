"""`gridhouse sudoku`: tools for files of puzzles."""

from gridhouse.cli.lazy import LazyGroup

command = LazyGroup(
    "sudoku",
    package=__name__,
    names=("solve", "generate", "rate", "explain", "convert"),
    help="Solve, generate, rate, explain and convert Sudoku puzzles.",
)
