"""Lets a Python thread call on the window without touching Qt."""

import socket
from contextlib import suppress

from PySide6.QtCore import QObject, QSocketNotifier, Signal


class Waker(QObject):
    woken = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._heard, self._rung = socket.socketpair()
        for end in (self._heard, self._rung):
            end.setblocking(False)
        self._notifier = QSocketNotifier(self._heard.fileno(), QSocketNotifier.Type.Read, self)
        self._notifier.activated.connect(self._drain)

    def wake(self) -> None:
        """From any thread. A full or closed socket means that no more waking is needed."""
        with suppress(OSError):
            self._rung.send(b"!")

    def close(self) -> None:
        self._notifier.setEnabled(False)
        self._heard.close()
        self._rung.close()

    def _drain(self) -> None:
        with suppress(OSError):
            self._heard.recv(4096)
        self.woken.emit()
