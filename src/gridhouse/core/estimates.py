"""What the searching computer players share: how long to think, and how a lead is shown."""

import math
import time

_USABLE_SHARE = 0.9  # of a time limit, since a search takes a moment to stop
_MOST_UNPROVEN = 0.95


def deadline_within(*limits: float | None) -> float:
    """On `time.monotonic`, for the shortest of the limits that are set."""
    return time.monotonic() + _USABLE_SHARE * min(one for one in limits if one is not None)


def prospects_of(lead: float) -> float:
    """Always short of a proven -1 or 1. A lead of 1, a clear advantage, gives about one half."""
    return _MOST_UNPROVEN * math.atan(lead) / (math.pi / 2)
