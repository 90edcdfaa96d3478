"""Runs one fenced block of the docs. `check` raises if the block does not do what it shows."""

import doctest
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import sysconfig
from contextlib import suppress

import pytest

from tests.docs.commands import faults_in
from tests.docs.pages import ROOT, text_of

_DATA = ("text", "toml", "ini", "yaml", "mermaid")
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)$", re.MULTILINE)


def check(block):
    """The working folder is a scratch one."""
    if block.mark == "from":
        _check_excerpt(block)
    elif block.mark == "not run":
        _check_unrun(block)
    elif block.language not in _DATA:
        assert block.language in _RUNNERS, "name a language that the tests know, or mark the block"
        _RUNNERS[block.language](block)


def _check_excerpt(block):
    """A line of three dots stands for lines that are left out."""
    source = text_of(ROOT / block.detail)
    for part in re.split(r"^ *\.\.\.\n", block.text, flags=re.MULTILINE):
        _, found, source = source.partition(part.strip("\n"))
        assert found, f"not in {block.detail}:\n{part}"


def _check_unrun(block):
    if block.language == "python":
        compile(block.text, block.place, "exec")
        return
    commands = _COMMAND.findall(block.text) if block.language == "console" else [block.text]
    lines = "\n".join(commands).replace("\\\n", " ").splitlines()
    assert [fault for line in lines for fault in faults_in(line)] == []


def _run_python(block):
    exec(compile(block.text, block.place, "exec"), {"__name__": "example"})


def _run_doctest(block):
    test = doctest.DocTestParser().get_doctest(block.text, {}, block.place, None, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    failed, attempted = runner.run(test, out=report.append)
    assert attempted and not failed, "".join(report)


def _run_console(block):
    """Each command is echoed as the page shows it, so the whole output must equal the block."""
    commands = _COMMAND.findall(block.text)
    output = _shell("".join(f"printf '$ %s\\n' {shlex.quote(one)}\n{one}\n" for one in commands))
    assert doctest.OutputChecker().check_output(block.text, output, doctest.ELLIPSIS), output


def _shell(script):
    assert not re.search(r"--host|--announce", script), "examples that run stay on loopback"
    if sys.platform == "win32":
        pytest.skip("the examples are written for a POSIX shell")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    with subprocess.Popen(
        ["sh", "-ec", script],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"PATH": path, "PYTHONUTF8": "1"},
        start_new_session=True,
    ) as shell:
        try:
            output, errors = shell.communicate(timeout=120)
        finally:
            with suppress(OSError):
                os.killpg(shell.pid, signal.SIGKILL)
    assert shell.returncode == 0 and "Traceback" not in errors, errors
    return output


_RUNNERS = {
    "python": _run_python,
    "pycon": _run_doctest,
    "console": _run_console,
    "sh": lambda block: _shell(block.text),
    "json": lambda block: json.loads(block.text),
}
