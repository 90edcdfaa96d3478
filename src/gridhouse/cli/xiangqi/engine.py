import sys

import click

from gridhouse.cli.inputs import STDIN, read_input
from gridhouse.cli.lines import whole_lines
from gridhouse.engines.uci_server import serve
from gridhouse.games.xiangqi.levels import LEVELS, TOP_LEVEL


@click.command("engine")
@click.option("--level", type=click.Choice(list(LEVELS)), default=TOP_LEVEL, show_default=True)
def command(level: str) -> None:
    """Play by UCI or UCCI, on stdin and stdout."""
    serve(whole_lines(read_input(STDIN)), _say, level)


def _say(line: str) -> None:
    sys.stdout.write(f"{line}\n")  # in one piece, since two threads speak
    sys.stdout.flush()
