"""The Gomoku engine: deepens its search for as long as it is given."""

import time
from itertools import product
from typing import NamedTuple

from gridhouse.games.gomoku.board import WHITE, Point, Rule, Stones
from gridhouse.games.gomoku.search_kernel import Search
from gridhouse.games.gomoku.shapes import DECIDED, EXACTLY_FIVE, FIVE_OR_MORE, WITH_FOULS

_DEPTHS = range(1, 61)


class Choice(NamedTuple):
    point: Point
    value: int
    """For the side to move. Beyond `DECIDED` either way, the game is won or lost."""
    depth: int


def new_search(size: int, rule: Rule) -> Search:
    black = {Rule.FREESTYLE: FIVE_OR_MORE, Rule.STANDARD: EXACTLY_FIVE, Rule.RENJU: WITH_FOULS}
    white = EXACTLY_FIVE if rule.needs_exactly_five(WHITE) else FIVE_OR_MORE
    return Search(size, black[rule], white)


class Engine:
    def __init__(self, size: int, rule: Rule) -> None:
        self.size = size
        self.rule = rule
        self._search = new_search(size, rule)

    def choose(
        self, stones: Stones, colour: int, deadline: float, deepest: int | None = None
    ) -> Choice | None:
        """The best move found by `deadline`, on the monotonic clock. None if there is no move."""
        self._search.set_stones([(x, y, owner) for (x, y), owner in stones.items()])
        best = None
        for depth in _DEPTHS[:deepest]:
            found = self._search.deepen(colour, depth, deadline)
            # Once every move loses, the last one that did not is the likeliest to be survived.
            if found and not (best and found[2] < -DECIDED):
                best = Choice(found[:2], found[2], depth)
            elif found and best and time.monotonic() <= deadline:
                best = best._replace(value=found[2])
            if found is None or abs(found[2]) > DECIDED or time.monotonic() > deadline:
                break
        return best or self._any_move(stones, colour)

    def _any_move(self, stones: Stones, colour: int) -> Choice | None:
        """For an empty board, a dead one, or no time at all."""
        if point := self._search.first_thought(colour):
            return Choice(point, 0, 0)
        middle = self.size // 2
        free = [(x, y) for x, y in product(range(self.size), repeat=2) if (x, y) not in stones]
        for x, y in sorted(free, key=lambda point: abs(point[0] - middle) + abs(point[1] - middle)):
            if not self._search.is_forbidden(x, y, colour):
                return Choice((x, y), 0, 0)
        return None
