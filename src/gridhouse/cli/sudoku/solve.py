import sys

import click

from gridhouse.cli.inputs import files_argument
from gridhouse.cli.sudoku.batch import answer_each
from gridhouse.games.sudoku.solver import solve


@click.command("solve")
@files_argument
def command(files: tuple[str, ...]) -> None:
    """Print each puzzle's solution, or "none", or "multiple"."""
    sys.exit(answer_each(files, lambda puzzle: (solve(puzzle) + "\n", None)))
