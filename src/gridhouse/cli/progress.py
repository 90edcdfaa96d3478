"""Progress on stderr, for runs that last long enough to need it."""

import sys
import time
from types import TracebackType
from typing import TYPE_CHECKING, Self

from gridhouse.cli.output import print_message
from gridhouse.i18n.language import tr

if TYPE_CHECKING:
    import rich.progress

_QUIET_SECONDS = 1.0
_BAR_SECONDS = 0.1
_LOG_SECONDS = 3.0


class Progress:
    """A live bar on a terminal, or a plain line now and then in a log."""

    def __init__(self, total: int | None = None) -> None:
        self._total = total
        self._done = 0
        self._bar: rich.progress.Progress | None = None
        self._due = time.monotonic() + (_QUIET_SECONDS if sys.stderr.isatty() else _LOG_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._bar:
            self._bar.stop()
        sys.stdout.flush()

    def advance(self, count: int = 1) -> None:
        self._done += count
        if time.monotonic() >= self._due:
            self._show()

    def _show(self) -> None:
        text = tr("{count:,} done", count=self._done)
        if not sys.stderr.isatty():
            print_message(text)
            self._due = time.monotonic() + _LOG_SECONDS
            return
        self._bar = self._bar or _start_bar(self._total)
        self._bar.update(self._bar.task_ids[0], completed=self._done, description=text)
        self._due = time.monotonic() + _BAR_SECONDS


def _start_bar(total: int | None) -> "rich.progress.Progress":
    from rich.console import Console
    from rich.progress import Progress as Bar

    console = Console(stderr=True, soft_wrap=True)
    # Results on the same terminal must pass above the bar, or each would overwrite the other.
    bar = Bar(console=console, transient=True, redirect_stdout=sys.stdout.isatty())
    bar.add_task("", total=total)
    bar.start()
    return bar
