"""The loop of every command that answers the items of its input files one by one."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence

from gridhouse.cli.inputs import STDIN, in_file, read_input
from gridhouse.cli.output import tell
from gridhouse.cli.progress import Progress
from gridhouse.core.errors import UnreadableError, at_line
from gridhouse.core.message import Message

INVALID = "invalid\n"

Reply = tuple[int, str, Message | None, bool]
"""An item's line, its output, a remark for stderr, and whether the item was refused."""


def run_batch(
    files: Sequence[str],
    replies: Callable[[Iterable[bytes]], Iterator[Reply]],
    if_empty: Message | None = None,
) -> int:
    """Neither a bad item nor a bad file stops the rest. Returns the exit status."""
    any_refused = False
    with Progress() as progress:
        for name in files or [STDIN]:
            line = 0
            try:
                for line, output, remark, refused in replies(read_input(name)):
                    sys.stdout.write(output)
                    if remark:
                        sys.stdout.flush()
                        tell(in_file(name, at_line(line, remark)))
                        any_refused |= refused
                    progress.advance()
                if if_empty and not line:
                    tell(in_file(name, if_empty))
            except UnreadableError as error:
                tell(in_file(name, error.message))
                any_refused = True
    return int(any_refused)
