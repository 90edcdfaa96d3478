import json
from random import Random

import click

from gridhouse.cli.options import level_for, size_option
from gridhouse.cli.progress import Progress
from gridhouse.core.rules import Order
from gridhouse.games.lianliankan.dealer import deal
from gridhouse.games.lianliankan.game import GAME
from gridhouse.games.lianliankan.gravity import GRAVITIES


@click.command("deal")
@click.option("--level", type=click.Choice(list(GAME.levels)), help="By default medium.")
@click.option("--gravity", type=click.Choice(list(GRAVITIES)), default="none", show_default=True)
@size_option
@click.option("--count", type=click.IntRange(min=0), default=1, show_default=True)
@click.option("--seed", type=int, help="The same seed gives the same deals.")
def command(
    level: str | None, gravity: str, size: tuple[int, int] | None, count: int, seed: int | None
) -> None:
    """Print winnable boards as JSON, each with its solution."""
    order = Order(level_for(GAME, level, size) or GAME.usual_level, gravity)
    order = order._replace(size=size or order.size)
    random = Random(seed)
    with Progress(count) as progress:
        for _ in range(count):
            dealt = deal(order, random)
            print(json.dumps(dealt.setup | {"solution": dealt.solution}), flush=True)
            progress.advance()
