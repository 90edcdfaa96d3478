"""The `gridhouse` command, and the commands below it."""

import click

from gridhouse import __version__, catalog
from gridhouse.cli.launch import launch
from gridhouse.cli.lazy import LazyGroup


def _print_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        compiled = catalog.kernels_are_compiled()
        kernels = "compiled" if compiled else "not compiled: plain Python, which is slower"
        click.echo(f"Gridhouse {__version__} (kernels {kernels})")
        context.exit()


@click.group(
    "gridhouse",
    cls=LazyGroup,
    package="gridhouse.cli",
    names=("play", "saved", "serve", "join", "desktop", *catalog.GAME_IDS),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether the kernels are compiled.",
)
@click.pass_context
def command(context: click.Context) -> None:
    """Classic grid games. With no command, opens the window."""
    if context.invoked_subcommand is None:
        launch(None)
