import sys
from itertools import chain, repeat

import click

from gridhouse.cli.inputs import files_argument
from gridhouse.cli.sudoku.batch import answer_each
from gridhouse.games.sudoku.formats.writer import FORMATS


@click.command("convert")
@files_argument
@click.option("--to", "target", type=click.Choice(list(FORMATS)), default="line", show_default=True)
def command(files: tuple[str, ...], target: str) -> None:
    """Print each puzzle's givens in another format, solvable or not."""
    form = FORMATS[target]
    gaps = chain([""], repeat(form.between))
    invalid = "  <!-- invalid -->\n" if target == "opensudoku" else form.between + "invalid\n"
    sys.stdout.write(form.header)
    status = answer_each(
        files, lambda puzzle: (next(gaps) + form.puzzle(puzzle), None), invalid=invalid
    )
    print(form.footer, end="", flush=True)
    sys.exit(status)
