"""Standard input, read in a thread so that a game can be followed while nobody types."""

import io
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

_LONGEST_LINE = 4096
_READ_AHEAD = 1000  # lines


class Typist:
    def __init__(self, wake: Callable[[], None]) -> None:
        self.is_person = sys.stdin is not None and sys.stdin.isatty()
        self._lines: queue.Queue[str] = queue.Queue(_READ_AHEAD)
        self._next: str | None = None
        self._at_end = False
        self._wake = wake
        threading.Thread(target=self._read, name="gridhouse-input", daemon=True).start()

    @property
    def has_finished(self) -> bool:
        return self._at_end and self.peek() is None

    def peek(self) -> str | None:
        if self._next is None:
            with suppress(queue.Empty):
                self._next = self._lines.get_nowait()
        return self._next

    def advance(self) -> None:
        self._next = None

    def _read(self) -> None:
        # Not through the usual buffer: Python aborts at exit if a thread is waiting in that.
        raw = getattr(getattr(sys.stdin, "buffer", None), "raw", None)
        source = io.TextIOWrapper(raw, sys.stdin.encoding, "replace") if raw else sys.stdin
        with suppress(OSError):
            while source and (line := source.readline(_LONGEST_LINE)):
                rest = line
                while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
                    rest = source.readline(_LONGEST_LINE)
                if line := line.strip().strip("\ufeff"):
                    self._lines.put(line)
                    self._wake()
        self._at_end = True
        self._wake()
