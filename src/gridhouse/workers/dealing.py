"""The job of dealing new games."""

import os
import time
from collections.abc import Callable

from gridhouse.core.rules import Deal, Order

_BATCH_SECONDS = 0.5


def random_seed() -> int:
    return int.from_bytes(os.urandom(8))


def deal_batch(deal: Callable[[Order, int], Deal], order: Order, most: int) -> list[Deal]:
    """At least one deal, and as many more as a short while allows."""
    deadline = time.monotonic() + _BATCH_SECONDS
    deals = [deal(order, random_seed())]
    while len(deals) < most and time.monotonic() < deadline:
        deals.append(deal(order, random_seed()))
    return deals
