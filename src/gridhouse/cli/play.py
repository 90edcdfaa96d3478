import click

from gridhouse import catalog
from gridhouse.cli.launch import launch
from gridhouse.core.request import Request


@click.command("play")
@click.argument("game", type=click.Choice(catalog.GAME_IDS))
@click.argument("file", required=False)
@click.option("--new", is_flag=True, help="Start a new game. The one in progress is kept.")
@click.option("--level", help="Start a new game at this level.")
@click.option("--seed", type=int, help="Start the game that this number deals.")
@click.option("--daily", is_flag=True, help="Play today's game.")
@click.option(
    "--opponent", type=click.Choice(["computer", "human"]), help="For games of two players."
)
@click.option("--text", is_flag=True, help="Play in the terminal.")
def command(
    game: str,
    file: str | None,
    new: bool,
    level: str | None,
    seed: int | None,
    daily: bool,
    opponent: str | None,
    text: bool,
) -> None:
    """Open a game, or resume the one in progress. FILE is a saved game or a puzzle."""
    levels = catalog.game(game).levels
    if level is not None and level not in levels:
        raise click.BadParameter(f"choose from {', '.join(levels)}", param_hint="--level")
    if opponent:
        raise click.UsageError(f"{game} is played alone, so --opponent does not apply")
    if file and (level or daily or seed is not None):
        raise click.UsageError("FILE is the game, so --level, --seed and --daily do not apply")
    if daily and seed is not None:
        raise click.UsageError("--daily takes its seed from the date")
    is_new = new or daily or level is not None or seed is not None
    launch(Request(game, file, is_new, level, seed, daily), text=text)
