"""What Gomoku's search and solver share: a board, and limits on their nodes and their time.

Each keeps its own `_threat` and `_count`: C cannot inline a call into another kernel, and from here
they cost 7% more instructions.
"""

import time

import cython

from gridhouse.games.gomoku.lines_kernel import Lines
from gridhouse.games.gomoku.shapes import ANY_NUMBER

CLOCK_MASK = 255 if cython.compiled else 0  # the clock is read once in this many nodes, plus one


class Searcher:
    def __init__(self, lines: Lines) -> None:
        if lines is None:
            raise ValueError("no board")
        self.lines = lines
        self.nodes = self.last_node = 0
        self.deadline, self.stopped = 0.0, False

    def _begin(self, colour: int, nodes: int, deadline: float) -> None:
        if not 0 <= colour < 2:
            raise ValueError("no such colour")
        self.last_node = self.nodes + min(nodes, ANY_NUMBER)
        self.deadline, self.stopped = deadline, False

    def _is_late(self) -> bool:
        """Counts one node."""
        self.nodes += 1
        if self.nodes > self.last_node:
            self.stopped = True
        if not self.nodes & CLOCK_MASK and not self.stopped:
            with cython.gil:
                self.stopped = time.monotonic() > self.deadline
        return self.stopped
