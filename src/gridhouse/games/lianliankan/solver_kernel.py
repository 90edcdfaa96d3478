"""List the moves of a board, and search for an order that clears it.

Each row and each column is a bitmask of its tiles, with a free ring all round. Two tiles link if
some column that both can reach sideways is free in every row between them, or the same with rows
and columns exchanged: a few masks ANDed together instead of a walk along every path.
"""

import sys
from random import Random

import cython

COMPILED = cython.compiled

WON = 1
LOST = 0
UNFINISHED = -1

ONE, ALL_BITS = 1, 0xFFFF_FFFF_FFFF_FFFF
# A transposition table of lost positions, by the top 18 of a key's 63 bits.
TABLE_SIZE, TABLE_SHIFT = 1 << 18, 45

MOST_RANKED = 500  # tiles; with more, any move will do, and listing them all would take too long
RANKED_SIZE = 1 << 16  # moves, of all the positions along a line

if not cython.compiled:
    from gridhouse.core.native import highest_bit, lowest_bit, prefetch

    TILE_KEY = [0] * 1201


def _build_tables() -> None:
    """Draw the random numbers for Zobrist hashing.

    Tiles keep their order in a lane, so the set of those removed gives the whole position. A move's
    key is therefore known before it is made.
    """
    random = Random(0)
    for index in range(1201):
        TILE_KEY[index] = random.getrandbits(63)


_build_tables()


def _reach(line: int, at: int, last: int) -> int:
    """The bit `at`, and the free bits of the line that run on from it either way."""
    below = (line & ~(ALL_BITS << at)) << 1 | 1
    above = line >> at >> 1 | ONE << (last - at)
    return (ONE << at << 1 + lowest_bit(above)) - (ONE << highest_bit(below))


def _has_free_line(lines: list[int], free: int, line_a: int, line_b: int) -> bool:
    """Whether one of the `free` bits is also free in all the lines between the two."""
    for between in range(min(line_a, line_b) + 1, max(line_a, line_b)):
        if not free:
            break
        free &= ~lines[between]
    return free != 0


class Solver:
    """Searches one board depth first, with a transposition table of lost positions.

    A place is row * 64 + column, counting the ring. Tiles are numbered from 1, with equal faces
    together, and a face is known by the number of its first tile.
    """

    def __init__(
        self, width: int, tiles: tuple[int, ...], lanes: tuple[tuple[int, ...], ...], seed: int
    ) -> None:
        """Load a board. Its tiles must be settled in their lanes."""
        if not (1 <= width <= 40 and len(tiles) % width == 0 and len(tiles) <= 30 * width):
            raise ValueError("a board is at most 30 by 40")
        if cython.compiled and self.width:
            raise ValueError("a solver is set up only once")
        if not cython.compiled:
            self.rows, self.columns = [0] * 32, [0] * 42
            self.tile_at, self.face_at, self.behind = [0] * 2048, [0] * 2048, [0] * 2048
            self.place_of, self.first_of_face, self.remaining = [0] * 1202, [0] * 1202, [0] * 1202
            self.line, self.best = [0] * 1200, [0] * 1200
            self.lost, self.ranked = [0] * TABLE_SIZE, [0] * RANKED_SIZE
            self.lane_of, self.rank_of, self.lane_length = [0] * 2048, [0] * 2048, [0] * 1201
            self.previous, self.latest, self.with_previous = [0] * 2048, [0] * 1201, [0] * 1201
            self.priority = [0] * 1201
            self.count = self.best_depth = self.budget = 0
        self.width: int = width
        self.height = len(tiles) // width
        self.has_gravity = len(lanes) > 0
        self.key, self.random = TILE_KEY[0], Random(seed).getrandbits(64) | 1
        self._set_lanes(lanes)
        previous = 0
        for face, cell in sorted([(face, cell) for cell, face in enumerate(tiles) if face]):
            self.count += 1
            self.first_of_face[self.count] = (
                self.first_of_face[self.count - 1] if face == previous else self.count
            )
            self.remaining[self.first_of_face[self.count]] += 1
            self._put(self._place(cell), self.count)
            self._flip(self._place(cell))
            self.lane_length[self.lane_of[self._place(cell)]] += 1
            previous = face

    def _set_lanes(self, lanes: tuple[tuple[int, ...], ...]) -> None:
        cells = [cell for lane in lanes for cell in lane]
        if cells and sorted(cells) != list(range(self.width * self.height)):
            raise ValueError("each cell lies in one lane")
        for number, lane in enumerate([lane for lane in lanes if lane]):
            for index in range(len(lane)):
                place = self._place(lane[index])
                self.lane_of[place], self.rank_of[place] = number, index
                self.behind[place] = self._place(lane[index + 1]) if index + 1 < len(lane) else 0

    def _place(self, cell: int) -> int:
        return (cell // self.width + 1) * 64 + cell % self.width + 1

    def _cell(self, place: int) -> int:
        return ((place >> 6) - 1) * self.width + (place & 63) - 1

    def _flip(self, place: int) -> None:
        self.rows[place >> 6] ^= ONE << (place & 63)
        self.columns[place & 63] ^= ONE << (place >> 6)

    def _put(self, place: int, tile: int) -> None:
        self.tile_at[place], self.place_of[tile] = tile, place
        self.face_at[place] = self.first_of_face[tile]

    def _remove(self, tile: int) -> None:
        place = self.place_of[tile]
        self.lane_length[self.lane_of[place]] -= 1
        while self.tile_at[self.behind[place]]:
            self._put(place, self.tile_at[self.behind[place]])
            place = self.behind[place]
        self.tile_at[place] = self.face_at[place] = self.place_of[tile] = 0
        self._flip(place)
        self.remaining[self.first_of_face[tile]] -= 1

    def _insert(self, tile: int, place: int) -> None:
        """Undo `_remove`."""
        self.remaining[self.first_of_face[tile]] += 1
        self.lane_length[self.lane_of[place]] += 1
        while self.tile_at[place] and self.behind[place]:
            pushed = self.tile_at[place]
            self._put(place, tile)
            tile, place = pushed, self.behind[place]
        self._put(place, tile)
        self._flip(place)

    def _linked(self, a: int, b: int) -> bool:
        across = self._reach_across(a) & self._reach_across(b)
        return _has_free_line(self.rows, across, a >> 6, b >> 6) or _has_free_line(
            self.columns, self._reach_along(a) & self._reach_along(b), a & 63, b & 63
        )

    def _reach_across(self, place: int) -> int:
        return _reach(self.rows[place >> 6], place & 63, self.width + 1)

    def _reach_along(self, place: int) -> int:
        return _reach(self.columns[place & 63], place >> 6, self.height + 1)

    def _partner(self, tile: int, after: int) -> int:
        """The first tile past `after` that can go with `tile`, or 0."""
        other = after + 1
        while self.first_of_face[other] == self.first_of_face[tile]:
            if self.place_of[other] and self._linked(self.place_of[tile], self.place_of[other]):
                return other
            other += 1
        return 0

    def moves(self) -> list[tuple[int, int]]:
        found = []
        for tile in range(1, self.count + 1):
            other = self._partner(tile, tile)
            while other:
                found.append((self._cell(self.place_of[tile]), self._cell(self.place_of[other])))
                other = self._partner(tile, other)
        return found

    def has_blocked_tile(self) -> bool:
        """Whether some tile could never go even if each tile could be matched again and again.

        That proves a loss, but only without gravity, where a removal never closes a path.
        """
        if self.has_gravity:
            return False
        waiting = list(range(1, self.count + 1))
        freed: list[int] = []
        while True:
            stuck = []
            for tile in waiting:
                if self._links_to_any(tile):
                    self._flip(self.place_of[tile])
                    freed.append(tile)
                else:
                    stuck.append(tile)
            if len(stuck) == len(waiting):
                break
            waiting = stuck
        for tile in freed:
            self._flip(self.place_of[tile])
        return len(waiting) > 0

    def _links_to_any(self, tile: int) -> bool:
        other = self.first_of_face[tile]
        while self.first_of_face[other] == self.first_of_face[tile]:
            if other != tile and self._linked(self.place_of[tile], self.place_of[other]):
                return True
            other += 1
        return False

    def search(self, budget: int, ranks_moves: bool = False, kept: int = 0) -> bool | None:
        """Whether the board can be cleared, or None if `budget` positions did not settle it.

        Each call tries the moves in a new random order, and skips what earlier calls proved lost.
        With `ranks_moves`, that order favours the likelier moves under gravity. The search begins
        with the first `kept` moves of the longest line.
        """
        if not 0 <= kept <= self.best_depth // 2:
            raise ValueError("the longest line is shorter")
        self.budget, self.kept_depth, self.listed = budget, 2 * kept, 0
        self.ranks_moves, self.met_dead_end = ranks_moves and self.has_gravity, False
        if not cython.compiled:  # three frames for each of up to 600 moves
            sys.setrecursionlimit(max(sys.getrecursionlimit(), 3000))
        with cython.nogil:
            result = self._search(0)
        return None if result == UNFINISHED else result == WON

    def longest_length(self) -> int:
        return self.best_depth // 2

    def longest_line(self) -> list[tuple[int, int]]:
        """The farthest that any search has come: a winning line, once one is found."""
        return [
            (self._cell(self.best[index]), self._cell(self.best[index + 1]))
            for index in range(0, self.best_depth, 2)
        ]

    def _search(self, depth: int) -> int:
        """Depth-first search. `depth` counts the tiles removed so far."""
        if depth > self.best_depth:
            self.best_depth = depth
            for index in range(depth):
                self.best[index] = self.line[index]
        if depth == self.count:
            return WON
        if depth < self.kept_depth:
            first, second = self.tile_at[self.best[depth]], self.tile_at[self.best[depth + 1]]
            return WON if self._try(first, second, depth) == WON else UNFINISHED
        if self.budget <= 0:
            return UNFINISHED
        self.budget -= 1
        safe = 0 if self.has_gravity else self._safe_pair()
        if safe:
            result = self._try(safe >> 11, safe & 2047, depth)
        elif self.ranks_moves and self.count - depth <= MOST_RANKED:
            result = self._try_ranked(depth)
        else:
            result = self._try_all(depth)
        if result == LOST:
            self.lost[self.key >> TABLE_SHIFT] = self.key
        return result

    def _next_random(self) -> int:
        """The xorshift generator."""
        self.random ^= self.random << 13 & ALL_BITS
        self.random ^= self.random >> 7
        self.random ^= self.random << 17 & ALL_BITS
        return self.random

    def _try_ranked(self, depth: int) -> int:
        """Try every move, the likeliest first."""
        start, result = self.listed, LOST
        self._list_neighbours()
        self._list_distant_pairs()
        if self.listed == RANKED_SIZE:
            self.listed = start
            return self._try_all(depth)
        end = self.listed = self._rank_moves(start, self.listed)
        if end == start and not self.met_dead_end:
            self._promote_stuck_tiles()
        while result == LOST and end > start:
            best = start
            for at in range(start, end):
                best = at if self.ranked[at] > self.ranked[best] else best
            move, end = self.ranked[best], end - 1
            self.ranked[best] = self.ranked[end]
            result = self._try(move >> 11 & 2047, move & 2047, depth)
        self.listed = start
        return result

    def _promote_stuck_tiles(self) -> None:
        """Make later searches take sooner the tiles that are left at this one's first dead end.

        This is squeaky wheel optimisation. A priority is a moving average of being left.
        """
        self.met_dead_end = True
        for tile in range(1, self.count + 1):
            self.priority[tile] = 5 * self.priority[tile] // 8 + 140 * (self.place_of[tile] != 0)

    def _list_neighbours(self) -> None:
        """List the moves between tiles that touch."""
        for row in range(1, self.height + 1):
            line = self.rows[row]
            if not line:
                continue
            for place in range(row * 64 + lowest_bit(line), row * 64 + highest_bit(line) + 1):
                face = self.face_at[place]
                if face == self.face_at[place + 1] and face:
                    self._list_move(place, place + 1)
                if face == self.face_at[place + 64] and face:
                    self._list_move(place, place + 64)

    def _list_distant_pairs(self) -> None:
        """List the other moves. Only a tile beside a free cell can have one.

        Such tiles go into a linked list for each face, by `previous`.
        """
        for face in range(self.count + 1):
            self.latest[face] = 0
        count = 0
        for row in range(1, self.height + 1):
            line = self.rows[row]
            exposed = line & ~(line << 1 & line >> 1 & self.rows[row - 1] & self.rows[row + 1])
            while exposed:
                place, exposed = row * 64 + lowest_bit(exposed), exposed & (exposed - ONE)
                face = self.face_at[place]
                self.previous[place], self.latest[face] = self.latest[face], place
                self.with_previous[count] = place
                count += self.previous[place] != 0
        for index in range(count):
            place = self.with_previous[index]
            other = self.previous[place]
            while other:
                if place - other not in (1, 64) and self._linked(other, place):
                    self._list_move(other, place)
                other = self.previous[other]

    def _list_move(self, a: int, b: int) -> None:
        if self.listed < RANKED_SIZE:
            tile, other = self.tile_at[a], self.tile_at[b]
            prefetch(self.lost, self._key_after(tile, other) >> TABLE_SHIFT)
            self.ranked[self.listed] = tile << 11 | other
            self.listed += 1

    def _rank_moves(self, start: int, end: int) -> int:
        """Make each listed move rank << 22 | tile << 11 | other. Returns where they now end.

        Moves that are known to lose are dropped. Sliding spoils other pairs, and neighbours can be
        joined later, so both rank low. A face's last two tiles can safely go if nothing slides, and
        then no other move is needed. The weights were tuned by SPSA, on hard positions.
        """
        kept = start
        for at in range(start, end):
            move = self.ranked[at]
            tile, other = move >> 11, move & 2047
            a, b = self.place_of[tile], self.place_of[other]
            behind_a, behind_b = self._tiles_behind(a), self._tiles_behind(b)
            cost = 10 * min(40, behind_a + behind_b) + 25 * ((behind_a > 0) + (behind_b > 0))
            cost += 65 * (self.remaining[self.face_at[a]] > 2)
            if not cost:
                self.ranked[start] = move
                return start + 1
            cost += 80 * ((b - a == 1) + (b - a == 64))
            score = 600 + self.priority[tile] + self.priority[other] + (self._next_random() >> 58)
            self.ranked[kept] = (score - cost) >> 2 << 22 | move
            kept += not self._is_known_lost(tile, other)
        return kept

    def _tiles_behind(self, place: int) -> int:
        return max(0, self.lane_length[self.lane_of[place]] - 1 - self.rank_of[place])

    def _try_all(self, depth: int) -> int:
        """Try every move, starting from a random tile."""
        tile = self._next_random() % self.count
        for _ in range(self.count):
            tile = tile % self.count + 1
            other = self._partner(tile, tile) if self.place_of[tile] else 0
            while other:
                result = self._try(tile, other, depth)
                if result != LOST:
                    return result
                other = self._partner(tile, other)
        return LOST

    def _key_after(self, tile: int, other: int) -> int:
        return self.key ^ TILE_KEY[tile] ^ TILE_KEY[other]

    def _is_known_lost(self, tile: int, other: int) -> bool:
        key = self._key_after(tile, other)
        return self.lost[key >> TABLE_SHIFT] == key

    def _try(self, tile: int, other: int, depth: int) -> int:
        if self._is_known_lost(tile, other):
            return LOST
        self.line[depth] = first = self.place_of[tile]
        self.line[depth + 1] = self.place_of[other]
        key, self.key = self.key, self._key_after(tile, other)
        self._remove(tile)
        second = self.place_of[other]  # it may have slid
        self._remove(other)
        result = self._search(depth + 2)
        self._insert(other, second)
        self._insert(tile, first)
        self.key = key
        return result

    def _safe_pair(self) -> int:
        """A pair, as tile << 11 | other, whose whole face can go now; or 0.

        Without gravity that move dominates all others, so they are pruned.
        """
        for tile in range(1, self.count + 1):
            if self.place_of[tile] and self.remaining[self.first_of_face[tile]] <= 4:
                other = self._partner(tile, tile)
                while other:
                    if self._other_pair_links(tile, other):
                        return tile << 11 | other
                    other = self._partner(tile, other)
        return 0

    def _other_pair_links(self, tile: int, other: int) -> bool:
        """Whether the other two tiles of the face, if there are any, link once these are gone."""
        third = fourth = 0
        each = self.first_of_face[tile]
        while self.first_of_face[each] == self.first_of_face[tile]:
            if self.place_of[each] and each != tile and each != other:
                third, fourth = fourth, self.place_of[each]
            each += 1
        if not third:
            return True
        self._flip(self.place_of[tile])
        self._flip(self.place_of[other])
        linked = self._linked(third, fourth)
        self._flip(self.place_of[tile])
        self._flip(self.place_of[other])
        return linked
