"""Install a wheel, an sdist and a git URL with pip, with and without a compiler, and play each.

Run it as `uv run --group dev packaging/check_installs.py`. It leaves the checkout as it was.
"""

import argparse
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

import contents
import smoke

KINDS = ("wheel", "sdist", "git")


def copy_project(target: Path) -> Path:
    """The files as they are now, committed or not."""
    for name in contents.project_files():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(contents.ROOT / name, target / name)
    return target


def build(project: Path, *options: str, compiler: bool) -> tuple[Path, Path]:
    """An sdist and the wheel made from it, both checked."""
    run(sys.executable, "-m", "build", *options, project, env=_environment(compiler))
    (sdist,), (wheel,) = project.glob("dist/*.tar.gz"), project.glob("dist/*.whl")
    contents.check_sdist(sdist)
    contents.check_wheel(wheel, compiled=compiler)
    return sdist, wheel


def run(*command: str | Path, env: dict[str, str] | None = None) -> None:
    done = subprocess.run(command, env=env, capture_output=True, check=False)
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace")
        smoke.require(False, " ".join(map(str, command)), said)


def _environment(compiler: bool) -> dict[str, str]:
    """MSVC ignores CC, but takes an empty search path at its word."""
    if compiler:
        return dict(os.environ)
    hidden = {"CC": "false"}
    if sys.platform == "win32":
        others = (one for one in os.get_exec_path() if not Path(one, "cl.exe").exists())
        hidden = {"DISTUTILS_USE_SDK": "1", "PATH": os.pathsep.join(others)}
    return {**os.environ, **hidden}


def _git_url(project: Path) -> str:
    git = ("git", "-C", project, "-c", "user.name=Check", "-c", "user.email=check@example.com")
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--message", "Copy the project")
    return f"git+{project.as_uri()}"


def _install_and_play(source: str | Path, folder: Path, *, compiler: bool) -> None:
    venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    commands = folder / ("Scripts" if os.name == "nt" else "bin")
    run(commands / "pip", "install", source, env=_environment(compiler))
    smoke.check(smoke.Copy(commands, [commands / "python", "-P", smoke.TOUR], folder, compiler))
    shutil.rmtree(folder, ignore_errors=True)


def _check(kinds: list[str], scratch: Path, *, compiler: bool) -> None:
    manner = "with a compiler" if compiler else "without a compiler"
    print(f"Building {manner}", flush=True)
    sdist, wheel = build(copy_project(scratch / "project"), compiler=compiler)
    for kind in kinds:
        print(f"Installing the {kind} {manner}", flush=True)
        built = {"wheel": wheel, "sdist": sdist}
        source = built.get(kind) or _git_url(copy_project(scratch / "repository"))
        _install_and_play(source, scratch / kind, compiler=compiler)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=KINDS, help="one kind of install")
    only = parser.parse_args().only
    for compiler in (True, False):
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            _check([only] if only else list(KINDS), Path(scratch), compiler=compiler)
    print("Every install plays.")


if __name__ == "__main__":
    main()
