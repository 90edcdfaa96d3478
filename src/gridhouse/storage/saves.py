"""Unfinished games, a file each."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from gridhouse.core.errors import GridhouseError, NewerVersionError, reason_of
from gridhouse.core.message import Message
from gridhouse.core.record import Record
from gridhouse.core.rules import Game, Seconds
from gridhouse.core.saved import SavedGame
from gridhouse.play.match import open_session
from gridhouse.play.session import Session
from gridhouse.storage import files


class _ClockFile(msgspec.Struct):
    elapsed: Seconds


class Unfinished(NamedTuple):
    path: Path
    session: Session[Any]
    modified: float


class Saves:
    """One game's folder of saves."""

    def __init__(self, folder: Path, game: Game[Any], notify: files.Notify) -> None:
        self.folder = folder
        self.game = game
        self._notify = notify
        self._reported: set[Path] = set()

    def unfinished(self) -> Iterator[Unfinished]:
        """The latest played first. Each is read and replayed only when it is asked for."""
        dated = []
        with suppress(OSError):
            for path in self.folder.glob("*.json"):
                with suppress(OSError):
                    dated.append((path.stat().st_mtime_ns, path))
        for modified, path in sorted(dated, reverse=True):
            if (session := self._load(path)) and not session.ending:
                yield Unfinished(path, session, modified / 1e9)

    def write(self, path: Path | None, expected: Record | None, saved: SavedGame) -> Path:
        """Write to `path` if it still holds the `expected` record, and else to a new file.

        So when two copies play on from one save, both lines of play are kept. Raises `OSError`.
        """
        with files.locked(self.folder):
            if path is None or not _holds(path, expected):
                path = self.folder / f"{os.urandom(8).hex()}.json"
            files.write(path, files.encode(saved))
        return path

    def write_clock(self, path: Path, elapsed: float) -> None:
        """The clock has a file of its own, which is cheap to write every second."""
        if path.exists():
            data = files.encode(_ClockFile(round(elapsed, 2)))
            files.write(path.with_suffix(".clock"), data, durable=False)

    def remove(self, path: Path, expected: Record | None) -> None:
        """Remove the save, unless another copy has played on in it. Raises `OSError`."""
        with files.locked(self.folder):
            if _holds(path, expected):
                files.remove(path.with_suffix(".clock"))  # first, or a crash would strand it
                files.remove(path)

    def _load(self, path: Path) -> Session[Any] | None:
        try:
            saved = files.read(path, SavedGame)
            with suppress(OSError, GridhouseError):
                elapsed = files.read(path.with_suffix(".clock"), _ClockFile).elapsed
                saved = msgspec.structs.replace(saved, elapsed=max(elapsed, saved.elapsed))
            return open_session(self.game, saved)
        except FileNotFoundError:  # another copy has just finished it
            pass
        except NewerVersionError as error:
            self._report(path, error.message)
        except GridhouseError as error:
            try:
                files.set_aside(path, error.message, self._notify)
            except OSError:
                self._report(path, error.message)
        except OSError as error:
            self._report(path, reason_of(error))
        return None

    def _report(self, path: Path, reason: Message) -> None:
        if path not in self._reported:
            self._reported.add(path)
            self._notify(files.left_alone(path, reason))


def _holds(path: Path, record: Record | None) -> bool:
    try:
        return files.read(path, SavedGame).record == record
    except (OSError, GridhouseError):
        return False
