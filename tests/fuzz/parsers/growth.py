"""Look for input on which a parser's time grows faster than its length, by repeating a part."""

import math
import time
from random import Random

from tests.fuzz.parsers.guided import keep
from tests.fuzz.parsers.mutation import repeater
from tests.fuzz.parsers.targets import TARGETS

_SIZES = (750, 3_000, 12_000, 48_000)  # bytes; below the longest line, which is simply refused
_WORST_RATIO = 9  # from one size to the next: 4 is linear and 16 quadratic
_NOISE = 0.01  # seconds


def probe(name, seconds, seed):
    """Returns how many faults were found. It stops at the first, since each takes long."""
    target, random, probes = TARGETS[name], Random(seed), 0
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        of_size, probes = repeater(random, random.choice(target.seeds)), probes + 1
        try:
            # A second try must agree, since a first may have paid for an import.
            if all(blows_up(target.check, of_size) for _ in range(2)):
                raise TimeoutError("its time grows faster than its length")
        except Exception as error:
            print(
                f"{name}\n  fault: {error!a:.200}, in {keep(name, of_size(_SIZES[-1]))}", flush=True
            )
            return 1
    print(f"{name}: {probes:,} repeated parts", flush=True)
    return 0


def blows_up(check, of_size):
    """Whether two steps running are too steep. It goes no further than it takes to know."""
    before, steep_steps = math.inf, 0
    for size in _SIZES:
        data, began = of_size(size), time.process_time()
        check(data)
        taken = time.process_time() - began
        steep_steps = steep_steps + 1 if taken > before * _WORST_RATIO else 0
        if taken > _NOISE and (steep_steps > 1 or (not steep_steps and size > _SIZES[0])):
            break
        before = taken
    return taken > _NOISE and steep_steps > 1
