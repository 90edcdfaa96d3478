"""Safe handling of single files: atomic writes, locks, format versions and setting aside."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from gridhouse.core.errors import NewerVersionError, UnreadableError, reason_of
from gridhouse.core.message import Message, printable

FORMAT_VERSION = 1
LARGEST_FILE = 8_000_000  # bytes

Notify = Callable[[Message], None]
"""Tells the player of a problem that does not stop play."""

_Stored = TypeVar("_Stored")
_LOCK_PATIENCE = 2.0  # seconds; a copy that was suspended must not freeze this one


class _Header(msgspec.Struct):
    version: int


def encode(value: msgspec.Struct) -> bytes:
    return msgspec.json.encode({"version": FORMAT_VERSION, **msgspec.to_builtins(value)}) + b"\n"


def decode(data: bytes, kind: type[_Stored]) -> _Stored:
    """Raises `NewerVersionError` before it looks at anything but the version."""
    try:
        version = msgspec.json.decode(data, type=_Header).version
        if version > FORMAT_VERSION:
            raise NewerVersionError(Message("it was written by a newer version of Gridhouse"))
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        detail = printable(str(error), 80)
        raise UnreadableError(Message("its content is damaged ({detail})", detail=detail)) from None


def read(path: Path, kind: type[_Stored]) -> _Stored:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise UnreadableError(Message("it is larger than {limit:,} bytes", limit=LARGEST_FILE))
    if not data.startswith(b'{"'):  # an editor may have saved it in its own encoding
        import json

        with suppress(UnicodeError):
            data = data.decode(json.detect_encoding(data)).encode()
    return decode(data, kind)


def write(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replace the file in one step: a reader, or a crash, sees the old content or the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise


def set_aside(path: Path, reason: Message, notify: Notify) -> None:
    """Move a damaged file out of the way, under a name that nothing will overwrite."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    kept = path.with_name(f"{path.name}.{stamp}-{os.urandom(2).hex()}.damaged")
    path.rename(kept)
    notify(
        Message(
            "{name} could not be read: {reason}. It was set aside as {path}",
            name=path.name,
            reason=reason,
            path=str(kept),
        )
    )


def left_alone(path: Path, reason: Message) -> Message:
    return Message("{path} was left alone: {reason}.", path=str(path), reason=reason)


class NotSaved(Message):
    """A warning that holds only until a save succeeds again."""


def not_saved(folder: Path, error: OSError) -> NotSaved:
    return NotSaved(
        "Cannot save in {folder}: {reason}. You can play on, but progress is not being kept.",
        folder=str(folder),
        reason=reason_of(error),
    )


@contextmanager
def locked(folder: Path, patience: float = _LOCK_PATIENCE) -> Iterator[None]:
    """Keep other copies of the program out of the folder, which is made if need be.

    The system drops the lock when its process dies, so a crash leaves none behind.
    """
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("ab") as file:
        deadline = time.monotonic() + patience
        while not _try_lock(file.fileno()):
            if time.monotonic() > deadline:
                raise TimeoutError("another copy of Gridhouse holds the folder")
            time.sleep(0.002)
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # a file system without locks: better to save unguarded than not at all
        return True
    return True
