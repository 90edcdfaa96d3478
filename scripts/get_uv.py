"""Put uv in FOLDER/bin, with nothing but the standard library: a bare Debian has no pip or curl."""

import hashlib
import io
import json
import platform
import re
import subprocess
import sys
import urllib.parse
import urllib.request
import zipfile
from pathlib import Path

INDEX = "https://pypi.org/simple/uv/"


def with_pip(folder: Path) -> bool:
    """Preferred where it exists, since it knows the machine's own mirrors and proxies."""
    command = [sys.executable, "-m", "pip", "install", "-q", "--only-binary=:all:", "uv"]
    subprocess.run([*command, "--upgrade", "--target", folder], capture_output=True, check=False)
    return (folder / "bin/uv").exists()


def newest_wheel() -> tuple[str, str]:
    """Its address and its SHA-256."""
    accept = {"Accept": "application/vnd.pypi.simple.v1+json, text/html;q=0.1"}
    with urllib.request.urlopen(urllib.request.Request(INDEX, headers=accept), timeout=120) as page:
        text = page.read().decode()
    if text.lstrip().startswith("{"):
        listed = [file for file in json.loads(text)["files"] if not file.get("yanked")]
        links = [(file["url"], file["hashes"]["sha256"]) for file in listed]
    else:
        links = re.findall(r'href="([^"#]+)#sha256=(\w+)"', text)
    system = "macosx" if sys.platform == "darwin" else "manylinux"
    name = re.compile(rf"uv-(\d+)\.(\d+)\.(\d+)-py3-none-{system}.*_{platform.machine()}\.whl$")
    wheels = [
        (tuple(map(int, match.groups())), url, digest)
        for url, digest in links
        if (match := name.search(url))
    ]
    if not wheels:
        raise OSError(f"there is no build for {platform.machine()}")
    _, url, digest = max(wheels)
    return urllib.parse.urljoin(INDEX, url), digest


def from_wheel(folder: Path) -> None:
    url, digest = newest_wheel()
    with urllib.request.urlopen(url, timeout=120) as download:
        data = download.read()
    if hashlib.sha256(data).hexdigest() != digest:
        raise OSError("the download does not match its checksum")
    with zipfile.ZipFile(io.BytesIO(data)) as wheel:
        program = wheel.read(next(name for name in wheel.namelist() if name.endswith("scripts/uv")))
    draft = folder / "bin/uv.part"
    draft.parent.mkdir(parents=True, exist_ok=True)
    draft.write_bytes(program)
    draft.chmod(0o755)
    draft.replace(folder / "bin/uv")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    try:
        if not with_pip(target):
            from_wheel(target)
    except OSError as error:
        sys.exit(f"Cannot fetch uv: {error}. Install it yourself: https://docs.astral.sh/uv/")
