import click

from gridhouse.cli.inputs import STDIN, read_input
from gridhouse.cli.lines import whole_lines
from gridhouse.cli.options import engine_level_option
from gridhouse.cli.output import send_line
from gridhouse.engines.gomocup_server import serve
from gridhouse.games.gomoku.game import GAME


@click.command("engine")
@engine_level_option(GAME)
def command(level: str) -> None:
    """Play by the Gomocup protocol, on stdin and stdout."""
    serve(whole_lines(read_input(STDIN)), send_line, level)
