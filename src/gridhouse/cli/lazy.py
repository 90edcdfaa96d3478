"""A group of commands that imports only the one that is called."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import click


class LazyGroup(click.Group):
    """Each name is a module of `package` that defines `command`. One without a module is left out.

    So a game that has no commands of its own needs no package here.
    """

    def __init__(self, *args: Any, package: str, names: Sequence[str], **options: Any) -> None:  # noqa: ANN401
        super().__init__(*args, **options)
        self._modules = {name: f"{package}.{name}" for name in names}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(filter(self._exists, self._modules))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if not self._exists(cmd_name):
            return None
        command: click.Command = import_module(self._modules[cmd_name]).command
        return command

    def _exists(self, name: str) -> bool:
        return name in self._modules and find_spec(self._modules[name]) is not None
