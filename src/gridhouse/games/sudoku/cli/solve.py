"""`gridhouse sudoku solve`: print each puzzle's solution."""

import re
import sys

import click

from gridhouse.cli.batch import INVALID, Reply, run_batch
from gridhouse.cli.options import files_argument, jobs_option
from gridhouse.games.sudoku.cli.batch import count_word, reply_to, solve_variant
from gridhouse.games.sudoku.formats.entry import NO_PUZZLE, Entry
from gridhouse.games.sudoku.formats.reader import PuzzleList, read_in_bulk
from gridhouse.games.sudoku.solver.pencil_marks import solve_with_marks
from gridhouse.games.sudoku.solver.solver_kernel import search_all

_LINE = 82  # characters of a solution, with the line's end


@click.command("solve")
@files_argument
@jobs_option
def command(files: tuple[str, ...], jobs: int | None) -> None:
    """Print each puzzle's solution, or "none", or "multiple"."""
    jobs = jobs or 1  # as a rule, solving is quicker than sending
    sys.exit(run_batch(files, read_in_bulk, _reply, jobs, if_empty=NO_PUZZLE))


def _reply(found: Entry | PuzzleList) -> Reply | list[Reply]:
    return _reply_to_list(found) if isinstance(found, PuzzleList) else _reply_to_one(found)


def _reply_to_one(entry: Entry) -> Reply:
    return reply_to(_solved, count_word, INVALID, entry)


def _reply_to_list(listed: PuzzleList) -> list[Reply]:
    """One reply for each run of puzzles with one solution, and one for each other puzzle."""
    counts, lines = search_all("".join(listed.puzzles).encode())
    return [
        (lines[_LINE * run.start() : _LINE * run.end()], None, False)
        if run[1]
        else _reply_to_one(listed.entry(run.start()))
        for run in re.finditer(rb"(\x01+)|.", counts)
    ]


def _solved(entry: Entry) -> tuple[str, None]:
    if entry.source is None:
        return solve_with_marks(entry.puzzle or "", entry.marks) + "\n", None
    comma = "," if entry.source.variant.size > 9 else ""
    return comma.join(map(str, solve_variant(entry))) + "\n", None
