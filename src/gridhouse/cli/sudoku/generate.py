from random import Random

import click

from gridhouse.cli.progress import Progress
from gridhouse.games.sudoku.generator import GIVENS, generate
from gridhouse.games.sudoku.levels import LEVELS
from gridhouse.games.sudoku.symmetry import DEFAULT_SYMMETRY, SYMMETRIES


@click.command("generate")
@click.option(
    "--level",
    type=click.Choice(list(LEVELS)),
    help="By default medium, or any difficulty when --givens is set.",
)
@click.option("--givens", type=click.IntRange(GIVENS[0], GIVENS[-1]), help="Exactly this many.")
@click.option(
    "--symmetry", type=click.Choice(list(SYMMETRIES)), default=DEFAULT_SYMMETRY, show_default=True
)
@click.option("--count", type=click.IntRange(min=0), default=1, show_default=True)
@click.option("--seed", type=int, help="The same seed gives the same puzzles.")
def command(
    level: str | None, givens: int | None, symmetry: str, count: int, seed: int | None
) -> None:
    """Print new puzzles, each with one solution."""
    if level is None and givens is None:
        level = "medium"
    random = Random(seed)
    with Progress(count) as progress:
        for _ in range(count):
            print(generate(random, level, givens, symmetry), flush=True)
            progress.advance()
