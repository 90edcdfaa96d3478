"""Solving and generating Sudoku, beside qqwing and, if it is given, tdoku."""

import argparse
import math
from pathlib import Path

from measuring import COMMAND, cpu_seconds, report

REPEATS = 30
ROUNDS = 5
GENERATED = 300
PUZZLES_WANTED = {"top1465": 100_000, "clue17": 100_000, "hardest": 10_000}


def solving(puzzles: bytes, qqwing: str) -> None:
    seconds, ours = cpu_seconds([COMMAND, "sudoku", "solve"], puzzles * REPEATS)
    their_seconds, theirs = cpu_seconds(
        [qqwing, "--solve", "--count-solutions", "--one-line"], puzzles
    )
    if ours != [line for line in theirs if line.isdigit()] * REPEATS:
        raise SystemExit("the two solvers disagree")
    speeds = (
        f"{len(ours) / seconds:,.0f} against qqwing's {len(ours) / REPEATS / their_seconds:,.0f}"
    )
    report("Solve top1465, puzzles per CPU second", speeds)


def beside_tdoku(folder: Path, tdoku: str) -> None:
    for name, least in PUZZLES_WANTED.items():
        listed = (folder / f"{name}.txt").read_bytes()
        puzzles = listed * math.ceil(least / len(listed.split()))
        ours = theirs = math.inf
        for _ in range(ROUNDS):  # in turn, so that a busy moment does not fall on one alone
            ours = min(ours, cpu_seconds([COMMAND, "sudoku", "solve"], puzzles)[0])
            theirs = min(theirs, cpu_seconds([tdoku], puzzles)[0])
        count = len(puzzles.split())
        speeds = (
            f"{count / ours:,.0f} against tdoku's {count / theirs:,.0f}: {theirs / ours:.2f} times"
        )
        report(f"Solve {count:,} of {name}, a CPU second", speeds, theirs >= 1.25 * ours)


def generating(qqwing: str) -> None:
    count = str(GENERATED)
    ours, _ = cpu_seconds([COMMAND, "sudoku", "generate", "--level", "hard", "--count", count])
    theirs, _ = cpu_seconds([qqwing, "--generate", count, "--difficulty", "intermediate"])
    each = f"{1000 * ours / GENERATED:.1f} against qqwing's {1000 * theirs / GENERATED:.1f}"
    report("Generate a hard puzzle, ms", each)
    report("  ratio, at most 0.25", f"{ours / theirs:.2f}", ours <= theirs / 4)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="holds sudoku/top1465.txt")
    parser.add_argument("--qqwing", required=True)
    parser.add_argument("--tdoku", help="counts up to two solutions for each line of stdin")
    options = parser.parse_args()
    solving((options.corpus / "sudoku/top1465.txt").read_bytes(), options.qqwing)
    if options.tdoku:
        beside_tdoku(options.corpus / "sudoku", options.tdoku)
    generating(options.qqwing)
