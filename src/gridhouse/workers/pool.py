"""Spread a long batch over the processor's cores, and keep its order."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_WARM_UP_SECONDS = 0.3  # about what starting the processes costs
_SHARE_SECONDS = 0.05
_WORTH_SENDING_SECONDS = 0.0002


def core_count() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(usable) or os.cpu_count() or 1


def map_in_order(
    work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int | None
) -> Iterator[_Result]:
    """It starts in this process. With `jobs` None it uses all cores, if an item is worth sending.

    `work` must be picklable. Memory stays bounded however many items there are.
    """
    waiting, spent = iter(items), 0.0
    for done, item in enumerate(waiting, 1):
        started = time.perf_counter()
        result = work(item)
        spent += time.perf_counter() - started
        yield result
        if spent > _WARM_UP_SECONDS and (jobs or spent / done > _WORTH_SENDING_SECONDS):
            jobs = jobs or core_count()
            if jobs > 1:
                yield from _spread(work, waiting, jobs, 1 + int(_SHARE_SECONDS * done / spent))


def _spread(
    work: Callable[[_Item], _Result], items: Iterator[_Item], jobs: int, share: int
) -> Iterator[_Result]:
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _follow_parent)
    pending: deque[Future[list[_Result]]] = deque()
    try:
        while batch := list(islice(items, share)):
            pending.append(pool.submit(_work_through, work, batch))
            if len(pending) > 8 * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _work_through(work: Callable[[_Item], _Result], batch: list[_Item]) -> list[_Result]:
    return list(map(work, batch))


def _follow_parent() -> None:
    """Ctrl+C is the parent's to handle, and a parent that is killed leaves nobody behind."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
