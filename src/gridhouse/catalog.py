"""The list of games. Each is imported when first asked for, to keep start-up short."""

from importlib import import_module
from typing import Any

from gridhouse.core.rules import Game

GAME_IDS = ("sudoku", "lianliankan", "tictactoe", "gomoku", "xiangqi")


def game(game_id: str) -> Game[Any]:
    if game_id not in GAME_IDS:
        raise KeyError(game_id)
    entry: Game[Any] = import_module(f"gridhouse.games.{game_id}.game").GAME
    return entry


def kernels_are_compiled() -> bool:
    """Whether every kernel was built. Where one was not, its Python source runs instead."""
    from importlib.machinery import ExtensionFileLoader
    from importlib.util import find_spec
    from pathlib import Path

    package = Path(__file__).parent
    for header in package.glob("games/*/**/*_kernel.pxd"):  # a bundle has no .py files
        spec = find_spec(".".join(header.relative_to(package.parent).with_suffix("").parts))
        if spec is None or not isinstance(spec.loader, ExtensionFileLoader):
            return False
    return True
