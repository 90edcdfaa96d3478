"""Time the threat search on the corpus's renju problems, each with an empty table."""

import argparse
import csv
import time
from pathlib import Path

from measuring import report

from gridhouse.engines.scores import NO_NODE_LIMIT
from gridhouse.games.gomoku.engine.deepening import new_search
from gridhouse.games.gomoku.engine.solver_kernel import Solver
from gridhouse.games.gomoku.rules.board import BLACK, WHITE, Rule, point_name, read_point

COLOURS = {"black": BLACK, "white": WHITE}


def main(corpus: Path, seconds: float) -> None:
    lines = (corpus / "gomoku" / "vcf_vct_quintet.tsv").read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
        search = new_search(15, Rule.RENJU)
        search.set_stones(
            [(*read_point(name), COLOURS[side]) for side in COLOURS for name in row[side].split()]
        )
        solver, threes = Solver(search.lines), row["name"].startswith("vct")
        start = time.monotonic()
        point = solver.win(COLOURS[row["attacker"]], threes, NO_NODE_LIMIT, start + seconds)
        spent = f"{1000 * (time.monotonic() - start):.1f} ms, {solver.nodes:,} nodes"
        report(row["name"], f"{point_name(point) if point else 'none'}: {spent}", bool(point))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seconds", type=float, default=10.0, help="for each problem")
    main(**vars(parser.parse_args()))
