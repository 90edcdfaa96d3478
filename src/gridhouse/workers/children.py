"""Programs that a job has started. They end with the process that runs the job."""

import atexit
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

_running: dict[subprocess.Popen[bytes], Callable[[], object]] = {}
"""Each with what kills its whole family."""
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
        _running[process] = _family_killer(process.pid)
    return process


def stop(process: subprocess.Popen[bytes]) -> None:
    """And whatever it has started in turn, since many engines are a script round a program."""
    if kill_family := _running.pop(process, None):
        with suppress(OSError):
            kill_family()
        with suppress(OSError):
            process.kill()  # in case it left its family, or could not be given one


def _family_killer(pid: int) -> Callable[[], object]:
    if sys.platform == "win32":
        from gridhouse.workers.windows_job import enclose

        return enclose(pid)
    return lambda: os.killpg(pid, signal.SIGKILL)


@atexit.register
def stop_all() -> None:
    with _starting:
        for process in list(_running):
            stop(process)
