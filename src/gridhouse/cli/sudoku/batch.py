"""The loop that every command over files of puzzles shares."""

import sys
from collections.abc import Callable, Sequence

from gridhouse.cli.inputs import STDIN, in_file, read_input
from gridhouse.cli.output import tell
from gridhouse.cli.progress import Progress
from gridhouse.core.errors import UnreadableError, UnsolvableError, at_line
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
    invalid: str = "invalid\n",
) -> int:
    """Write one answer for each puzzle, in order, and return the exit status."""
    status = 0
    with Progress() as progress:
        for name in files or [STDIN]:
            line = 0
            try:
                for line, puzzle, remark in read_puzzles(read_input(name)):
                    if puzzle is None:
                        output, status = invalid, 1
                    else:
                        try:
                            output, remark = answer(puzzle)
                        except UnsolvableError as error:
                            output, remark, status = unsolvable(puzzle, error), error.message, 1
                    sys.stdout.write(output)
                    if remark:
                        sys.stdout.flush()
                        tell(in_file(name, at_line(line, remark)))
                    progress.advance()
                if not line:
                    tell(in_file(name, NO_PUZZLE))
            except UnreadableError as error:
                tell(in_file(name, error.message))
                status = 1
    return status
