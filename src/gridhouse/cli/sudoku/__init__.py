"""`gridhouse sudoku`: tools for files of puzzles."""

from gridhouse.cli.lazy import LazyGroup

command = LazyGroup(
    "sudoku",
    package=__name__,
    names=("solve", "generate", "rate", "explain", "convert", "print"),
    help="Solve, generate, rate, explain, convert and print Sudoku puzzles.",
)
