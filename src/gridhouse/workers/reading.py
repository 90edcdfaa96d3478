"""The job of reading a file, or text that was pasted."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from gridhouse.core.decoding import chunks_of
from gridhouse.core.errors import UnreadableError, reason_of

_Result = TypeVar("_Result")


def read_source(source: Path | str, read: Callable[[Iterable[bytes]], _Result]) -> _Result:
    if isinstance(source, str):
        return read([source.encode(errors="replace")])
    try:
        with source.open("rb") as file:
            return read(chunks_of(file))
    except OSError as error:
        raise UnreadableError(reason_of(error)) from error
