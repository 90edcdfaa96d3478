import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
os.environ["GRIDHOUSE_TRACEBACK"] = "1"  # an unexpected error is printed as well as logged
os.environ["GRIDHOUSE_INTERFACE"] = "127.0.0.1"  # no test listens or browses on a real network
os.environ["PYTHONUTF8"] = "1"  # for pytest's workers: tests read and write text as UTF-8
if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + "\\Fonts"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a fifth of the tests' time is spent waiting."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real player's folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GRIDHOUSE_HOME", str(folder))
    monkeypatch.delenv("PYTHONUTF8")  # the program must cope with the system's own encoding
    return folder


@pytest.fixture
def beyond(tmp_path, monkeypatch):
    """A Sudoku beyond logic, since nested chains are turned off here and in child processes."""
    from gridhouse.games.sudoku.techniques.chains import nested
    from tests.games.sudoku.oracle import BEYOND

    monkeypatch.setattr(nested, "LEVELS", {})
    folder = tmp_path / "startup"
    folder.mkdir()
    (folder / "sitecustomize.py").write_text(f"import {nested.__name__} as n; n.LEVELS = {{}}")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    return BEYOND


@pytest.fixture(scope="session")
def corpus():
    folder = Path(os.environ.get("GRIDHOUSE_CORPUS", "no corpus"))
    if not folder.is_dir():
        pytest.skip("GRIDHOUSE_CORPUS does not name a folder")
    return folder
