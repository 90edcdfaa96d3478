"""What the benchmarks share."""

import os
import subprocess
import sysconfig
from collections.abc import Sequence
from pathlib import Path

COMMAND = str(Path(sysconfig.get_path("scripts"), "gridhouse"))
"""The installed program, as players run it."""


def cpu_seconds(command: Sequence[str], stdin: bytes = b"") -> tuple[float, list[str]]:
    """The user and system time of a whole command, start-up included, and its lines of output."""
    before = os.times()
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True)
    after = os.times()
    spent = after.children_user + after.children_system
    return spent - before.children_user - before.children_system, done.stdout.decode().splitlines()


def report(name: str, figure: str, verdict: bool | None = None) -> None:
    mark = {None: "", True: "  [met]", False: "  [MISSED]"}[verdict]
    print(f"{name:<46}{figure}{mark}", flush=True)
