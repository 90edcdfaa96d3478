"""The limits that the `go` command of UCI and UCCI sets on a search."""

import math
import re
from itertools import pairwise

from gridhouse.core.errors import UnreadableError
from gridhouse.core.message import Message
from gridhouse.engines.scores import NO_NODE_LIMIT
from gridhouse.games.xiangqi.engine.encoding import MAX_DEPTH

_MOVES_TO_GO = 25  # that the clock is shared among, unless told
_SPARE_SHARE, _SPARE_SECONDS = 0.02, 0.003  # a search takes a moment to stop
_CLOCK_RESERVE = 0.05  # seconds
_TIMES = ("movetime", "time", "wtime", "btime", "increment", "winc", "binc")
_NUMBERED = (*_TIMES, "movestogo", "depth", "nodes", "mate", "perft")


class Go:
    def __init__(self, words: list[str], ucci_unit: float) -> None:
        """`ucci_unit` is in seconds. UCI always counts milliseconds."""
        numbers = self._numbers = _numbers(words)
        self._ucci_unit = ucci_unit
        self.is_infinite = "infinite" in words
        self.is_ponder = "ponder" in words
        self.depth = max(1, numbers.get("depth", 2 * numbers.get("mate", MAX_DEPTH) + 6))
        self.nodes = numbers.get("nodes", NO_NODE_LIMIT)
        self.perft = numbers.get("perft")

    def seconds(self, side: int, choices: int, default: float) -> float:
        """How long the search may run, counted from `ponderhit` if it ponders.

        `default` is for a command that sets no limit at all.
        """
        seconds = math.inf if self.is_infinite else self._allotted(side, choices, default)
        return seconds * (1 - _SPARE_SHARE) - _SPARE_SECONDS

    def _allotted(self, side: int, choices: int, default: float) -> float:
        numbers = self._numbers
        seconds = numbers.get("movetime", math.inf) / 1000
        clocks = ("wb"[side] + "time", "wb"[side] + "inc", 0.001)
        for clock, increment, unit in (clocks, ("time", "increment", self._ucci_unit)):
            if clock in numbers:
                left = max(0, numbers[clock] * unit - _CLOCK_RESERVE)
                share = left / min(numbers.get("movestogo") or _MOVES_TO_GO, _MOVES_TO_GO)
                share += numbers.get(increment, 0) * unit * 0.9
                seconds = min(seconds, share, left * 0.7, math.inf if choices > 1 else 0.01)
        if seconds == math.inf and not numbers.keys() & {"depth", "nodes", "mate"}:
            return default
        return seconds


def _numbers(words: list[str]) -> dict[str, int]:
    """The command's numeric arguments. A negative clock counts as 0."""
    numbers = {}
    for name, text in pairwise([*words, ""]):
        if name in _NUMBERED and text != "infinite":
            if not re.fullmatch("-?[0-9]{1,18}", text):
                raise UnreadableError(Message("“{name}” needs a whole number", name=name))
            numbers[name] = max(0, int(text))
    return numbers
