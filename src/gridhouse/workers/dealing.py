"""The job of dealing new games."""

import os
import time
from collections.abc import Callable

from gridhouse.core.rules import Setup

_BATCH_SECONDS = 0.5


def random_seed() -> int:
    return int.from_bytes(os.urandom(8))


def deal_batch(
    deal: Callable[[str, str, int], Setup], level: str, variant: str, most: int
) -> list[Setup]:
    """At least one deal, and as many more as a short while allows."""
    deadline = time.monotonic() + _BATCH_SECONDS
    setups = [deal(level, variant, random_seed())]
    while len(setups) < most and time.monotonic() < deadline:
        setups.append(deal(level, variant, random_seed()))
    return setups
