"""A Xiangqi board for searching: it lists, makes and takes back moves. See encoding.py.

Every occupied cell is linked to the nearest occupied cell or wall in each direction, so what a
chariot or a cannon hits is one or two look-ups away.
"""

import cython

from gridhouse.games.xiangqi.engine import encoding
from gridhouse.games.xiangqi.engine.encoding import (
    ADVISOR,
    CANNON,
    CHARIOT,
    ELEPHANT,
    GENERAL,
    HORSE,
    SOLDIER,
    WALL,
)
from gridhouse.games.xiangqi.rules.board import has_generals_at_home

STEPS = encoding.steps()
HORSE_ORIGINS = encoding.horse_origins()
ZOBRIST = encoding.zobrist_keys()
DIRECTIONS = encoding.DIRECTIONS
TOWARDS, CHECKING_KINDS = encoding.directions_by_offset(), encoding.checking_kinds()
FIRST_BIT = [(bits & -bits).bit_length() for bits in range(1024)]
SEE_VALUES = [0, 70, 130, 130, 400, 420, 900, 5000]  # for exchanges, by kind
MAX_HISTORY = 128
BARE = "...K" + "." * 81 + "k...."


class Board:
    """A mailbox board with piece lists, and a stack of the moves made."""

    def __init__(self) -> None:
        if not cython.compiled:
            self.cell, self.slot, self.near = [0] * 256, [0] * 256, [0] * 1024
            self.where, self.rank_bits, self.file_bits = [0] * 32, [0] * 16, [0] * 16
            self.keys, self.checked, self.quiet = [0] * 256, [False] * 256, [0] * 256
            self.span, self.made, self.taken = [0] * 256, [0] * 256, [0] * 256
            self.moved, self.moves = [0] * 256, [0] * (256 * 128)
        self.set_up(BARE, 0, 0)

    def set_up(self, board: str, side: int, quiet: int) -> None:
        """Set a position. One that is refused leaves the board valid, but perhaps bare."""
        if len(board) != 90 or set(board) - {".", *encoding.PIECES} or side not in (0, 1):
            raise ValueError("not a position")
        if not has_generals_at_home(board):
            raise ValueError("each side has one general, in its palace")
        if not 0 <= quiet < 1 << 30:
            raise ValueError("no such count of quiet moves")
        pieces = [
            (encoding.CELLS[at], encoding.PIECES[letter])
            for at, letter in enumerate(board)
            if letter != "."
        ]
        kinds = [letter[1] for letter in pieces]
        if max([kinds.count(kind) - (5 if kind & 7 == SOLDIER else 2) for kind in kinds]) > 0:
            raise ValueError("more pieces than a set has")
        self._clear()
        free, key = [1, 17], ZOBRIST[0] * side
        for cell, piece in pieces:
            slot = (piece & 16) if piece & 7 == GENERAL else free[piece >> 4]
            free[piece >> 4] += piece & 7 != GENERAL
            self._drop(cell, piece, slot)
            key ^= ZOBRIST[piece << 8 | cell]
        if self.in_check(1 - side):
            self.set_up(BARE, 0, 0)
            raise ValueError("a general can be taken")
        self.side, self.height = side, 0
        self.keys[0], self.quiet[0], self.span[0], self.made[0] = key, quiet, 0, 0
        self.checked[0] = self.in_check(side)

    @property
    def is_in_check(self) -> bool:
        return self.checked[self.height]

    def legal_moves(self) -> list[int]:
        start = self.height << 7
        return [self.moves[at] for at in range(start, self.list_legal())]

    def play(self, move: int) -> None:
        if self.height >= MAX_HISTORY or move not in self.legal_moves():
            raise ValueError("an illegal move, or too many")
        self.make(move)

    def perft(self, depth: int) -> int:
        """How many ways there are to play that many plies."""
        if not 0 <= depth <= 20:
            raise ValueError("no such depth")
        with cython.nogil:
            count = self._count_paths(depth) if depth else 1
        return count

    def _count_paths(self, depth: int) -> int:
        start, end = self.height << 7, self.list_legal()
        if depth == 1:
            return end - start
        count = 0
        for at in range(start, end):
            self.make(self.moves[at])
            count += self._count_paths(depth - 1)
            self.unmake()
        return count

    def _clear(self) -> None:
        for cell in range(256):
            self.cell[cell] = 0 if 3 <= cell >> 4 <= 12 and 3 <= cell & 15 <= 11 else WALL
            for direction in range(4):
                self.near[cell * 4 + direction] = cell  # beyond a wall is that wall again
        self.cell[0] = 0
        for line in range(16):
            self.where[line] = self.where[16 + line] = 0
            self.rank_bits[line], self.file_bits[line] = 1 << 12, 1 << 13
            self.near[(13 * 16 + line) * 4 + 1] = 2 * 16 + line
            self.near[(line * 16 + 12) * 4 + 3] = line * 16 + 2

    def _drop(self, cell: int, piece: int, slot: int) -> None:
        rank, file = cell >> 4, cell & 15
        above = cell + 16 * FIRST_BIT[self.file_bits[file] >> (rank + 1) & 1023]
        right = cell + FIRST_BIT[self.rank_bits[rank] >> (file + 1) & 1023]
        below, left = self.near[above * 4 + 1], self.near[right * 4 + 3]
        self.near[cell * 4], self.near[cell * 4 + 1] = above, below
        self.near[cell * 4 + 2], self.near[cell * 4 + 3] = right, left
        self.near[above * 4 + 1] = self.near[below * 4] = cell
        self.near[right * 4 + 3] = self.near[left * 4 + 2] = cell
        self.file_bits[file] |= 1 << rank
        self.rank_bits[rank] |= 1 << file
        self.cell[cell], self.slot[cell], self.where[slot] = piece, slot, cell

    def _lift(self, cell: int) -> None:
        above, below = self.near[cell * 4], self.near[cell * 4 + 1]
        right, left = self.near[cell * 4 + 2], self.near[cell * 4 + 3]
        self.near[above * 4 + 1], self.near[below * 4] = below, above
        self.near[right * 4 + 3], self.near[left * 4 + 2] = left, right
        self.file_bits[cell & 15] ^= 1 << (cell >> 4)
        self.rank_bits[cell >> 4] ^= 1 << (cell & 15)
        self.cell[cell] = 0

    def shift(self, start: int, end: int) -> int:
        """Move a piece. What it took comes back as slot * 32 + piece, for `unshift`."""
        piece, slot, victim = self.cell[start], self.slot[start], self.cell[end]
        self._lift(start)
        if not victim:
            self._drop(end, piece, slot)
            return 0
        lost = self.slot[end]
        self.where[lost] = 0
        self.cell[end], self.slot[end], self.where[slot] = piece, slot, end
        return lost << 5 | victim

    def unshift(self, start: int, end: int, taken: int) -> None:
        piece, slot = self.cell[end], self.slot[end]
        if taken:
            self.cell[end], self.slot[end], self.where[taken >> 5] = taken & 31, taken >> 5, end
        else:
            self._lift(end)
        self._drop(start, piece, slot)

    def key_after(self, move: int) -> int:
        start, end = move >> 8, move & 255
        key = self.keys[self.height] ^ ZOBRIST[0]
        key ^= ZOBRIST[self.cell[start] << 8 | start] ^ ZOBRIST[self.cell[start] << 8 | end]
        return key ^ ZOBRIST[self.cell[end] << 8 | end] if self.cell[end] else key

    def make(self, move: int) -> None:
        """Make a move. Move 0 is the null move."""
        key, now = self.key_after(move), self.height + 1
        taken = self.shift(move >> 8, move & 255) if move else 0
        self.side, self.height = 1 - self.side, now
        self.keys[now], self.made[now], self.taken[now] = key, move, taken
        self.moved[now] = self.cell[move & 255]
        self.quiet[now] = 0 if taken else self.quiet[now - 1] + 1
        self.span[now] = 0 if taken or not move else self.span[now - 1] + 1
        self.checked[now] = self.in_check(self.side)

    def unmake(self) -> None:
        move = self.made[self.height]
        if move:
            self.unshift(move >> 8, move & 255, self.taken[self.height])
        self.side, self.height = 1 - self.side, self.height - 1

    def in_check(self, side: int) -> bool:
        general, enemy = self.where[side << 4], 16 >> side
        for direction in range(4):
            first = self.near[general * 4 + direction]
            if self.cell[first] | 1 == enemy | GENERAL:  # or a chariot
                return True
            if self.cell[self.near[first * 4 + direction]] == enemy | CANNON:
                return True
        return (
            self._soldier_on(general, 1 - side) != 0
            or self._stepper_on(general, enemy | HORSE) != 0
        )

    def _soldier_on(self, cell: int, side: int) -> int:
        soldier, behind = 8 << side | SOLDIER, cell - 16 + 32 * side
        if self.cell[behind] == soldier:
            return behind
        if cell >> 7 != side:
            if self.cell[cell - 1] == soldier:
                return cell - 1
            if self.cell[cell + 1] == soldier:
                return cell + 1
        return 0

    def _stepper_on(self, cell: int, piece: int) -> int:
        """Where such a piece attacks the cell from. Only a horse's steps are not reversible."""
        is_horse = piece & 7 == HORSE
        at = cell * 9 if is_horse else (piece << 8 | cell) * 9
        while True:
            step = HORSE_ORIGINS[at] if is_horse else STEPS[at]
            if not step or (self.cell[step & 255] == piece and not self.cell[step >> 8]):
                return step & 255
            at += 1

    def attacker(self, cell: int, side: int) -> int:
        """The cell of that side's least valuable attacker of an occupied cell, or 0."""
        own, at_home = 8 << side, cell >> 7 == side
        found = self._soldier_on(cell, side)
        in_palace = at_home and 6 <= cell & 15 <= 8 and not 6 <= cell >> 4 <= 9
        if not found and in_palace:
            found = self._stepper_on(cell, own | ADVISOR)
        if not found and at_home:
            found = self._stepper_on(cell, own | ELEPHANT)
        if not found:
            found = self._stepper_on(cell, own | HORSE)
        if found:
            return found
        for direction in range(4):
            first = self.near[cell * 4 + direction]
            if self.cell[self.near[first * 4 + direction]] == own | CANNON:
                return self.near[first * 4 + direction]
            if self.cell[first] == own | CHARIOT:
                found = first
        return self._stepper_on(cell, own | GENERAL) if in_palace and not found else found

    def attacks(self, start: int, end: int) -> bool:
        """Whether one piece has a pseudo-legal capture of another, or two generals face."""
        piece = self.cell[start]
        if CANNON <= piece & 7 <= CHARIOT or piece & 7 == self.cell[end] & 7 == GENERAL:
            for direction in range(4):
                hit = self.near[start * 4 + direction]
                if piece & 7 == CANNON:
                    hit = self.near[hit * 4 + direction]
                if hit == end:
                    return True
            return False
        at = (piece << 8 | start) * 9
        while STEPS[at] and STEPS[at] & 255 != end:
            at += 1
        return STEPS[at] != 0 and not self.cell[STEPS[at] >> 8]

    def see_at_least(self, move: int, threshold: int) -> bool:
        """Static exchange evaluation: whether the move's exchange wins at least so much."""
        start, end = move >> 8, move & 255
        surplus = SEE_VALUES[self.cell[end] & 7] - threshold
        if surplus < 0 or surplus >= SEE_VALUES[self.cell[start] & 7]:
            return surplus >= 0
        taken = self.shift(start, end)
        reply = self.attacker(end, 1 - (self.cell[end] >> 4))
        holds = reply == 0 or not self.see_at_least(reply << 8 | end, surplus + 1)
        self.unshift(start, end, taken)
        return holds

    def is_legal(self, move: int) -> bool:
        """Whether a move from `list_moves` leaves its own general safe."""
        start, end, general = move >> 8, move & 255, self.where[self.side << 4]
        if not (self.checked[self.height] or self._may_expose(start, end, general)):
            return True
        taken = self.shift(start, end)
        exposed = self.in_check(self.side)
        self.unshift(start, end, taken)
        return not exposed

    def _may_expose(self, start: int, end: int, general: int) -> bool:
        """Whether the move might open an attack on that general, or give a cannon its screen."""
        gap, enemy = start - general if start > general else general - start, 16 >> (general >> 7)
        if gap == 0 or gap == 15 or gap == 17:  # the general itself, or a horse's leg
            return True
        leaves, enters = TOWARDS[256 + start - general], TOWARDS[256 + end - general]
        if enters >= 0 and self.cell[self.near[general * 4 + enters]] == enemy | CANNON:
            return True
        if leaves < 0:
            return False
        second = self.near[self.near[general * 4 + leaves] * 4 + leaves]
        third = self.near[second * 4 + leaves]
        return enemy | CANNON <= self.cell[second] <= enemy | GENERAL or (
            self.cell[third] == enemy | CANNON
        )

    def gives_check(self, move: int) -> bool:
        start, end, general = move >> 8, move & 255, self.where[(1 - self.side) << 4]
        kind = self.cell[start] & 7
        may_attack = CHECKING_KINDS[256 + end - general] >> kind & 1
        if not (may_attack or self._may_expose(start, end, general)):
            return False
        taken = self.shift(start, end)
        exposed = self.in_check(1 - self.side)
        self.unshift(start, end, taken)
        return exposed

    def has_non_pawn_material(self) -> bool:
        """Whether the side to move has a horse, a cannon or a chariot."""
        for slot in range((self.side << 4) + 1, (self.side << 4) + 16):
            if self.cell[self.where[slot]] & 7 >= HORSE:
                return True
        return False

    def list_legal(self) -> int:
        """Like `list_moves`, with the legal moves only."""
        end = self.height << 7
        for at in range(self.height << 7, self.list_moves(True)):
            if self.is_legal(self.moves[at]):
                self.moves[end] = self.moves[at]
                end += 1
        return end

    def can_move(self) -> bool:
        start = self.height << 7
        for slot in range((self.side << 4) + 15, (self.side << 4) - 1, -1):
            if self.where[slot]:
                for at in range(start, self._list_from(self.where[slot], start, True)):
                    if self.is_legal(self.moves[at]):
                        return True
        return False

    def list_moves(self, quiet_too: bool) -> int:
        """Write the pseudo-legal moves from index height * 128, and return where they end."""
        end = self.height << 7
        for slot in range(self.side << 4, (self.side << 4) + 16):
            if self.where[slot]:
                end = self._list_from(self.where[slot], end, quiet_too)
        return end

    def is_listed(self, move: int) -> bool:
        """Whether `list_moves` would list a move, such as one from the table."""
        if self.cell[move >> 8] & WALL != 8 << self.side:
            return False
        for at in range(self.height << 7, self._list_from(move >> 8, self.height << 7, True)):
            if self.moves[at] == move:
                return True
        return False

    def _list_from(self, start: int, end: int, quiet_too: bool) -> int:
        piece, own = self.cell[start], 8 << self.side
        if CANNON <= piece & 7 <= CHARIOT:
            for direction in range(4):
                hit = self.near[start * 4 + direction]
                target = start + DIRECTIONS[direction]
                while quiet_too and target != hit:
                    self.moves[end] = start << 8 | target
                    end, target = end + 1, target + DIRECTIONS[direction]
                if piece & 7 == CANNON:
                    hit = self.near[hit * 4 + direction]
                self.moves[end] = start << 8 | hit
                end += not self.cell[hit] & own
            return end
        at = (piece << 8 | start) * 9
        while STEPS[at]:
            target = STEPS[at] & 255
            self.moves[end] = start << 8 | target
            is_open = not (self.cell[target] & own | self.cell[STEPS[at] >> 8])
            end += is_open & (quiet_too | (self.cell[target] != 0))
            at += 1
        return end
