"""Iterative deepening with aspiration windows, around the compiled search."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from gridhouse.engines.scores import DECIDED, NO_NODE_LIMIT, WIN
from gridhouse.engines.threads import helping
from gridhouse.engines.transposition_kernel import TranspositionTable
from gridhouse.games.xiangqi.engine.encoding import MAX_DEPTH, REPETITION_WIN, packed, unpacked
from gridhouse.games.xiangqi.engine.moves_kernel import Board
from gridhouse.games.xiangqi.engine.search_kernel import Search
from gridhouse.games.xiangqi.rules.board import EMPTY, Move
from gridhouse.games.xiangqi.rules.position import Position
from gridhouse.games.xiangqi.rules.repetition_warnings import safe_moves

DEFAULT_MEGABYTES = 16

_ASPIRATION_WINDOW = 24
_MATE_CHECKED = 6  # plies of depth beyond a mate's length, to find a shorter one that was pruned


class Limits(NamedTuple):
    """When a search must stop, and which moves it may choose from."""

    deadline: float = math.inf
    """On `time.monotonic`."""
    depth: int = MAX_DEPTH
    nodes: int = NO_NODE_LIMIT
    noise: int = 0
    """The largest random bonus that a root move gets, which varies and weakens play."""
    seed: int | str = 0
    search_moves: Sequence[Move] = ()
    """The legal moves to choose from, if not all."""
    lines: int = 1
    """For how many of the best moves a value and a line are wanted (MultiPV)."""


class SearchResult(NamedTuple):
    """The principal variation and its value, at one depth."""

    line: tuple[Move, ...]
    value: int
    """For the side to move. A horse is about 400."""
    depth: int
    nodes: int
    next_best: tuple["SearchResult", ...] = ()
    """The further lines that the limits ask for, best first."""

    @property
    def mate_in(self) -> int | None:
        """The moves to mate, negative if the side to move is mated. None if there is no mate."""
        if abs(self.value) <= DECIDED:
            return None
        moves = (WIN - abs(self.value) + 1) // 2
        return moves if self.value > 0 else -moves

    @property
    def is_decided_by_repetition(self) -> bool:
        """Whether the line is won or lost by perpetual check or chase."""
        return REPETITION_WIN <= abs(self.value) <= DECIDED


class Engine:
    """The search, on one thread or more. Its transposition table lasts from move to move."""

    def __init__(self, megabytes: int = DEFAULT_MEGABYTES) -> None:
        self._table = TranspositionTable(megabytes)
        self._searches = [Search(self._table)]

    def use_threads(self, count: int) -> None:
        del self._searches[count:]
        self._searches += [Search(self._table) for _ in range(len(self._searches), count)]

    def stop(self) -> None:
        """Stop a search that runs in another thread."""
        self._searches[0].deadline = 0

    def best(self, position: Position, limits: Limits) -> SearchResult:
        *_, last = self.iterate(position, limits)
        return last

    def iterate(self, position: Position, limits: Limits) -> Iterator[SearchResult]:
        """Yield a result at once, and then one for each depth until a limit is reached."""
        (main, *helpers), random = self._searches, Random(limits.seed)
        for search in self._searches:
            set_up(search.board, position)
        moves = safe_moves(
            position, [*(limits.search_moves or map(unpacked, main.board.legal_moves()))]
        )
        moves.sort(key=lambda move: position.board[move[1]] == EMPTY)
        bonuses = {packed(move): int(random.random() * limits.noise) for move in moves}
        self._table.new_search()
        for search in self._searches:
            search.begin(bonuses, limits.deadline, limits.nodes // len(self._searches))
        first = [SearchResult((move,), 0, 0, 0) for move in moves[: limits.lines]]
        yield first[0]
        with helping(helpers, lambda helper: list(_deepen(helper, first, MAX_DEPTH))):
            for best, *others in _deepen(main, first, min(limits.depth, MAX_DEPTH)):
                nodes = sum(search.nodes for search in self._searches)
                yield best._replace(nodes=nodes, next_best=tuple(others))


def _deepen(search: Search, lines: list[SearchResult], last: int) -> Iterator[list[SearchResult]]:
    """The best lines at each depth. Each is searched without the moves of those before it."""
    for depth in range(1, last + 1):
        found: list[SearchResult] = []
        while len(found) < len(lines) and not search.stopped:
            if result := _search_depth(search, lines[len(found)], depth, len(found)):
                found.append(result)
        found.sort(key=lambda result: -result.value)
        moves = {result.line[0] for result in found}
        lines = [*found, *(old for old in lines if old.line[0] not in moves)][: len(lines)]
        yield lines
        if search.stopped or all(
            one.mate_in and depth >= WIN - abs(one.value) + _MATE_CHECKED for one in lines
        ):
            return


def _search_depth(
    search: Search, last: SearchResult, depth: int, skipped: int
) -> SearchResult | None:
    """Search in a window round the last value, widening it each time that it fails."""
    is_steady = depth > 3 and abs(last.value) < REPETITION_WIN
    below = above = _ASPIRATION_WINDOW if is_steady else 2 * WIN
    result = None
    while True:
        alpha, beta = max(-WIN, last.value - below), min(WIN, last.value + above)
        value, line = search.deepen(depth, alpha, beta, skipped)
        if line:
            result = SearchResult(tuple(map(unpacked, line)), value, depth, 0)
        if search.stopped or alpha < value < beta:
            return result
        below, above = (below, above * 3) if line else (below * 3, above)


def set_up(board: Board, position: Position) -> None:
    """Set up the board with the moves since the last capture, so that repetitions are seen."""
    past = position.moves
    first = position.boards[0] if past else position.board
    board.set_up(first, (position.side + len(past)) % 2, position.diagram.quiet - len(past))
    for move in past:
        board.play(packed(move))


def perft(position: Position, depth: int) -> Iterator[tuple[Move, int]]:
    """Each move, and how many ways there are to play that many plies starting with it."""
    board = Board()
    board.set_up(position.board, position.side, 0)
    for move in board.legal_moves():
        board.set_up(position.board, position.side, 0)
        board.play(move)
        yield unpacked(move), board.perft(depth - 1)
