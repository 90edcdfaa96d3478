import json
from functools import partial

import click

from gridhouse.cli.batch import print_new
from gridhouse.cli.options import count_option, jobs_option, level_for, seed_option, size_option
from gridhouse.core.rules import Order
from gridhouse.games.lianliankan.game import GAME


@click.command("deal")
@click.option("--level", type=click.Choice(list(GAME.levels)), help="By default medium.")
@click.option(
    "--gravity", type=click.Choice(list(GAME.variants.names)), default="none", show_default=True
)
@size_option
@count_option
@seed_option
@jobs_option
def command(
    level: str | None,
    gravity: str,
    size: tuple[int, int] | None,
    count: int,
    seed: int | None,
    jobs: int | None,
) -> None:
    """Print winnable boards as JSON, each with its solution."""
    order = Order(level_for(GAME, level, size) or GAME.usual_level, gravity)
    print_new(partial(_make, order._replace(size=size or order.size)), count, seed, jobs)


def _make(order: Order, seed: int) -> str:
    dealt = GAME.deal(order, seed)
    return json.dumps(dealt.setup | {"solution": dealt.solution})
