"""Unexpected errors in the real program, with a fault planted before it starts."""

import json
import os
import subprocess
import sys

import pytest

from gridhouse.storage.store import Store
from tests.net.raw import Venue
from tests.support import gridhouse, posix_only

FAIL = "def fail(*_): raise ZeroDivisionError('planted')"
SHOW_AND_QUIT = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel
def look():
    shown = [one for one in QApplication.allWidgets() if type(one) is QLabel and one.isVisible()]
    if any('errors.log' in one.text() for one in shown):
        print(*(one.text() for one in shown), sep='\\n')
        QApplication.exit()
    QTimer.singleShot(10, look)
QApplication.setDesktopFileName = lambda *_: QTimer.singleShot(0, look)  # once there is one
"""


@pytest.fixture(autouse=True)
def as_a_player_runs_it(monkeypatch):
    monkeypatch.delenv("GRIDHOUSE_TRACEBACK", raising=False)


def command(plant, *arguments):
    script = f"{FAIL}\n{plant}\nfrom gridhouse.cli.main import main\nmain()"
    return [sys.executable, "-c", script, *arguments]


def run(plant, *arguments, stdin=""):
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(
        command(plant, *arguments),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment,
        timeout=120,
    )
    assert "Traceback" not in done.stderr
    return done


def logged(home):
    return (home / "errors.log").read_text(encoding="utf-8")


def test_in_a_command(home):
    plant = "import gridhouse.games.tictactoe.engine as it; it.best_moves = fail"
    done = run(plant, "tictactoe", "best", stdin="X........\n")
    assert (done.returncode, done.stdout) == (70, "")
    assert (
        done.stderr
        == f"gridhouse: Something went wrong. The details are in {home / 'errors.log'}\n"
    )
    assert "ZeroDivisionError: planted" in logged(home)


def test_in_terminal_play_between_a_move_and_its_save(home):
    plant = "from gridhouse.play.match import Match; Match._after_change = fail"
    done = run(plant, "play", "gomoku", "--opponent", "human", "--text", stdin="h8\n")
    assert done.returncode == 70
    assert f"your game is saved. The details are in {home / 'errors.log'}" in done.stderr
    assert json.loads(gridhouse("saved", "gomoku").stdout)["moves"] == ["h8"]


def test_it_is_told_in_the_language_of_the_settings(home):
    Store(home, pytest.fail).settings.change("general", language="zh_CN")
    plant = "from gridhouse.play.match import Match; Match._after_change = fail"
    done = run(plant, "play", "gomoku", "--opponent", "human", "--text", stdin="h8\n")
    assert "已保存" in done.stderr and str(home / "errors.log") in done.stderr


def test_in_a_thread(home):
    plant = """
import threading, gridhouse.core.kernels as it
def work():
    (thread := threading.Thread(target=fail)).start(), thread.join()
it.kernels_are_compiled = work"""
    done = run(plant, "--version")
    assert "errors.log" in done.stderr and "Gridhouse" in done.stdout
    assert "planted" in logged(home)


def test_in_the_server_only_that_connection_is_lost(home):
    plant = "from gridhouse.net.server.lobby import Lobby; Lobby.join = fail"
    pipe = subprocess.PIPE
    with Venue(home) as venue:
        serve = command(plant, "serve", "--port", "0")
        server = venue.enter_context(subprocess.Popen(serve, stdout=pipe, stderr=pipe, text=True))
        venue.callback(server.kill)
        venue.port = int(server.stdout.readline().rpartition(":")[2])
        host = venue.create()
        with pytest.raises(AssertionError, match="closed"):
            venue.join(host)
        assert "errors.log" in server.stderr.readline()
        host.send("ping")
        assert host.until("pong")
    assert "planted" in logged(home)


def test_in_the_first_page_home_is_shown_instead(home):
    plant = "from gridhouse.gui.app.window import Window; Window.start = fail"
    done = run(plant + SHOW_AND_QUIT, "play", "gomoku")
    assert done.returncode == 0
    assert str(home / "errors.log") in done.stdout and "Play a friend" in done.stdout


@pytest.mark.parametrize(
    "method", ["SessionController.set_visible", "BoardPage.resizeEvent", "Button.sizeHint"]
)
def test_in_an_override_that_python_code_set_off(home, method):
    """Unguarded, these crash the process."""
    plant = f"""
from gridhouse.gui.pages.session_controller import SessionController
from gridhouse.gui.pages.board_page import BoardPage
from gridhouse.gui.widgets.buttons import Button
{method} = lambda *_: [][0]"""
    done = run(plant + SHOW_AND_QUIT, "play", "gomoku")
    assert done.returncode == 0
    assert "your game is saved" in done.stdout and "IndexError" in logged(home)


def test_before_there_is_a_window(home):
    done = run("from gridhouse.gui.app.window import Window; Window.resize = fail" + SHOW_AND_QUIT)
    assert done.returncode == 70
    assert str(home / "errors.log") in done.stdout and "planted" in logged(home)


@posix_only
def test_a_crash_in_compiled_code_is_told_at_the_next_start(home):
    plant = """
import faulthandler, resource
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
enable = faulthandler.enable
def crash_here(file): enable(file), faulthandler._sigsegv()
faulthandler.enable = crash_here"""
    assert run(plant).returncode < 0
    assert "crashed the last time" in run(SHOW_AND_QUIT).stdout
    assert "Segmentation fault" in logged(home) and "crash_here" in logged(home)
    assert not (home / "crash.txt").read_bytes()


def test_an_interrupt_is_no_error(home):
    plant = "import gridhouse.catalog as it, signal\nit.game = lambda _: signal.raise_signal(2)"
    done = run(
        "import signal; signal.signal(2, signal.default_int_handler)\n" + plant, "saved", "gomoku"
    )
    assert (done.returncode, done.stderr.strip()) == (130, "")
    assert not (home / "errors.log").exists()
