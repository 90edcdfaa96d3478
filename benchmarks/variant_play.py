"""Generating Sudoku variants beside Simon Tatham's Solo, timing hints, and how far logic goes."""

import argparse
import csv
import statistics
import time
from pathlib import Path
from random import Random

from measuring import COMMAND, cpu_seconds, report

from gridhouse.games.sudoku.coach.hints import find_hint
from gridhouse.games.sudoku.coach.reasoning import rate_puzzle
from gridhouse.games.sudoku.coach.wording import explain_hint
from gridhouse.games.sudoku.formats import fpuzzles
from gridhouse.games.sudoku.rules import SudokuRules
from gridhouse.games.sudoku.setups import setup_of
from gridhouse.games.sudoku.variants.generator.puzzles import generate
from gridhouse.games.sudoku.variants.kinds import CLASSIC_KIND, TYPES, Kind
from gridhouse.games.sudoku.variants.logic import board

SOLO = {"killer": "3x3k", "jigsaw": "9j", "x": "3x3x"}
LEVELS = {"easy": ("dt", 1000), "medium": ("db", 500), "hard": ("da", 200), "expert": ("de", 40)}
"""Solo's Trivial, Basic, Advanced and Extreme, and how many puzzles are made."""
HINT_BUDGET_MS = 100


def generating(solo: str) -> None:
    for name, shape in SOLO.items():
        for level, (difficulty, count) in LEVELS.items():
            theirs, made = cpu_seconds([solo, "--generate", str(count), shape + difficulty])
            options = ["--type", name, "--level", level, "--count", str(count), "--jobs", "1"]
            ours, own = cpu_seconds([COMMAND, "sudoku", "generate", *options])
            if {len(made), len(own)} != {count}:
                raise SystemExit("a program did not print its puzzles")
            each = f"{1000 * ours / count:.1f} against {1000 * theirs / count:.1f}"
            report(f"Generate {name}, {level}, ms", f"{each}: {ours / theirs:.2f}", ours <= theirs)


def hinting(size: int, count: int) -> None:
    """Play each puzzle to the end by hints. Caches start empty, as in a new window."""
    rules = SudokuRules()
    for kind in (Kind(name, size) for name in TYPES if Kind(name, size) != CLASSIC_KIND):
        times = []
        for seed, level in enumerate(kind.levels * count):
            position = rules.start(setup_of(generate(Random(seed), kind, level)))
            for cache in (board._solver_for, board._supports, board._needed):
                cache.cache_clear()
            while not rules.outcome(position):
                start = time.process_time()
                hint = find_hint(position)
                str(explain_hint(hint, position.layout))
                times.append(1000 * (time.process_time() - start))
                position = rules.apply(position, hint.move)
        figure = f"{statistics.median(times):.1f}, {max(times):.0f} over {len(times):,}"
        report(f"Hints in {kind.key}, ms: median, most", figure, max(times) <= HINT_BUDGET_MS)


def explaining(table: Path) -> None:
    with table.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    puzzles = [fpuzzles.read_puzzle(fpuzzles.read_link(row["payload"]) or {}) for row in rows]
    ratings = [rate_puzzle(one) for one in puzzles if not one.variant.unknown]
    plain = sum(one is not None and one.value < 8 for one in ratings)
    figure = (
        f"{len(ratings) - ratings.count(None)} of {len(ratings)}; {plain} without forcing chains"
    )
    report("Corpus puzzles explained to the end", figure)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solo", help="the program sgt-solo, to compare generating with")
    parser.add_argument("--hints", type=int, nargs="*", default=[], metavar="SIZE")
    parser.add_argument("--count", type=int, default=2, help="puzzles of each level, for hints")
    parser.add_argument("--corpus", type=Path, help="holds sudoku/variants/puzzles.tsv")
    options = parser.parse_args()
    if options.solo:
        generating(options.solo)
    for size in options.hints:
        hinting(size, options.count)
    if options.corpus:
        explaining(options.corpus / "sudoku/variants/puzzles.tsv")
