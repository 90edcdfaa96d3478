"""Perft beside Fairy-Stockfish's, and the mates of the corpus by the prover and by the engine."""

import argparse
import csv
import time
from pathlib import Path

from measuring import COMMAND, cpu_seconds, report
from xiangqi import RULES

from gridhouse.games.xiangqi.engine.deepening import Engine, Limits
from gridhouse.games.xiangqi.rules.fen import START
from gridhouse.games.xiangqi.rules.position import played
from gridhouse.games.xiangqi.study.mates import answer, shortest_mate

OURS = [COMMAND, "xiangqi", "engine"]


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def perft_speed(command: list[str], cases: list[tuple[str, int, str]]) -> float:
    """Millions of paths in a CPU second."""
    script = "uci\nsetoption name UCI_Variant value xiangqi\n"
    script += "".join(f"position fen {fen}\ngo perft {depth}\n" for fen, depth, _ in cases)
    seconds, lines = cpu_seconds(command, f"{script}quit\n".encode())
    counts = [line.split()[-1] for line in lines if line.startswith("Nodes searched")]
    if counts != [count for *_, count in cases]:
        raise SystemExit(f"{command[0]} counts wrongly")
    return sum(map(int, counts)) / seconds / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("fairy_stockfish")
    parser.add_argument("--seconds", type=float, default=10, help="for a classical problem")
    options = parser.parse_args()
    table = rows(options.corpus / "xiangqi" / "perft.tsv")
    cases = [(row["fen"], 4, row["d4"]) for row in table if row["d4"]]
    cases += [(row["fen"], 5, row["d5"]) for row in table if row["fen"] == START]
    ours, theirs = (perft_speed(command, cases) for command in (OURS, [options.fairy_stockfish]))
    report("Perft, millions a second: ours, theirs", f"{ours:.1f}, {theirs:.1f}", ours >= theirs)

    problems = rows(options.corpus / "xiangqi" / "problems.tsv")
    proved = [row for row in problems if "proved" in row["answer_from"]]
    solve_mates("mates.tsv", rows(options.corpus / "xiangqi" / "mates.tsv"))
    solve_mates("problems.tsv", proved)
    solve_classics(
        [row for row in problems if "upper bound" in row["answer_from"]], options.seconds
    )


def solve_mates(name: str, mates: list[dict[str, str]]) -> None:
    """The exhaustive prover shares only the board with the playing search, and checks its moves."""
    engine, started, right = Engine(), time.process_time(), 0
    for row in mates:
        right += (shortest_mate(RULES.start(row), 5) or (None, 0))[1] == int(row["mate_in"])
    report(
        f"{name}, by the prover",
        f"{right} of {len(mates)} in {time.process_time() - started:.2f} s",
    )
    started, right = time.process_time(), 0
    for row in mates:
        position, length = RULES.start(row), int(row["mate_in"])
        result = engine.best(position, Limits(time.monotonic() + 10))
        right += (
            result.mate_in == length and answer(played(position, result.line[0]), length - 1)[0]
        )
    figure = f"{right} of {len(mates)} in {time.process_time() - started:.2f} s"
    report("  by the search, against every defence", figure, right == len(mates))


def solve_classics(problems: list[dict[str, str]], seconds: float) -> None:
    engine, found = Engine(), 0
    for row in problems:
        results = engine.iterate(RULES.start(row), Limits(time.monotonic() + seconds))
        found += any(0 < (result.mate_in or 0) <= int(row["mate_in"]) for result in results)
    report("Classical problems, within their known length", f"{found} of {len(problems)}")


if __name__ == "__main__":
    main()
