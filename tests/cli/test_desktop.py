import configparser
import shutil
import subprocess
from pathlib import Path

import pytest

from gridhouse import catalog
from tests.support import gridhouse, linux_only

pytestmark = linux_only


@pytest.fixture(autouse=True)
def shared(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.delenv("GRIDHOUSE_LAUNCHER", raising=False)
    return tmp_path / "share"


def install():
    icon, path = map(Path, gridhouse("desktop", "install").stdout.splitlines())
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(path, "utf-8")
    return icon, path, entry


def test_the_entry_starts_this_copy_names_each_game_and_can_be_removed(shared):
    icon, path, entry = install()
    main = entry["Desktop Entry"]
    assert icon == shared / f"icons/hicolor/scalable/apps/{main['Icon']}.svg"
    assert b"<svg" in icon.read_bytes() and "棋" in main["Comment[zh_CN]"]
    assert entry.sections()[1:] == [f"Desktop Action {game}" for game in catalog.GAME_IDS]
    action = entry["Desktop Action gomoku"]
    assert (action["Name[zh_CN]"], action["Exec"]) == ("五子棋", f"{main['Exec']} play gomoku")
    assert subprocess.check_output(f"{main['Exec']} --version", shell=True).startswith(b"Gridhouse")
    assert gridhouse("desktop", "remove").stdout == f"{path}\n{icon}\n"
    assert not (path.exists() or icon.exists() or gridhouse("desktop", "remove").stdout)


def test_an_awkward_path_is_quoted_as_the_specification_says(monkeypatch):
    monkeypatch.setenv("GRIDHOUSE_LAUNCHER", r'/我的 "$5\ 100%/play')
    _, path, entry = install()
    assert entry["Desktop Entry"]["Exec"] == r'"/我的 \\"\\$5\\\\ 100%%/play"'
    if validator := shutil.which("desktop-file-validate"):
        assert subprocess.check_output([validator, path]) == b""


def test_what_cannot_be_done_is_named(shared, monkeypatch):
    shared.touch()
    done = gridhouse("desktop", "install")
    assert done.returncode == 1 and "gridhouse.svg: " in done.stderr
    monkeypatch.setenv("GRIDHOUSE_LAUNCHER", "/two\nlines/play")
    assert "cannot name /two?lines/play" in gridhouse("desktop", "install").stderr
