"""Wording that holds for every game."""

from typing import Any

from gridhouse.core.rules import Game
from gridhouse.core.saved import SavedGame
from gridhouse.text.language import say, tr


def level_name(game: Game[Any], level: str) -> str:
    return say(game.levels[level]) if level in game.levels else tr("Own puzzle")


def describe_game(game: Game[Any], saved: SavedGame) -> str:
    """Such as "Medium · daily 2026-01-31"."""
    parts = [level_name(game, saved.level)]
    if saved.daily:
        parts.append(tr("daily {date}", date=saved.daily.isoformat()))
    if saved.time_limit:
        parts.append(tr("timed"))
    return " · ".join(parts)
