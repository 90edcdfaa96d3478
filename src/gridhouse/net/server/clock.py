"""A room's time, and the alarm for a flag's fall or the end of a race."""

import asyncio
import time
from collections.abc import Callable

from gridhouse.net.server.facts import Facts


class RoomClock:
    """It stands still at `facts.elapsed`, as it does after a restart until a player is back."""

    def __init__(self, facts: Facts, ring: Callable[[], None]) -> None:
        self._facts = facts
        self._ring = ring
        self._began: float | None = None
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def running(self) -> bool:
        return self._began is not None

    @property
    def elapsed(self) -> float:
        began = self._began
        return self._facts.elapsed if began is None else round(time.monotonic() - began, 3)

    def run_from(self, elapsed: float) -> None:
        self._facts.elapsed, self._began = elapsed, time.monotonic() - elapsed

    def halt(self) -> None:
        self._facts.elapsed, self._began = self.elapsed, None
        self.set_alarm(None)

    def set_alarm(self, seconds: float | None) -> None:
        """One that is due sooner is left alone: ringing early costs less than resetting it."""
        loop = asyncio.get_running_loop()
        if self._alarm and (seconds is None or self._alarm.when() > loop.time() + seconds):
            self._alarm.cancel()
            self._alarm = None
        if self._alarm is None and seconds is not None and self.running:
            self._alarm = loop.call_later(seconds, self._go_off)

    def _go_off(self) -> None:
        self._alarm = None
        self._ring()
