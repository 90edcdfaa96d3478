"""Random gestures on every page raise nothing, warn of nothing and leak nothing."""

import os
import pkgutil
import socket
from importlib import import_module
from random import Random

import pytest
from PySide6.QtCore import QObject, qWarning
from PySide6.QtGui import QImage

import gridhouse
from gridhouse import catalog
from gridhouse.games.gomoku.gui import painting
from gridhouse.games.tictactoe.engine import best_moves
from gridhouse.gui.app.window import Window
from gridhouse.gui.match import engine_settings
from gridhouse.net.invitation import Address
from gridhouse.storage.engine_settings import EngineSettings
from tests.gui.monkey import sandbox
from tests.gui.monkey.runner import ROOMS, MonkeyRunner
from tests.gui.pages import PAGES
from tests.support import COMMAND, linux_only

STEPS = int(os.environ.get("GRIDHOUSE_MONKEY_STEPS", "0"))
SEED = os.environ.get("GRIDHOUSE_MONKEY_SEED", "1")
NOISE = {"qobjects": 4, "blocks": 3000, "resident": 8000}
"""What Qt and Python make on first use, or keep in pools."""


@pytest.fixture(scope="module", autouse=True)
def everything_loaded():
    """Or a module, or the table of Tic-tac-toe's positions, would look like growth."""
    best_moves("." * 9)
    import_module("encodings.idna")
    for package in ("gui", "games", "i18n", "net"):
        path = [f"{gridhouse.__path__[0]}/{package}"]
        for module in pkgutil.walk_packages(path, f"gridhouse.{package}."):
            import_module(module.name)


@pytest.fixture
def monkey(launch, monkeypatch, tmp_path, request, capfd):
    random = Random(f"{SEED} {request.node.name}")
    sandbox.install(monkeypatch, tmp_path / "files", random)
    monkey = MonkeyRunner(launch(), random, tmp_path / "friend", monkeypatch)
    yield monkey
    monkey.close()
    assert "Traceback" not in capfd.readouterr().err  # from a child process


def leaks(monkey, pages, steps):
    """What grows after a warm-up of a third of the steps, and grows again in as many more.

    Something that is set up on first use grows only once.
    """

    def run(share):
        for page in pages:
            monkey.run(page, share)
        monkey.checkpoint()

    run(steps // 3)
    growing = set(NOISE)
    for _ in range(2):
        if growing:
            run(steps - steps // 3)
            growing = {name for name in growing if getattr(monkey.growth, name) > NOISE[name]}
    return growing


def test_a_short_tour_of_every_page(monkey):
    for page in ("xiangqi-room", "sudoku-room"):
        monkey.run(page, 40)
    assert not leaks(monkey, PAGES, 12), f"{monkey.growth}: {monkey.growth.kinds}"


@pytest.mark.timeout(240 + STEPS // 5)
@pytest.mark.parametrize("page", [*PAGES, *ROOMS] if STEPS else [])
def test_a_long_stay(monkey, page, capfd):
    for common in (*catalog.GAME_IDS, "home", "settings", "statistics", "host", "xiangqi-editor"):
        monkey.visit(common)  # it will stray there, and PySide sets each class up at first use
    leaking = leaks(monkey, [page], STEPS)
    with capfd.disabled():
        print(f"\n{page}: {monkey.steps} steps, {monkey.returns} returns, {monkey.growth}")
    assert not leaking, monkey.growth.kinds


@linux_only
def test_planted_leaks_are_caught(monkey, monkeypatch):
    leaked, show = [], Window.show_about

    def leaky(window):
        picture = QImage(2000, 2000, QImage.Format.Format_RGB32)
        picture.fill(1)
        leaked.append((picture, [QObject(window) for _ in range(9)], list(map(str, range(4000)))))
        show(window)

    monkeypatch.setattr(Window, "show_about", leaky)
    assert leaks(monkey, ["about"], 6) == set(NOISE)


@pytest.mark.parametrize("fault", [lambda: 1 / 0, lambda: qWarning("planted")])
def test_a_planted_fault_is_caught(monkey, monkeypatch, fault):
    monkeypatch.setattr(painting, "paint_scene", lambda *_: fault())
    with pytest.raises(AssertionError, match=r"by zero|planted"):
        monkey.run("gomoku-rules", 20)
    monkeypatch.setattr(painting, "paint_scene", lambda *_: None)


def test_the_sandbox_keeps_it_from_other_servers_and_programs(player, monkeypatch, tmp_path):
    sandbox.install(monkeypatch, tmp_path / "files", Random(0))
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        player.window.network.enter(Address(*stranger.getsockname()), "ABCDEF")
        player.wait_for(lambda: player.window.network.session.snapshot.failure)
        stranger.setblocking(False)
        with pytest.raises(BlockingIOError):
            stranger.accept()
    assert (
        engine_settings.new_engine(COMMAND[0], EngineSettings())
        .command[1]
        .endswith("mock_engine.py")
    )
