"""The quick part of packaging/check_installs.py: no network and no compiler."""

import sys
import zipfile

import pytest

import check_installs
import contents
import smoke


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Building it checks what the sdist and the wheel hold."""
    project = check_installs.copy_project(tmp_path_factory.mktemp("project"))
    for junk in ("src/gridhouse/stale.so", "src/gridhouse/__pycache__/a.pyc", "build/a.c"):
        (project / junk).parent.mkdir(exist_ok=True)
        (project / junk).touch()
    return check_installs.build(project, "--no-isolation", compiler=False)[1]


def test_a_wheel_built_without_a_compiler_installs_and_plays(wheel, tmp_path):
    install = ("install", "--no-deps", "--no-index", "--target", tmp_path, wheel)
    check_installs.run(sys.executable, "-m", "pip", *install)
    copy = smoke.Copy(tmp_path / "bin", [sys.executable, "-P", smoke.TOUR], tmp_path, False)
    smoke.check(copy, PYTHONPATH=str(tmp_path))


def test_a_missing_file_and_a_stray_one_are_both_named(wheel, tmp_path):
    with zipfile.ZipFile(wheel) as whole, zipfile.ZipFile(tmp_path / wheel.name, "w") as altered:
        for name in whole.namelist():
            altered.writestr(name.replace("tune.wav", "tune.c"), b"")
    with pytest.raises(SystemExit, match=r"missing: \[.*tune.wav'\]\nstray: \[.*tune.c'\]"):
        contents.check_wheel(tmp_path / wheel.name, compiled=False)
