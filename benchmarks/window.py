"""Launch time, memory and idle CPU, beside KSudoku.

Needs Linux, an X display of its own with a window manager, xprop and xdotool.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measuring import COMMAND, report

LAUNCHES = 11
IDLE_SECONDS = 10
EMPTY_WINDOW = """
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel
application, window = QApplication([]), QLabel("Empty")
window.show()
application.exec()
"""


@contextmanager
def launched(command: list[str]) -> Iterator[tuple[int, float]]:
    """The process, and the seconds until the window manager took its window."""
    spying = ["xprop", "-root", "-spy", "_NET_CLIENT_LIST"]
    with subprocess.Popen(spying, stdout=subprocess.PIPE) as spy:
        before = spy.stdout.readline()
        start = time.perf_counter()
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as program:
            while spy.stdout.readline() == before:
                pass
            seconds = time.perf_counter() - start
            spy.kill()
            try:
                yield program.pid, seconds
            finally:
                program.kill()
    time.sleep(0.3)


def family(pid: int) -> list[int]:
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for task in tasks for child in task.read_text().split()]
    return [pid, *(member for child in children for member in family(child))]


def pss_megabytes(pid: int) -> float:
    texts = (Path(f"/proc/{member}/smaps_rollup").read_text() for member in family(pid))
    return sum(int(text.split("Pss:")[1].split()[0]) for text in texts) / 1024


def idle_percent(pid: int) -> float:
    def busy() -> float:
        files = (
            path for one in family(pid) for path in Path(f"/proc/{one}/task").glob("*/schedstat")
        )
        return sum(int(path.read_text().split()[0]) for path in files) / 1e9

    before = busy()
    time.sleep(IDLE_SECONDS)
    return 100 * max(0.0, busy() - before) / IDLE_SECONDS


def press(*keys: str) -> None:
    for key in keys:
        time.sleep(1)
        subprocess.run(["xdotool", "key", key], check=True)
    time.sleep(3)


def main(ksudoku: str) -> None:
    commands = {
        "KSudoku": [ksudoku],
        "Home": [COMMAND],
        "A Sudoku under way": [COMMAND, "play", "sudoku"],
        "An empty PySide6 window": [sys.executable, "-c", EMPTY_WINDOW],
    }
    subprocess.run(
        [COMMAND, "play", "sudoku", "--text"], input=b"hint\n", capture_output=True, check=True
    )
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(LAUNCHES):
        for name, command in commands.items():
            with launched(command) as (_, taken):
                times[name].append(1000 * taken)
    theirs = statistics.median(times["KSudoku"])
    for name, each in times.items():
        median = statistics.median(each)
        report(f"Launch, ms: {name}", f"{median:.0f}, {median / theirs:.2f} times KSudoku's")
    with launched([ksudoku]) as (pid, _):
        press("alt+a", "Return")
        theirs, their_idle = pss_megabytes(pid), idle_percent(pid)
    with launched([COMMAND]) as (pid, _):
        press("Return", "5", "h", "h", "h")
        ours, ticking = pss_megabytes(pid), idle_percent(pid)
        press("p")
        paused = idle_percent(pid)
    report(
        "Memory in a game, PSS in MB", f"{ours:.0f} against KSudoku's {theirs:.0f}", ours <= theirs
    )
    report("CPU with the clock running, %", f"{ticking:.2f} against KSudoku's {their_idle:.2f}")
    report("CPU when paused, %", f"{paused:.3f}", paused < 0.01)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ksudoku", required=True)
    peer = parser.parse_args().ksudoku
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(GRIDHOUSE_HOME=f"{folder}/gridhouse", XDG_CONFIG_HOME=folder)
        main(peer)
