"""Which game the command line asked for."""

from typing import NamedTuple


class Request(NamedTuple):
    """With no file and nothing new asked for, the game in progress is resumed."""

    game: str
    file: str | None = None
    new: bool = False
    level: str | None = None
    seed: int | None = None
    daily: bool = False
    variant: str | None = None
    size: tuple[int, int] | None = None
