"""The loop of the commands that answer each line of their input with one line."""

import sys
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from gridhouse.cli.inputs import STDIN, in_file, read_input
from gridhouse.cli.output import tell
from gridhouse.core.decoding import LONGEST_LINE, Fragment, read_lines
from gridhouse.core.errors import GridhouseError, UnreadableError, at_line
from gridhouse.core.message import Message


def whole_lines(name: str) -> Iterator[str]:
    """Of a line that is too long, only the first `Fragment`."""
    in_long_line = False
    for line in read_lines(read_input(name)):
        if not in_long_line:
            yield line
        in_long_line = isinstance(line, Fragment)


def answer_lines(files: Sequence[str], answer: Callable[[str], str]) -> int:
    """A line that is refused gives `invalid`. Returns the exit status."""
    status = 0
    for name in files or [STDIN]:
        try:
            for number, line in enumerate(whole_lines(name), 1):
                try:
                    print(answer(_tidied(line)))
                except GridhouseError as error:
                    print("invalid", flush=True)
                    tell(in_file(name, at_line(number, error.message)))
                    status = 1
        except UnreadableError as error:
            tell(in_file(name, error.message))
            status = 1
    sys.stdout.flush()
    return status


def _tidied(line: str) -> str:
    if isinstance(line, Fragment):
        raise UnreadableError(
            Message("the line is longer than {limit:,} bytes", limit=LONGEST_LINE)
        )
    return unicodedata.normalize("NFKC", line).strip()
