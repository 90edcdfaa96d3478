"""Solving and generating Sudoku, beside qqwing and, if it is given, tdoku."""

import argparse
from pathlib import Path

from measuring import PLAY, cpu_seconds, report

REPEATS = 30
ROUNDS = 5
GENERATED = 300


def solving(puzzles: bytes, qqwing: str, tdoku: str | None) -> None:
    runs = {
        "ours": ([PLAY, "sudoku", "solve"], REPEATS),
        "qqwing": ([qqwing, "--solve", "--count-solutions", "--one-line"], 1),
    } | ({"tdoku": ([tdoku], REPEATS)} if tdoku else {})
    speed, output = dict.fromkeys(runs, 0.0), {}
    for _ in range(ROUNDS):  # in turn, so that a busy moment does not fall on one alone
        for name, (command, repeats) in runs.items():
            seconds, output[name] = cpu_seconds(command, puzzles * repeats)
            speed[name] = max(speed[name], len(puzzles.split()) * repeats / seconds)
    if output["ours"] != [line for line in output["qqwing"] if line.isdigit()] * REPEATS:
        raise SystemExit("the two solvers disagree")
    ours, theirs = speed["ours"], speed["qqwing"]
    report("Solve top1465, puzzles per CPU second", f"{ours:,.0f} against qqwing's {theirs:,.0f}")
    report("  ratio, at least 25", f"{ours / theirs:.1f}", ours >= 25 * theirs)
    if tdoku:
        report("  ratio to tdoku", f"{ours / speed['tdoku']:.2f} (tdoku: {speed['tdoku']:,.0f})")


def generating(qqwing: str) -> None:
    count = str(GENERATED)
    ours, _ = cpu_seconds([PLAY, "sudoku", "generate", "--level", "hard", "--count", count])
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
    solving((options.corpus / "sudoku/top1465.txt").read_bytes(), options.qqwing, options.tdoku)
    generating(options.qqwing)
