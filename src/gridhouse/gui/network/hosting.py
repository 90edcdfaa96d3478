"""The room server, run as a child of the window for as long as the player hosts."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment

from gridhouse.core.message import Message, printable
from gridhouse.text.language import current_language
from gridhouse.workers.wire import RUN_MODULE

_COMMAND = (*RUN_MODULE, "gridhouse", "serve", "--host", "all", "--announce", "--attached")
_GRACE_MILLISECONDS = 1500  # to withdraw its announcement


class HostedServer(QObject):
    def __init__(self, parent: QObject, folder: Path) -> None:
        super().__init__(parent)
        self.port: int | None = None
        self._folder = folder
        self._process: QProcess | None = None

    def start(
        self,
        name: str,
        ports: list[int],
        ready: Callable[[int], object],
        failed: Callable[[Message], object],
    ) -> None:
        """On the first of the ports that is free, where 0 is any."""
        if self.port is not None and (self.port in ports or 0 in ports):
            ready(self.port)
            return
        self.stop()
        process = self._process = QProcess(self)
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("GRIDHOUSE_HOME", str(self._folder))
        environment.insert("LANGUAGE", current_language())
        environment.insert("PYTHONIOENCODING", "utf-8")
        process.setProcessEnvironment(environment)

        def listening() -> None:
            if self.port is None and process.canReadLine():
                self.port = int(bytes(process.readLine().data()).rpartition(b":")[2])
                ready(self.port)

        def ended() -> None:
            said = bytes(process.readAllStandardError().data()).decode(errors="replace").strip()
            last = printable(said.rpartition("\n")[2].removeprefix("gridhouse: "), 200)
            port = self.port
            self.stop()
            if port is not None:  # its rooms are on disk, and their players are waiting
                self.start(name, [port], lambda _: None, failed)
            elif ports[1:]:
                self.start(name, ports[1:], ready, failed)
            else:
                failed(Message("{text}", text=last or process.errorString()))

        process.readyReadStandardOutput.connect(listening)
        process.finished.connect(ended)
        process.errorOccurred.connect(
            lambda error: ended() if error == QProcess.ProcessError.FailedToStart else None
        )
        process.start(_COMMAND[0], [*_COMMAND[1:], "--port", str(ports[0]), f"--name={name}"])

    def stop(self) -> None:
        process, self._process, self.port = self._process, None, None
        if process:
            process.blockSignals(True)
            process.closeWriteChannel()
            if not process.waitForFinished(_GRACE_MILLISECONDS):
                process.kill()
                process.waitForFinished(1000)
            process.deleteLater()
