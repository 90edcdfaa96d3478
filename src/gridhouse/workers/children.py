"""Programs that a job has started. They end with the process that runs the job."""

import atexit
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

_running: set[subprocess.Popen[bytes]] = set()
_starting = threading.RLock()


def start(command: Sequence[str]) -> subprocess.Popen[bytes]:
    """Without a shell, in the program's own folder, where engines look for their files."""
    program = Path(command[0])
    with _starting:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=program.parent if program.is_absolute() else None,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        _running.add(process)
    return process


def stop(process: subprocess.Popen[bytes]) -> None:
    """And whatever it has started in turn, since many engines are a script round a program."""
    if process in _running:
        _running.discard(process)
        with suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)


@atexit.register
def stop_all() -> None:
    with _starting:
        for process in list(_running):
            stop(process)
