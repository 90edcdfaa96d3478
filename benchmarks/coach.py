"""Generating expert and master Sudoku beside Simon Tatham's Solo, and the time of a hint."""

import argparse
import statistics
import time
from pathlib import Path

from measuring import COMMAND, cpu_seconds, report

from gridhouse.games.sudoku.grid import to_digits
from gridhouse.games.sudoku.techniques.candidates_kernel import Candidates
from gridhouse.games.sudoku.techniques.rating import apply_step
from gridhouse.games.sudoku.techniques.registry import teaching_step

GENERATED = 300
HINT_CEILING = 7.4
HINT_BUDGET_MS = 100


def generating(solo: str) -> None:
    count = str(GENERATED)
    theirs, made = cpu_seconds([solo, "--generate", count, "3x3de"])
    if len(made) != GENERATED:
        raise SystemExit("Solo did not print its puzzles")
    for level in ("expert", "master"):
        ours, _ = cpu_seconds([COMMAND, "sudoku", "generate", "--level", level, "--count", count])
        each = f"{1000 * ours / GENERATED:.1f} against Solo's {1000 * theirs / GENERATED:.1f}"
        report(f"Generate a puzzle, {level}, ms", each)
        report("  ratio, at most 1", f"{ours / theirs:.2f}", ours <= theirs)


def hinting(table: str, stride: int) -> None:
    """Follow the hints through each puzzle, up to the search that finds none under the ceiling."""
    rows = [line.split() for line in table.splitlines()[1::stride]]
    every, advanced = [], []
    for puzzle, _ in rows:
        board = Candidates(to_digits(puzzle))
        while board.unsolved:
            start = time.process_time()
            step = teaching_step(board, HINT_CEILING)
            every.append(1000 * (time.process_time() - start))
            if step is None or step.rating >= 4:
                advanced.append(every[-1])
            if step is None:
                break
            apply_step(board, step)
    for name, times in ((f"Hints in {len(rows)} puzzles", every), ("  from 4.0 up", advanced)):
        figure = f"{statistics.median(times):.2f}, {max(times):.1f} over {len(times):,}"
        report(f"{name}, ms: median, most", figure, max(times) <= HINT_BUDGET_MS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="holds sudoku/rated.tsv")
    parser.add_argument("--solo", required=True, help="the program sgt-solo")
    parser.add_argument("--stride", type=int, default=5, help="take every so many rated puzzles")
    options = parser.parse_args()
    generating(options.solo)
    hinting((options.corpus / "sudoku/rated.tsv").read_text(), options.stride)
