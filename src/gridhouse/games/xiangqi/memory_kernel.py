"""What a search learns as it goes: a table of positions, and which moves to try first."""

import cython

from gridhouse.games.xiangqi.layout import CELLS, EXACT, LANDINGS, MATED, OFFSET, landings
from gridhouse.games.xiangqi.moves_kernel import Board

SQUARE = [CELLS.index(cell) if cell in CELLS else 0 for cell in range(256)]
PREY = [0, 1, 2, 2, 5, 5, 10, 0]  # by kind
HINTED, CAPTURE, KILLER, BAD_CAPTURE = 1 << 23, 1 << 22, 1 << 20, -(1 << 20)
LANDING = landings()

if not cython.compiled:

    def prefetch(table: list[int], at: int) -> None:
        """Compiled, it has the processor fetch the entry ahead of need."""


class Memory:
    def __init__(self, board: Board, table_bits: int) -> None:
        if board is None or not 2 <= table_bits <= 20:
            raise ValueError("no such board or size of table")
        if not cython.compiled:
            self.table, self.ranks = [0] * (2 << table_bits), [0] * (256 * 128)
            self.merits, self.sequels = [0] * (LANDINGS * 90), [0] * (LANDINGS * LANDINGS)
            self.killers, self.landed = [0] * 512, [0] * 258
        self.board, self.mask, self.age = board, (2 << table_bits) - 4, 0

    def new_search(self) -> None:
        self.age = (self.age + 1) & 31
        for at in range(512):
            self.killers[at] = 0
        for at in range(258):
            self.landed[at] = 0

    def look_up(self, key: int) -> int:
        """An entry or 0. Its bits: age 5, depth 7, bound 2, standing 16, value 16, move 16."""
        for at in range(key & self.mask, (key & self.mask) + 4, 2):
            if self.table[at] == key:
                return self.table[at + 1]
        return 0

    def value_in(self, entry: int, ply: int) -> int:
        value = (entry >> 16 & 65535) - OFFSET
        return value - ply if value > MATED else (value + ply if value < -MATED else value)

    def store(self, depth: int, bound: int, standing: int, value: int, move: int, ply: int) -> None:
        key, least = self.board.keys[self.board.height], 1000
        place = key & self.mask
        for at in range(key & self.mask, (key & self.mask) + 4, 2):
            entry = self.table[at + 1]
            if self.table[at] == key:
                if bound != EXACT and entry >> 57 == self.age and (entry >> 50 & 127) > depth + 3:
                    return
                place, move = at, move if move else entry & 65535
                break
            worth = (entry >> 50 & 127) - 4 * ((self.age - (entry >> 57)) & 31)
            if worth < least:
                place, least = at, worth
        value = value + ply if value > MATED else (value - ply if value < -MATED else value)
        entry = ((self.age << 7 | depth) << 2 | bound) << 16 | (standing + OFFSET)
        self.table[place], self.table[place + 1] = (
            key,
            (entry << 16 | (value + OFFSET)) << 16 | move,
        )

    def _landing(self, move: int) -> int:
        return LANDING[self.board.cell[move >> 8] << 8 | move & 255]

    def note(self, move: int) -> None:
        """Before the move is made."""
        at = self.board.key_after(move) & self.mask
        prefetch(self.table, at)
        prefetch(self.table, at + 3)
        self.landed[self.board.height + 2] = self._landing(move) if move else 0

    def merit(self, move: int) -> int:
        """How well a quiet move has done: anywhere, and after each of the last two moves."""
        landing, height = self._landing(move), self.board.height
        return (
            self.merits[landing * 90 + SQUARE[move >> 8]]
            + self.sequels[self.landed[height + 1] * LANDINGS + landing]
            + self.sequels[self.landed[height] * LANDINGS + landing]
        )

    def _credit(self, move: int, bonus: int) -> None:
        landing = self._landing(move)
        at = landing * 90 + SQUARE[move >> 8]
        self.merits[at] = self._nudged(self.merits[at], bonus)
        for back in range(2):
            at = self.landed[self.board.height + back] * LANDINGS + landing
            self.sequels[at] = self._nudged(self.sequels[at], bonus)

    def _nudged(self, merit: int, bonus: int) -> int:
        return merit + bonus - (merit * max(bonus, -bonus) >> 13)  # stays within 2 ** 13

    def reward(self, index: int, depth: int) -> None:
        """The move at the index cut the search off, and those before it, unless struck out, not."""
        move, height = self.board.moves[index], self.board.height
        if self.board.cell[move & 255]:
            return
        if self.killers[height * 2] != move:
            self.killers[height * 2 + 1], self.killers[height * 2] = self.killers[height * 2], move
        bonus = min(1400, 150 * depth - 60)
        self._credit(move, bonus)
        for at in range(height << 7, index):
            if self.board.moves[at] and not self.board.cell[self.board.moves[at] & 255]:
                self._credit(self.board.moves[at], -bonus)

    def rank_moves(self, end: int, hinted: int) -> None:
        height = self.board.height
        self.killers[height * 2 + 4] = self.killers[height * 2 + 5] = 0
        for at in range(height << 7, end):
            move = self.board.moves[at]
            prey = self.board.cell[move & 255] & 7
            if move == hinted:
                rank = HINTED
            elif prey:
                rank = CAPTURE if self.board.gains(move, -30) else BAD_CAPTURE
                rank += PREY[prey] * 8 + 7 - (self.board.cell[move >> 8] & 7)
            elif move == self.killers[height * 2]:
                rank = KILLER + 1
            elif move == self.killers[height * 2 + 1]:
                rank = KILLER
            else:
                rank = self.merit(move)
            self.ranks[at] = rank * 128 + (at & 127)  # so that the highest rank tells its place

    def pick(self, index: int, end: int) -> int:
        """Bring the best of the remaining moves to the index."""
        best = self.ranks[index]
        for other in range(index + 1, end):
            best = max(best, self.ranks[other])
        at = index & ~127 | best & 127
        move = self.board.moves[at]
        self.board.moves[at], self.ranks[at] = (
            self.board.moves[index],
            self.ranks[index] & ~127 | at & 127,
        )
        self.board.moves[index], self.ranks[index] = move, best
        return move

    def is_bad_capture(self, index: int) -> bool:
        return self.ranks[index] < BAD_CAPTURE * 64
