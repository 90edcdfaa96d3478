"""Chooses a move by iterative deepening with aspiration windows, around the compiled search."""

from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import product
from typing import NamedTuple

from gridhouse.engines.scores import DECIDED, NO_NODE_LIMIT, WIN
from gridhouse.engines.threads import helping
from gridhouse.engines.transposition_kernel import TranspositionTable
from gridhouse.games.gomoku.engine.levels import FULL_STRENGTH, SearchLevel
from gridhouse.games.gomoku.engine.lines_kernel import Lines
from gridhouse.games.gomoku.engine.search_kernel import MAX_DEPTH, Search
from gridhouse.games.gomoku.engine.shapes import EXACTLY_FIVE, FIVE_OR_MORE, WITH_FOULS
from gridhouse.games.gomoku.engine.solver_kernel import Solver
from gridhouse.games.gomoku.rules.board import Point, Rule, Stones

DEFAULT_MEGABYTES = 16

_BLACK_RULES = {Rule.FREESTYLE: FIVE_OR_MORE, Rule.STANDARD: EXACTLY_FIVE, Rule.RENJU: WITH_FOULS}
_ASPIRATION_WINDOW = 40


class SearchResult(NamedTuple):
    point: Point
    value: int
    """For the side to move. Beyond `DECIDED` either way, the game is won or lost."""
    depth: int


def new_search(
    size: int, rule: Rule, blocked: Iterable[Point] = (), table: TranspositionTable | None = None
) -> Search:
    return Search(Lines(size, _BLACK_RULES[rule], *blocked), table or TranspositionTable(1))


class Engine:
    """The search for one board size and rule. Its table lasts from move to move."""

    def __init__(
        self,
        size: int,
        rule: Rule,
        blocked: frozenset[Point] = frozenset(),
        megabytes: int = DEFAULT_MEGABYTES,
    ) -> None:
        """Set up an empty board. A blocked point cannot be played, and it ends any row."""
        self.size, self.rule, self.blocked, self.megabytes = size, rule, blocked, megabytes
        self._table = TranspositionTable(megabytes)
        self._search = new_search(size, rule, blocked, self._table)
        self._helpers: list[Search] = []
        self.tuning = self._search.tuning

    def use_threads(self, count: int) -> None:
        del self._helpers[count - 1 :]
        while len(self._helpers) < count - 1:
            self._helpers.append(new_search(self.size, self.rule, self.blocked, self._table))

    def can_make(self, stones: Stones, colour: int, threat: int) -> bool:
        self._search.set_stones(_listed(stones))
        return self._search.can_make(colour, threat)

    def stored_move(self, stones: Stones, colour: int) -> Point | None:
        """The best move that an earlier search left in the table, if any."""
        self._search.set_stones(_listed(stones))
        return self._search.stored_move(colour)

    def likely_moves(self, stones: Stones, colour: int) -> list[Point]:
        """The moves that are worth a search, in the order of the network's policy."""
        self._search.set_stones(_listed(stones))
        return self._search.likely_moves(colour)

    def choose(
        self, stones: Stones, colour: int, deadline: float, level: SearchLevel = FULL_STRENGTH
    ) -> SearchResult | None:
        """The best move found by `deadline`, on the monotonic clock. None if there is no move."""
        result, value = self._search_root(stones, colour, deadline, level, ())
        if result is None:
            points = self._search.likely_moves(colour) or self._any_point(stones, colour)
            return SearchResult(points[0], value, 0) if points else None
        return result

    def choose_other(
        self,
        stones: Stones,
        colour: int,
        deadline: float,
        excluded: Collection[Point],
        level: SearchLevel = FULL_STRENGTH,
    ) -> SearchResult | None:
        """The best move that is not excluded. None if no other is worth searching."""
        return self._search_root(stones, colour, deadline, level, excluded)[0]

    def prove(
        self, stones: Stones, colour: int, deadline: float, *, threes: bool
    ) -> tuple[Point | None, int]:
        """The first move of a win by threats, if any, and the nodes that the proof took.

        Raises `TimeoutError` if the deadline leaves the question open.
        """
        self._search.set_stones(_listed(stones))
        before = self._solver.nodes
        point = self._solver.win(colour, threes, NO_NODE_LIMIT, deadline)
        if point is None and self._solver.stopped:
            raise TimeoutError
        return point, self._solver.nodes - before

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self._search.lines)

    def _search_root(
        self,
        stones: Stones,
        colour: int,
        deadline: float,
        level: SearchLevel,
        excluded: Collection[Point],
    ) -> tuple[SearchResult | None, int]:
        self._table.new_search()
        for search in (self._search, *self._helpers):
            search.set_stones(_listed(stones))
            for point in excluded:
                search.exclude_root_move(*point, colour)
            search.begin(colour, deadline, level.nodes)
        with helping(self._helpers, lambda helper: _deepen(helper, FULL_STRENGTH)):
            return _deepen(self._search, level)

    def _any_point(self, stones: Stones, colour: int) -> list[Point]:
        """The allowed points from the centre out, for a board where no move has any value."""
        middle = self.size // 2
        taken = self.blocked.union(stones)
        free = [(x, y) for x, y in product(range(self.size), repeat=2) if (x, y) not in taken]
        free.sort(key=lambda point: abs(point[0] - middle) + abs(point[1] - middle))
        return [point for point in free if not self._search.is_forbidden(*point, colour)]


def _listed(stones: Stones) -> list[tuple[int, int, int]]:
    return [(x, y, owner) for (x, y), owner in stones.items()]


def _deepen(search: Search, level: SearchLevel) -> tuple[SearchResult | None, int]:
    """The best move, if the search finds one, and the position's value."""
    best, value = None, 0
    for depth in range(1, min(level.depth, MAX_DEPTH) + 1):
        below = above = _ASPIRATION_WINDOW if depth > 3 and abs(value) < DECIDED else 2 * WIN
        while True:
            alpha, beta = max(-WIN, value - below), min(WIN, value + above)
            found, point = search.deepen(depth, alpha, beta)
            if point and not (search.stopped and found < -DECIDED):
                best = SearchResult(point, found, depth)
            if search.stopped:
                return best, value
            if alpha < found < beta:
                break
            widening = 3 if abs(found) < DECIDED else WIN
            below, above = (below, above * widening) if point else (below * widening, above)
        value = found
        is_settled = abs(value) > (DECIDED if level.stops_at_proof else WIN - depth - 1)
        if point is None or is_settled:
            break
    return best, value
