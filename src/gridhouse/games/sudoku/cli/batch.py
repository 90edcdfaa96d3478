"""What every command over files of puzzles shares."""

from collections.abc import Callable, Sequence
from functools import partial

from gridhouse.cli.batch import INVALID, Reply, run_batch
from gridhouse.core.errors import UnreadableError, UnsolvableError, at_line
from gridhouse.core.message import Message
from gridhouse.games.sudoku.formats.entry import NO_PUZZLE, Entry
from gridhouse.games.sudoku.formats.reader import read_puzzles
from gridhouse.games.sudoku.solver.solving import NoSolutionError

BEYOND = Message("this puzzle needs techniques beyond those that Gridhouse knows")

Answer = Callable[[Entry], tuple[str, Message | None]]
"""From a puzzle that was read to its output, with a remark for stderr if there is one."""
Unsolvable = Callable[[Entry, UnsolvableError], str]


def count_word(_: Entry, error: UnsolvableError) -> str:
    return "none\n" if isinstance(error, NoSolutionError) else "multiple\n"


def as_text(entry: Entry) -> str:
    """A puzzle in one line: 81 characters for a classic one, and else f-puzzles JSON."""
    if entry.is_classic:
        return entry.puzzle or ""
    from gridhouse.games.sudoku.formats.fpuzzles import as_line

    return as_line(entry.whole)


def solve_variant(entry: Entry) -> bytes:
    """The solution of an f-puzzles entry.

    If its constraints do not settle it and it has drawings or a solution, it has further rules.
    """
    from gridhouse.games.sudoku.setups import with_rules_in_words
    from gridhouse.games.sudoku.variants.solving import require_known, solve_puzzle

    puzzle = entry.whole
    try:
        return solve_puzzle(puzzle)
    except UnsolvableError:
        if puzzle.solution or any(one.kind != "fill" for one in puzzle.drawings):
            require_known(with_rules_in_words(puzzle).variant)
        raise


def answer_each(
    files: Sequence[str],
    answer: Answer,
    jobs: int | None,
    *,
    unsolvable: Unsolvable = count_word,
    invalid: str = INVALID,
    between: str = "",
) -> int:
    """Write one answer for each puzzle, in order, and return the exit status."""
    reply = partial(reply_to, answer, unsolvable, invalid)
    return run_batch(files, read_puzzles, reply, jobs, if_empty=NO_PUZZLE, between=between)


def reply_to(answer: Answer, unsolvable: Unsolvable, invalid: str, entry: Entry) -> Reply:
    line = entry.line
    if entry.puzzle is None:
        return invalid, entry.fault and at_line(line, entry.fault), True
    try:
        output, remark = answer(entry)
    except UnsolvableError as error:
        return unsolvable(entry, error), at_line(line, error.message), True
    except UnreadableError as error:
        return invalid, at_line(line, error.message), True
    return output, remark and at_line(line, remark), False
