from functools import partial

import click

from gridhouse.cli.inputs import STDIN, read_input
from gridhouse.cli.lines import whole_lines
from gridhouse.engines.gomocup_server import serve


@click.command("engine")
def command() -> None:
    """Play by the Gomocup protocol, on stdin and stdout."""
    serve(whole_lines(read_input(STDIN)), partial(print, flush=True))
