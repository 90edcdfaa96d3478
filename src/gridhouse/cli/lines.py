"""For the commands that answer each line of their input with one line."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence

from gridhouse.cli.batch import INVALID, Reply, run_batch
from gridhouse.core.decoding import LINE_TOO_LONG, Fragment, read_lines
from gridhouse.core.errors import GridhouseError, UnreadableError


def whole_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """Of a line that is too long, only the first `Fragment`."""
    in_long_line = False
    for line in read_lines(chunks):
        if not in_long_line:
            yield line
        in_long_line = isinstance(line, Fragment)


def answer_lines(
    files: Sequence[str], answer: Callable[[str], str], *, blank_counts: bool = False
) -> int:
    """A line that is refused gives `invalid`. Returns the exit status."""

    def replies(chunks: Iterable[bytes]) -> Iterator[Reply]:
        for number, line in enumerate(whole_lines(chunks), 1):
            if not (blank_counts or line.strip()):
                continue
            try:
                yield number, answer(_tidied(line)) + "\n", None, False
            except GridhouseError as error:
                yield number, INVALID, error.message, True

    return run_batch(files, replies)


def _tidied(line: str) -> str:
    if isinstance(line, Fragment):
        raise UnreadableError(LINE_TOO_LONG)
    return unicodedata.normalize("NFKC", line).strip()
