"""Lazy SMP: helper threads search the same position, and share only a transposition table."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Protocol, TypeVar

from gridhouse.core.kernels import kernels_are_compiled
from gridhouse.workers.pool import core_count

MAX_THREADS = 64
_MAX_SPARE_CORES = 8  # more would warm a laptop for little gain


class HelperSearch(Protocol):
    """A search that another thread can stop, by moving its deadline."""

    deadline: float


_Search = TypeVar("_Search", bound=HelperSearch)


@contextmanager
def helping(helpers: Sequence[_Search], work: Callable[[_Search], object]) -> Iterator[None]:
    """Run `work` on each helper in a thread of its own, until the block ends.

    The helpers' searches must have begun, since beginning would set a new deadline.
    """
    with ThreadPoolExecutor(MAX_THREADS) as pool:
        jobs = [pool.submit(work, helper) for helper in helpers]
        try:
            yield
        finally:
            for helper in helpers:
                helper.deadline = 0
    for job in jobs:
        job.result()


@cache
def spare_cores() -> int:
    """The threads for analysis: a core each, with one core left for the window.

    Plain Python would run only one of them at a time.
    """
    return max(1, min(_MAX_SPARE_CORES, core_count() - 1)) if kernels_are_compiled() else 1
