from functools import partial

import click

from gridhouse.cli.inputs import STDIN, read_input
from gridhouse.cli.lines import whole_lines
from gridhouse.engines.gomocup_server import serve
from gridhouse.games.gomoku.levels import LEVELS, TOP_LEVEL


@click.command("engine")
@click.option("--level", type=click.Choice(list(LEVELS)), default=TOP_LEVEL, show_default=True)
def command(level: str) -> None:
    """Play by the Gomocup protocol, on stdin and stdout."""
    serve(whole_lines(read_input(STDIN)), partial(print, flush=True), level)
