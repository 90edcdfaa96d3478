"""The `gridhouse` command."""

import os
import sys
from io import TextIOWrapper

import click

from gridhouse import __version__, catalog
from gridhouse.cli.lazy import LazyGroup
from gridhouse.cli.output import tell
from gridhouse.core.errors import GridhouseError
from gridhouse.text.language import say, set_language, system_language


def _print_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        compiled = catalog.kernels_are_compiled()
        kernels = "compiled" if compiled else "not compiled: plain Python, which is slower"
        click.echo(f"Gridhouse {__version__} (kernels {kernels})")
        context.exit()


@click.group(
    cls=LazyGroup,
    package="gridhouse.cli",
    names=("play", "saved", *catalog.GAME_IDS),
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
def gridhouse(context: click.Context) -> None:
    """Classic grid games. With no command, opens the window."""
    if context.invoked_subcommand is None:
        from gridhouse.cli.launch import launch

        launch(None)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # Output is flushed wherever someone may be waiting, so buffering is always safe.
            stream.reconfigure(errors="replace", write_through=False)
    set_language(system_language())
    try:
        gridhouse(prog_name="gridhouse")
    except GridhouseError as error:
        tell(f"gridhouse: {say(error.message)}")
        sys.exit(1)
    except OSError as error:
        tell(f"gridhouse: {error.strerror or error}")
        os._exit(1)  # a normal exit would try to flush the failed stream again
