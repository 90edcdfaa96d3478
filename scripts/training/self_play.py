"""The short search by which both engines play themselves."""

from typing import Protocol, TypeVar

from gridhouse.engines.scores import WIN

Best = TypeVar("Best", covariant=True)


class Search(Protocol[Best]):
    nodes: int
    stopped: bool

    def deepen(self, depth: int, alpha: int, beta: int) -> tuple[int, Best]: ...


def deepen_past(search: Search[Best], nodes: int, window: int, max_depth: int) -> tuple[int, Best]:
    """The result of the first depth that takes at least that many nodes, by aspiration windows."""
    enough = search.nodes + nodes
    value, best = search.deepen(1, -WIN, WIN)
    for depth in range(2, max_depth):
        if search.nodes >= enough or abs(value) >= WIN - depth:
            break
        alpha, beta = max(-WIN, value - window), min(WIN, value + window)
        deeper = search.deepen(depth, alpha, beta)
        if not alpha < deeper[0] < beta:
            deeper = search.deepen(depth, -WIN, WIN)
        if search.stopped:
            break
        value, best = deeper
    return value, best
