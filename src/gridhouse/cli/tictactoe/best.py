import sys
from random import Random

import click

from gridhouse.cli.inputs import files_argument
from gridhouse.cli.lines import answer_lines
from gridhouse.games.tictactoe.perfect import best_moves
from gridhouse.games.tictactoe.rules import square_name


@click.command("best")
@files_argument
@click.option("--seed", type=int, help="Makes the choice among equal moves repeatable.")
def command(files: tuple[str, ...], seed: int | None) -> None:
    """For each line of nine X, O or dots, top row first: a perfect move."""
    random = Random(seed)
    sys.exit(answer_lines(files, lambda line: square_name(random.choice(best_moves(line.upper())))))
