"""Move ordering: the table's move, good captures by MVV-LVA, killers, and then history."""

import cython

from gridhouse.games.xiangqi.engine.encoding import (
    CELLS,
    PIECE_SQUARES,
    piece_squares,
)
from gridhouse.games.xiangqi.engine.moves_kernel import Board

SQUARE = [CELLS.index(cell) if cell in CELLS else 0 for cell in range(256)]
VICTIM_VALUES = [0, 1, 2, 2, 5, 5, 10, 0]  # by kind
TT_MOVE, CAPTURE, KILLER, UNRANKED, BAD_CAPTURE = 1 << 23, 1 << 22, 1 << 20, 1 << 19, -(1 << 20)
PIECE_SQUARE = piece_squares()


class MoveOrder:
    """Ranks the moves of each node, and learns from the moves that cause cutoffs."""

    def __init__(self, board: Board) -> None:
        if board is None:
            raise ValueError("no board")
        if not cython.compiled:
            self.ranks = [0] * (256 * 128)
            self.history, self.continuation_history = (
                [0] * (PIECE_SQUARES * 90),
                [0] * (PIECE_SQUARES * PIECE_SQUARES),
            )
            self.killers, self.moved_to = [0] * 512, [0] * 258
        self.board = board

    def new_search(self) -> None:
        for at in range(512):
            self.killers[at] = 0
        for at in range(258):
            self.moved_to[at] = 0

    def _piece_square(self, move: int) -> int:
        return PIECE_SQUARE[self.board.cell[move >> 8] << 8 | move & 255]

    def record_move(self, move: int) -> None:
        """Note the move that is about to be made, for the continuation history."""
        self.moved_to[self.board.height + 2] = self._piece_square(move) if move else 0

    def history_score(self, move: int) -> int:
        """A quiet move's history, plus its continuation history after the last two moves."""
        piece_square, height = self._piece_square(move), self.board.height
        return (
            self.history[piece_square * 90 + SQUARE[move >> 8]]
            + self.continuation_history[self.moved_to[height + 1] * PIECE_SQUARES + piece_square]
            + self.continuation_history[self.moved_to[height] * PIECE_SQUARES + piece_square]
        )

    def _update_history(self, move: int, bonus: int) -> None:
        piece_square = self._piece_square(move)
        at = piece_square * 90 + SQUARE[move >> 8]
        self.history[at] = self._with_gravity(self.history[at], bonus)
        for back in range(2):
            at = self.moved_to[self.board.height + back] * PIECE_SQUARES + piece_square
            self.continuation_history[at] = self._with_gravity(self.continuation_history[at], bonus)

    def _with_gravity(self, score: int, bonus: int) -> int:
        """Add a bonus by the history gravity formula, which keeps scores bounded."""
        return score + bonus - (score * max(bonus, -bonus) >> 13)  # stays within 2 ** 13

    def update_after_cutoff(self, index: int, depth: int) -> None:
        """Update the killers and the history after a beta cutoff.

        The move at `index` gets a bonus, and the quiet moves searched before it a penalty.
        """
        move, height = self.board.moves[index], self.board.height
        if self.board.cell[move & 255]:
            return
        if self.killers[height * 2] != move:
            self.killers[height * 2 + 1], self.killers[height * 2] = self.killers[height * 2], move
        bonus = min(1400, 150 * depth - 60)
        self._update_history(move, bonus)
        for at in range(height << 7, index):
            if self.board.moves[at] and not self.board.cell[self.board.moves[at] & 255]:
                self._update_history(self.board.moves[at], -bonus)

    def list_only(self, tt_move: int) -> int:
        """List the table's move alone. Returns where the list ends."""
        first = self.board.height << 7
        self.board.moves[first] = tt_move
        self.rank_moves(first + 1, tt_move)
        return first + 1

    def list_all(self, tt_move: int) -> int:
        """List and rank every move. In check only the legal ones are listed."""
        checked = self.board.checked[self.board.height]
        end = self.board.list_legal() if checked else self.board.list_moves(True)
        self.rank_moves(end, tt_move)
        return end

    def rank_moves(self, end: int, tt_move: int) -> None:
        """Give each listed move its rank, for `pick`.

        Most nodes cut off early, so exchanges and histories are looked at only once they matter.
        """
        height = self.board.height
        self.killers[height * 2 + 4] = self.killers[height * 2 + 5] = 0
        for at in range(height << 7, end):
            move = self.board.moves[at]
            victim = self.board.cell[move & 255] & 7
            if move == tt_move:
                rank = TT_MOVE
            elif victim:
                rank = CAPTURE + VICTIM_VALUES[victim] * 8 + 7 - (self.board.cell[move >> 8] & 7)
            else:
                rank = UNRANKED
                rank = KILLER if move == self.killers[height * 2 + 1] else rank
                rank = KILLER + 1 if move == self.killers[height * 2] else rank
            self.ranks[at] = rank * 128 + (at & 127)  # so that the highest rank tells its place

    def pick(self, index: int, end: int) -> int:
        """Bring the best remaining move to the index: one step of selection sort."""
        while True:
            best = self.ranks[index]
            for other in range(index + 1, end):
                best = max(best, self.ranks[other])
            at = index & ~127 | best & 127
            if best >> 7 == UNRANKED:
                self._rank_quiet_moves(index, end)
            elif CAPTURE <= best >> 7 < TT_MOVE and not self.board.see_at_least(
                self.board.moves[at], -30
            ):
                self.ranks[at] += (BAD_CAPTURE - CAPTURE) * 128
            else:
                break
        move = self.board.moves[at]
        self.board.moves[at], self.ranks[at] = (
            self.board.moves[index],
            self.ranks[index] & ~127 | at & 127,
        )
        self.board.moves[index], self.ranks[index] = move, best
        return move

    def _rank_quiet_moves(self, index: int, end: int) -> None:
        for at in range(index, end):
            if self.ranks[at] >> 7 == UNRANKED:
                self.ranks[at] = self.history_score(self.board.moves[at]) * 128 + (at & 127)

    def drop_quiet_moves(self, index: int, end: int) -> int:
        """Keep only the captures and checks from the index on. Returns where they end."""
        kept = index
        for at in range(index, end):
            move = self.board.moves[at]
            if self.board.cell[move & 255] or self.board.gives_check(move):
                self.board.moves[kept], self.ranks[kept] = move, self.ranks[at] & ~127 | kept & 127
                kept += 1
        return kept

    def is_bad_capture(self, index: int) -> bool:
        return self.ranks[index] < BAD_CAPTURE * 64
