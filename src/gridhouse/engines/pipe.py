"""A conversation in lines with an outside engine, which may crash, hang or babble."""

import queue
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from gridhouse.core.errors import GridhouseError, reason_of
from gridhouse.core.message import Message
from gridhouse.workers import children

_LONGEST_LINE = 4096
_MOST_LINES_AHEAD = 1000


class EngineError(GridhouseError):
    """An outside engine did not do its part."""


class SilenceError(EngineError):
    """The time for an answer has run out."""


class Pipe:
    def __init__(self, command: Sequence[str]) -> None:
        try:
            self._process = children.start(command)
        except (OSError, ValueError, IndexError) as error:
            reason = reason_of(error) if isinstance(error, OSError) else str(error)
            raise EngineError(Message("it does not start: {reason}", reason=reason)) from error
        self._closed = False
        self._lines: queue.Queue[str | None] = queue.Queue(_MOST_LINES_AHEAD)
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, *lines: str) -> None:
        """An engine that has gone is noticed when its reply is awaited."""
        if stdin := self._process.stdin:
            with suppress(OSError):
                stdin.write("".join(f"{line}\n" for line in lines).encode())
                stdin.flush()

    def receive(self, deadline: float) -> str:
        try:
            if time.monotonic() > deadline:
                raise queue.Empty
            line = self._lines.get(timeout=max(0.0, deadline - time.monotonic()))
        except queue.Empty:
            raise SilenceError(Message("it did not answer in time")) from None
        if line is None:
            raise EngineError(Message("it stopped unexpectedly"))
        return line

    def close(self) -> None:
        self._closed = True
        children.stop(self._process)
        with suppress(OSError, subprocess.TimeoutExpired):
            self._process.wait(1)
            if self._process.stdin:
                self._process.stdin.close()

    def _listen(self) -> None:
        if stdout := self._process.stdout:
            with stdout:
                while not self._closed and (line := stdout.readline(_LONGEST_LINE)):
                    self._offer(line.decode(errors="replace").strip())
        self._offer(None)

    def _offer(self, line: str | None) -> None:
        while not self._closed:
            with suppress(queue.Full):
                return self._lines.put(line, timeout=0.2)
