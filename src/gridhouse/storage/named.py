"""Games saved under a name of the player's choosing. The format is that of an autosave."""

import re
from pathlib import Path

from gridhouse.core.saved import SavedGame
from gridhouse.storage import files

SUFFIX = ".gridhouse"

_SAVE_START = re.compile(r'[^{]{0,4}\s*\{\s*"(?:version|id|game|level|record|elapsed|daily)"')


def head_of(path: Path) -> str:
    """The start of a file, roughly decoded, to tell what it is by. Raises `OSError`."""
    if path.is_fifo():  # a pipe can be read only once
        return ""
    with path.open("rb") as file:
        return file.read(400).replace(b"\0", b"").decode("latin-1")


def is_saved_game(head: str) -> bool:
    """Whether the file is meant as a saved game, sound or not."""
    return bool(_SAVE_START.match(head)) and ('"record"' in head or '"version"' in head)


def load(path: Path) -> SavedGame:
    return files.read(path, SavedGame)


def save(path: Path, saved: SavedGame) -> None:
    files.write(path, files.encode(saved))
