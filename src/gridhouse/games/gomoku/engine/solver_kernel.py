"""Prove a Gomoku win by unbroken threats: by fours alone (VCF), or by threes as well (VCT).

The search is depth-first proof-number search. A move is a threat if a win by fours would follow a
pass, which takes in quiet moves as well as threes. That win also shows which replies can matter.
The network gives each move its first proof number.
"""

import cython

from gridhouse.engines.memory import zeroed
from gridhouse.games.gomoku.engine.lines_kernel import Lines
from gridhouse.games.gomoku.engine.searcher_kernel import MAX_FOURS, Searcher
from gridhouse.games.gomoku.engine.shapes import (
    CLOSED_FOUR,
    CLOSED_THREE,
    FIVE,
    NO_THREAT,
    QUIET,
    SUSPECT,
    TWO_THREES,
)

if not cython.compiled:
    from gridhouse.core.native import longs

INFINITY = 1 << 25  # the proof number of what is false
WON = -1  # in place of the end of a list of moves
TABLE_BITS = 22  # of its numbers: buckets of two keys, each followed by its entry


class Solver(Searcher):
    """Solves the position in `lines`. Its table of proof numbers carries over between calls.

    `proof` and `disproof` are the numbers of the node last visited, for its side to move. The
    defender wins by getting a free move.
    """

    def __init__(self, lines: Lines) -> None:
        Searcher.__init__(self, lines)
        if not cython.compiled:
            self.moves = [0] * 81_000
            self.move_proof, self.move_disproof = [0] * 81_000, [0] * 81_000
        self.memory = zeroed("q", 1 << TABLE_BITS)
        self.table = longs(self.memory)
        self.attacker = self.proof = self.disproof = self.point = 0
        self.threes = False

    def win(self, colour: int, threes: bool, nodes: int, deadline: float) -> tuple[int, int] | None:
        """The first move of a win for `colour`, who is to move, if one is proved in time."""
        self._begin(colour, nodes, deadline)
        self.attacker, self.threes = colour, threes
        with cython.nogil:
            self._prove(colour, INFINITY, INFINITY, 0, 0, 0)
        return None if self.proof else ((self.point & 31) - 5, (self.point >> 5) - 5)

    def _key(self, me: int) -> int:
        return self.lines.key ^ self.lines.salt(me << 2 | self.attacker << 1 | self.threes)

    def _probe(self, key: int) -> bool:
        at = key >> 65 - TABLE_BITS << 2
        at += 2 * (self.table[at] != key)
        if self.table[at] != key:
            return False
        entry = self.table[at + 1]
        self.proof, self.disproof = entry >> 36, entry >> 10 & 2 * INFINITY - 1
        self.point = entry & 1023
        return True

    def _store(self, key: int, proof: int, disproof: int, point: int) -> None:
        """A bucket has its newest entry first, and then the one before."""
        self.proof, self.disproof, self.point = proof, disproof, point
        at, entry = key >> 65 - TABLE_BITS << 2, proof
        if self.table[at] != key:
            self.table[at + 2], self.table[at + 3] = self.table[at], self.table[at + 1]
        self.table[at], self.table[at + 1] = key, (entry << 26 | disproof) << 10 | point

    def _prove(
        self, me: int, proof_limit: int, disproof_limit: int, start: int, last: int, before: int
    ) -> None:
        """Expand the most-proving move until either number reaches its limit (df-pn)."""
        key = self._key(me)
        is_new = not self._probe(key)
        if not is_new and not (self.proof and self.disproof):
            return
        end = self._list_moves(me, start, is_new)
        if self._should_stop():  # the list may be wrong, so nothing is kept
            self.proof = self.disproof = 1
            return
        if end == WON:
            self._store(key, 0, INFINITY, self.point)
            return
        if last:
            self.network.update(last)
        self._init_numbers(me, start, end, last, before)
        while True:
            best, proof, second, disproof = start, INFINITY, INFINITY, 0
            for index in range(start, end):
                disproof = min(disproof + self.move_disproof[index], INFINITY - 1)
                if self.move_proof[index] < proof:
                    best, proof, second = index, self.move_proof[index], proof
                elif self.move_proof[index] < second:
                    second = self.move_proof[index]
            point = self.moves[best]
            if proof >= proof_limit or disproof >= disproof_limit or not proof or self.stopped:
                break
            self.lines.put(point, me)
            # The 1 + epsilon trick: staying past the second best saves switching back and forth.
            limit = min(proof_limit, second + second // 4 + 1)
            allowed = disproof_limit - disproof + self.move_disproof[best]
            self._prove(1 - me, allowed, limit, end, point, last)
            self.lines.undo(point)
            self.move_proof[best], self.move_disproof[best] = self.disproof, self.proof
        self._store(key, proof, disproof if proof else INFINITY, point)

    def _init_numbers(self, me: int, start: int, end: int, last: int, before: int) -> None:
        """Give each move its numbers from the table, or else from the network.

        A move looks the harder to prove the lower the policy scores it, and an attack also the
        lower the position's value is.
        """
        key, best = self._key(1 - me), -INFINITY
        if end > start + 1:
            self.network.score_moves(me, last, before, self.moves, start, end)
        for index in range(start, end):
            best = max(best, self.moves[index])
        doubt = max(4, (1128 - self.network.value(me)) >> 3) if me == self.attacker else 0
        for index in range(start, end):
            gap, point = (best >> 10) - (self.moves[index] >> 10), self.moves[index] & 1023
            self.moves[index] = point
            if self._probe(key ^ self.lines.stone_key(me << 10 | point)):
                self.move_proof[index], self.move_disproof[index] = self.disproof, self.proof
            elif me == self.attacker:
                self.move_proof[index], self.move_disproof[index] = 1 + ((60 + gap) * doubt >> 3), 1
            else:
                self.move_proof[index], self.move_disproof[index] = 1 + gap, 2

    def _list_moves(self, me: int, start: int, is_new: bool) -> int:
        """Write the moves that matter and return where they end, or WON with `point` set."""
        if self.lines.threats[me << 4 | FIVE]:
            self.point = self.lines.find(me, FIVE)
            return WON
        if self.lines.threats[(1 - me) << 4 | FIVE]:
            if self.lines.threats[(1 - me) << 4 | FIVE] > 1:
                return start
            return self._add(me, self.lines.find(1 - me, FIVE), start)
        if is_new:
            self.point = self._vcf(me, 0, MAX_FOURS) & 1023
            if self.point:
                return WON
        if me != self.attacker:
            return self._list_defences(me, start)
        if (
            self.threes
            and self.lines.threats[me << 4 | TWO_THREES]
            and not self.lines.may_have_four(1 - me)
        ):
            self.point = self.lines.find(me, TWO_THREES)
            return WON
        return self._list_attacks(me, start)

    def _add(self, me: int, point: int, end: int) -> int:
        if self.lines.is_forbidden(point, me):
            return end
        self.moves[end] = point
        return end + 1

    def _list_attacks(self, me: int, start: int) -> int:
        end = start
        if self.threes and self.lines.may_have_four(me):
            # With a four in hand, even a lone stone can be the missing link of a win.
            for index in range(start, self._list_empty(self.moves, start)):
                end = self._add(me, self.moves[index], end)
            return end
        threat = QUIET if self.threes else SUSPECT
        least = CLOSED_THREE if self.threes else CLOSED_FOUR
        for index in range(start, self.lines.list_points(me, threat, NO_THREAT, self.moves, start)):
            if self._makes(me, self.moves[index], least):
                end = self._add(me, self.moves[index], end)
        return end

    def _list_defences(self, me: int, start: int) -> int:
        if not self._threatens_vcf(1 - me, MAX_FOURS):
            return WON
        end = start
        for index in range(start, self._list_empty(self.moves, start)):
            if self._may_defend(me, self.moves[index]):
                end = self._add(me, self.moves[index], end)
        return end
