import click

from gridhouse.cli.inputs import STDIN, in_file, read_input
from gridhouse.core.errors import GridhouseError
from gridhouse.games.gomoku.game import read, write


@click.command("convert")
@click.argument("file", default=STDIN)
@click.option("--to", "form", type=click.Choice(["moves", "psq", "sgf"]), default="moves")
def command(file: str, form: str) -> None:
    """Check a record (psq, SGF or a list of moves), and write it in another form."""
    try:
        text = write(form, read(read_input(file)))
    except GridhouseError as error:
        raise GridhouseError(in_file(file, error.message)) from error
    click.echo(text.encode(), nl=form == "moves")
