"""What every command over files of puzzles shares."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gridhouse.cli.batch import INVALID, Reply, run_batch
from gridhouse.core.errors import UnsolvableError
from gridhouse.core.message import Message
from gridhouse.games.sudoku.formats.entry import NO_PUZZLE
from gridhouse.games.sudoku.formats.reader import read_puzzles
from gridhouse.games.sudoku.solver import NoSolutionError

BEYOND = Message("this puzzle needs techniques beyond those that Gridhouse knows")

Answer = Callable[[str], tuple[str, Message | None]]
"""From a puzzle to its output, with a remark for stderr if there is one."""


def count_word(_: str, error: UnsolvableError) -> str:
    return "none\n" if isinstance(error, NoSolutionError) else "multiple\n"


def answer_each(
    files: Sequence[str],
    answer: Answer,
    unsolvable: Callable[[str, UnsolvableError], str] = count_word,
    invalid: str = INVALID,
) -> int:
    """Write one answer for each puzzle, in order, and return the exit status."""

    def replies(chunks: Iterable[bytes]) -> Iterator[Reply]:
        for line, puzzle, fault in read_puzzles(chunks):
            if puzzle is None:
                yield line, invalid, fault, True
                continue
            try:
                output, remark = answer(puzzle)
            except UnsolvableError as error:
                yield line, unsolvable(puzzle, error), error.message, True
            else:
                yield line, output, remark, False

    return run_batch(files, replies, NO_PUZZLE)
