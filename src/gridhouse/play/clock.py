"""Playing time."""

import time
from collections.abc import Callable


class Clock:
    """A stopwatch. It starts stopped."""

    def __init__(self, elapsed: float = 0.0, now: Callable[[], float] = time.monotonic) -> None:
        self._banked = elapsed
        self._now = now
        self._started: float | None = None

    @property
    def running(self) -> bool:
        return self._started is not None

    @property
    def elapsed(self) -> float:
        return self._banked + (0.0 if self._started is None else self._now() - self._started)

    def start(self) -> None:
        if self._started is None:
            self._started = self._now()

    def stop(self) -> None:
        self._banked, self._started = self.elapsed, None
