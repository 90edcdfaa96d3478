"""What every command over files of puzzles shares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from gridhouse.cli.batch import INVALID, Reply, run_batch
from gridhouse.cli.inputs import never_waits
from gridhouse.core.errors import UnsolvableError
from gridhouse.core.message import Message
from gridhouse.games.sudoku.formats.entry import NO_PUZZLE, Entry
from gridhouse.games.sudoku.formats.reader import read_puzzles
from gridhouse.games.sudoku.solver import NoSolutionError
from gridhouse.workers.pool import map_in_order

BEYOND = Message("this puzzle needs techniques beyond those that Gridhouse knows")

Answer = Callable[[str], tuple[str, Message | None]]
"""From a puzzle to its output, with a remark for stderr if there is one."""
Unsolvable = Callable[[str, UnsolvableError], str]


def count_word(_: str, error: UnsolvableError) -> str:
    return "none\n" if isinstance(error, NoSolutionError) else "multiple\n"


def answer_each(
    files: Sequence[str],
    answer: Answer,
    unsolvable: Unsolvable = count_word,
    invalid: str = INVALID,
    jobs: int | None = 1,
) -> int:
    """Write one answer for each puzzle, in order, and return the exit status.

    With `jobs` None, a pipe gets one process, so that each line is answered as it arrives.
    """
    if jobs is None and not never_waits(files):
        jobs = 1
    reply = partial(_reply, answer, unsolvable, invalid)

    def replies(chunks: Iterable[bytes]) -> Iterator[Reply]:
        entries = read_puzzles(chunks)
        return map(reply, entries) if jobs == 1 else map_in_order(reply, entries, jobs)

    return run_batch(files, replies, NO_PUZZLE)


def _reply(answer: Answer, unsolvable: Unsolvable, invalid: str, entry: Entry) -> Reply:
    line, puzzle, fault = entry
    if puzzle is None:
        return line, invalid, fault, True
    try:
        output, remark = answer(puzzle)
    except UnsolvableError as error:
        return line, unsolvable(puzzle, error), error.message, True
    return line, output, remark, False
