"""The robot: it plays a winning line at a pace that can be watched."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from gridhouse.games.lianliankan.advice import PATIENT_SECONDS
from gridhouse.games.lianliankan.solver import Analysis, Prospect
from gridhouse.gui.games.lianliankan.adviser import Adviser

_SLOWEST, _FASTEST = 900, 30  # milliseconds from one tile to the next


class Robot(QObject):
    gave_up = Signal(Analysis)

    def __init__(self, adviser: Adviser, touch: Callable[[int], object]) -> None:
        """It touches one tile at a time, as a player does."""
        super().__init__(adviser)
        self._adviser = adviser
        self._touch = touch
        self._run: object | None = None
        self._second: int | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._step)

    @property
    def running(self) -> bool:
        return self._run is not None

    def set_speed(self, percent: int) -> None:
        self._timer.setInterval(round(_SLOWEST * (_FASTEST / _SLOWEST) ** (percent / 100)))

    def start(self) -> None:
        self._run, self._second = object(), None
        self._step()

    def stop(self) -> None:
        self._run = None
        self._timer.stop()

    def _step(self) -> None:
        run = self._run

        def begin_pair(analysis: Analysis) -> None:
            if run is not self._run:  # stopped while the worker was thinking
                return
            if analysis.prospect is Prospect.WINNABLE:
                first, self._second = analysis.line[0]
                self._touch_and_wait(first)
            else:
                self.stop()
                self.gave_up.emit(analysis)

        if self._second is None:
            self._adviser.ask(begin_pair, PATIENT_SECONDS)
        else:
            second, self._second = self._second, None
            self._touch_and_wait(second)

    def _touch_and_wait(self, cell: int) -> None:
        self._timer.start()
        self._touch(cell)
