"""Time the reading of a collection of Xiangqi games, beside another installation of Gridhouse."""

import argparse
import shlex
import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from measuring import COMMAND, cpu_seconds, report

CONVERT = ("xiangqi", "convert", "--to", "iccs")
RUNS = 5


def peak_megabytes(command: list[str]) -> float:
    """Measured by a parent of its own, since the system keeps one peak for all children."""
    script = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", script, *command])) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path, help="a zip that holds one PGN file")
    parser.add_argument("--peer", required=True, help="the command of release 0.1.0")
    options = parser.parse_args()
    with zipfile.ZipFile(options.collection) as archive:
        games = archive.read(archive.namelist()[0]) + b"\n"

    with tempfile.TemporaryDirectory() as folder:
        once, tenfold = Path(folder, "once.pgn"), Path(folder, "tenfold.pgn")
        once.write_bytes(games)
        tenfold.write_bytes(games * 10)
        ours, theirs = [], []
        for _ in range(RUNS):
            seconds, lines = cpu_seconds([COMMAND, *CONVERT, str(once)])
            peer_seconds, peer_lines = cpu_seconds(
                [*shlex.split(options.peer), *CONVERT, str(once)]
            )
            if lines != peer_lines:
                raise SystemExit("the two programs read different moves")
            ours.append(seconds)
            theirs.append(peer_seconds)
        seconds, peer_seconds = statistics.median(ours), statistics.median(theirs)
        figure = f"{seconds:.2f} s against {peer_seconds:.2f} s: {seconds / peer_seconds:.2f}"
        report(f"Converting {len(lines):,} games", figure, 3 * seconds < peer_seconds)
        growth = cpu_seconds([COMMAND, *CONVERT, str(tenfold)])[0] / seconds
        report("Time at ten times the size", f"{growth:.1f} times", growth <= 10)
        small, large = (peak_megabytes([COMMAND, *CONVERT, str(one)]) for one in (once, tenfold))
        report(
            "Memory at ten times the size", f"{large:.0f} MB, from {small:.0f}", large <= 10 * small
        )


if __name__ == "__main__":
    main()
