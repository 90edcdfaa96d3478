"""Runs batch commands, which answer each item of their input or generate new items."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

from gridhouse.cli.inputs import STDIN, are_regular_files, in_file, read_input
from gridhouse.cli.output import print_message
from gridhouse.cli.progress import Progress
from gridhouse.core.decoding import LINE_TOO_LONG, Fragment, normalise_forms, read_lines
from gridhouse.core.errors import GridhouseError, UnreadableError, at_line
from gridhouse.core.message import Message
from gridhouse.workers.pool import map_in_order

INVALID = "invalid\n"
_EMPTY = Message("the input is empty")

Reply = tuple[str, Message | None, bool]
"""An item's output, a message for stderr that locates the item, and whether it was refused."""

_Item = TypeVar("_Item")


def run_batch(
    files: Sequence[str],
    read: Callable[[Iterable[bytes]], Iterable[_Item]],
    reply: Callable[[_Item], Reply | list[Reply]],
    jobs: int | None = 1,
    *,
    if_empty: Message = _EMPTY,
    between: str = "",
    slow: bool = False,
) -> int:
    """Read items from the files and print the reply to each. Returns the exit status.

    Neither a bad item nor a bad file stops the rest. A file without any item is refused with
    `if_empty`. With `jobs` None, a pipe gets one process, so that each item is answered as it
    arrives. If answers are `slow`, each is flushed at once. An item that stands for many lines
    gets a list of replies, each of which may answer several.
    """
    if jobs is None and not are_regular_files(files):
        jobs = 1
    any_refused, gap = False, ""
    with Progress() as progress:
        for name in files or [STDIN]:
            refusal: Message | None = if_empty
            try:
                for replies in map_in_order(reply, read(read_input(name)), jobs):
                    listed = replies if isinstance(replies, list) else [replies]
                    for output, note, refused in listed:
                        sys.stdout.write(gap + output)
                        if slow:
                            sys.stdout.flush()
                        gap, refusal = between, None
                        if note:
                            _report(name, note)
                            any_refused |= refused
                        progress.advance(output.count("\n") if listed is replies else 1)
            except UnreadableError as error:
                refusal = error.message
            if refusal:
                _report(name, refusal)
                any_refused = True
    return int(any_refused)


def print_new(make: Callable[[int], str], count: int, seed: int | None, jobs: int | None) -> None:
    """Print `count` generated lines. The first is the one that `play --seed` deals.

    Each line has its own seed, so any process can make any line.
    """
    random = Random(seed)
    seeds = (random.getrandbits(64) if index or seed is None else seed for index in range(count))
    with Progress(count) as progress:
        for line in map_in_order(make, seeds, jobs):
            print(line, flush=True)
            progress.advance()


def _report(name: str, note: Message) -> None:
    sys.stdout.flush()
    print_message(in_file(name, note))


class Line(NamedTuple):
    """A line of input. One that was too long is not whole."""

    number: int
    text: str
    is_whole: bool


def whole_lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """The lines of the input. An overlong line gives only its first `Fragment`."""
    in_long_line = False
    for line in read_lines(chunks):
        if not in_long_line:
            yield line
        in_long_line = isinstance(line, Fragment)


def answer_lines(
    files: Sequence[str],
    answer: Callable[[Line], str],
    jobs: int | None,
    *,
    blank_counts: bool = False,
) -> int:
    """Print one answer for each line, or `invalid`. Returns the exit status."""

    def read(chunks: Iterable[bytes]) -> Iterator[Line]:
        for number, text in enumerate(whole_lines(chunks), 1):
            if blank_counts or text.strip():
                yield Line(number, normalise_forms(text).strip(), not isinstance(text, Fragment))

    return run_batch(files, read, partial(_reply, answer), jobs)


def _reply(answer: Callable[[Line], str], line: Line) -> Reply:
    if not line.is_whole:
        return INVALID, at_line(line.number, LINE_TOO_LONG), True
    try:
        return answer(line) + "\n", None, False
    except GridhouseError as error:
        return INVALID, at_line(line.number, error.message), True
