"""An unexpected error ends at most its own connection or task, and is reported at once."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from gridhouse.core.errors import report


def handle_fault(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The event loop's handler. On Windows it also hears of links that were merely cut."""
    error = context.get("exception")
    if error and not isinstance(error, OSError):
        report(error)
    elif not isinstance(error, ConnectionError):
        loop.default_exception_handler(context)


def in_background(job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    """A plain task would keep its error to itself for as long as anything refers to it."""
    task = asyncio.create_task(job)
    task.add_done_callback(lambda done: done.cancelled() or done.result())
    return task
