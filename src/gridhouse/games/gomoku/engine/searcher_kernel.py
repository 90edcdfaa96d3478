"""The base class of Gomoku's search and solver: their limits, and wins by continuous fours."""

import cython

from gridhouse.core.native import Numbers
from gridhouse.engines.scores import NO_NODE_LIMIT
from gridhouse.games.gomoku.engine.lines_kernel import Lines
from gridhouse.games.gomoku.engine.network_kernel import Network
from gridhouse.games.gomoku.engine.shapes import (
    CLOSED_FOUR,
    DEAD,
    EMPTY,
    FIVE,
    FOUR_THREE,
    LINE_OF_FIVE,
    LONE_FOUR,
    NO_THREAT,
    STRIDES,
    SUSPECT,
    UNSTOPPABLE_FOUR,
)

if not cython.compiled:
    from gridhouse.core.native import monotonic

STEP = list(STRIDES)
MAX_FOURS = 12  # in a win that is looked for at every node
CLOCK_MASK = 255 if cython.compiled else 0  # the clock is read once in this many nodes, plus one


class Searcher:
    """A search of `lines` that counts its nodes.

    A win by fours marks its relevance zone in `zone`, with the number `stamp`. A defence must lie
    in the zone or be a four, since any other move loses to the same fours as a pass.
    """

    def __init__(self, lines: Lines) -> None:
        if not cython.compiled:
            self.zone, self.fours = [0] * 1024, [0] * 401
        self.network, self.lines = Network(lines), lines
        self.nodes = self.last_node = self.stamp = 0
        self.deadline, self.stopped, self.depends_on_foul = 0.0, False, False

    def _begin(self, colour: int, nodes: int, deadline: float) -> None:
        if not 0 <= colour < 2:
            raise ValueError("no such colour")
        self.last_node = self.nodes + min(nodes, NO_NODE_LIMIT)
        self.deadline, self.stopped = deadline, False
        self.network.refresh()

    def _should_stop(self) -> bool:
        """Count a node, and return whether the node limit or the deadline has passed."""
        self.nodes += 1
        if self.nodes > self.last_node:
            self.stopped = True
        if not self.nodes & CLOCK_MASK and not self.stopped:
            self.stopped = monotonic() > self.deadline
        return self.stopped

    def _list_empty(self, found: Numbers, end: int) -> int:
        """Add every empty point to `found`, and return the list's new end."""
        for row in range(5, 5 + self.lines.size):
            for point in range(row * 32 + 5, row * 32 + 5 + self.lines.size):
                if self.lines.stone[point] == EMPTY:
                    found[end] = point
                    end += 1
        return end

    def _threatens_vcf(self, colour: int, fours: int) -> bool:
        """Whether the colour would win by fours after a pass. `_may_defend` then applies."""
        self.stamp += 1
        self.depends_on_foul = False
        return self._vcf(colour, 0, fours) != 0

    def _may_defend(self, me: int, point: int) -> bool:
        # A stone almost anywhere can change what is forbidden.
        is_in_zone = self.depends_on_foul or self.zone[point] == self.stamp
        return is_in_zone or self.lines.threat[me << 10 | point] >= SUSPECT

    def _vcf(self, me: int, last: int, fours: int) -> int:
        """A victory by at most so many continuous fours: its plies * 1024 + its move, or 0.

        After a four at `last`, only the points in line with it count, so that each builds on the
        one before. Whoever moves must have no five to make.
        """
        theirs = self.lines.threats[(1 - me) << 4 | FIVE]
        if theirs:
            return self._try_four(me, self.lines.find(1 - me, FIVE), fours) if theirs == 1 else 0
        if self.lines.threats[me << 4 | UNSTOPPABLE_FOUR]:
            return self._try_four(me, self.lines.find(me, UNSTOPPABLE_FOUR), 1)
        if not fours or not self.lines.may_have_four(me):
            return 0
        first = self.lines.find(me, FOUR_THREE) if self.lines.threats[me << 4 | FOUR_THREE] else 0
        win = self._try_four(me, first, fours) if first else 0
        # A lone four starts nothing, unless the reply to it is forbidden.
        useless = DEAD if me and self.lines.has_fouls else LONE_FOUR
        for index in range(
            36 if last else self.lines.list_points(me, SUSPECT, NO_THREAT, self.fours, 0)
        ):
            if win:
                break
            point = last + (index % 9 - 4) * STEP[index // 9] if last else self.fours[index]
            threat = self.lines.threat[me << 10 | point]
            if threat >= SUSPECT and threat != useless and point != first:
                win = self._try_four(me, point, fours)
        return win

    def _try_four(self, me: int, point: int, fours: int) -> int:
        threat = self.lines.threat[me << 10 | point]
        if threat < SUSPECT or not fours or self._should_stop():
            return 0
        if threat == SUSPECT and (
            not self._makes(me, point, CLOSED_FOUR) or self.lines.is_forbidden(point, me)
        ):
            return 0
        self.lines.put(point, me)
        plies = self._plies_after_four(me, point, fours)
        self.lines.undo(point)
        if not plies:
            return 0
        self.zone[point] = self.stamp
        self.depends_on_foul |= threat == SUSPECT
        return (plies + 1) << 10 | point

    def _plies_after_four(self, me: int, four: int, fours: int) -> int:
        """How many more plies the win takes, or 0 if there is none."""
        if self.lines.threats[me << 4 | FIVE] > 1:
            self._mark_zone(me, four, LINE_OF_FIVE)
            return 2
        reply = self.lines.find(me, FIVE)
        if self.lines.is_forbidden(reply, 1 - me):
            self.depends_on_foul = True
            return 2
        self.lines.put(reply, 1 - me)
        plies = self._vcf(me, four, fours - 1) >> 10
        if plies:  # a stone placed beforehand could turn this reply into a four
            self.zone[reply] = self.stamp
            self._mark_zone(1 - me, reply, CLOSED_FOUR)
        self.lines.undo(reply)
        return plies + 1 if plies else 0

    def _makes(self, colour: int, point: int, least: int) -> bool:
        """Whether the point is empty, and makes at least that shape along some line."""
        shapes = self.lines.shapes[point] >> 16 * colour
        best = max(shapes & 15, shapes >> 4 & 15, shapes >> 8 & 15, shapes >> 12 & 15)
        return best >= least and self.lines.threat[colour << 10 | point] != DEAD

    def _mark_zone(self, colour: int, centre: int, least: int) -> None:
        for direction in range(4):
            for steps in range(-4, 5):
                point = centre + steps * STEP[direction]
                if self.lines.threat[colour << 10 | point] >= SUSPECT and self._makes(
                    colour, point, least
                ):
                    self.zone[point] = self.stamp
