"""The whole `sudoku rate` command beside skfr, on one core, for each band of the rating scale."""

import argparse
import contextlib
import math
import tempfile
from pathlib import Path

from measuring import COMMAND, cpu_seconds, report

BANDS = (  # the lowest and highest rating, and how many puzzles are timed
    (0.0, 2.4, 10_000),
    (2.5, 3.9, 10_000),
    (4.0, 6.4, 2000),
    (6.5, 7.4, 540),
    (7.5, 8.4, 490),
    (8.5, 8.9, 200),
    (9.0, 9.9, 60),
)
HARDEST_STEP = 25  # every so many of hardest.txt are timed


def compare(name: str, puzzles: list[str], skfr: str) -> None:
    """skfr reads puz.txt in its working folder, and writes its ratings beside it."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("puz.txt").write_text("".join(f"{one.replace('0', '.')}\n" for one in puzzles))
        ours, rated = cpu_seconds([COMMAND, "sudoku", "rate", "--jobs", "1", "puz.txt"])
        theirs, _ = cpu_seconds([skfr])
        if len(rated) != len(puzzles) or Path("puz_rat.txt").read_text().count("ED=") != len(
            puzzles
        ):
            raise SystemExit("some puzzles were not rated")
    each = f"{1000 * ours / len(puzzles):.2f} against {1000 * theirs / len(puzzles):.2f}"
    report(
        f"{name}, ms each of {len(puzzles):,}", f"{each}: {theirs / ours:.2f} times", ours < theirs
    )


def main(corpus: Path, skfr: Path) -> None:
    rows = list(map(str.split, (corpus / "sudoku/rated.tsv").read_text().splitlines()[1:]))
    for lowest, highest, count in BANDS:
        band = [puzzle for puzzle, rating in rows if lowest <= float(rating) <= highest]
        repeated = band * math.ceil(count / len(band))
        spread = [repeated[index * len(repeated) // count] for index in range(count)]
        compare(f"{lowest} to {highest}", spread, str(skfr.resolve()))
    hardest = (corpus / "sudoku/hardest.txt").read_text().split()
    compare("hardest.txt", hardest[::HARDEST_STEP], str(skfr.resolve()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("skfr", type=Path)
    main(**vars(parser.parse_args()))
