"""The transposition table: what earlier searches found out about each position."""

import cython

from gridhouse.engines.memory import zeroed
from gridhouse.engines.scores import DECIDED, EXACT, VALUE_OFFSET

if not cython.compiled:
    from gridhouse.core.native import longs, prefetch

MAX_MEGABYTES = 4096


class TranspositionTable:
    """Buckets of four entries, each a cache line. A new entry replaces the shallowest and oldest.

    An entry's bits are: age 4, depth 9, bound 2, static evaluation 16, value 16 and move 16.
    Threads share a table without locks. Each key is stored XOR its entry, so that a pair that two
    threads wrote at once matches no position (lockless hashing). Keys have 63 bits.
    """

    def __init__(self, megabytes: int) -> None:
        if not 1 <= megabytes <= MAX_MEGABYTES:
            raise ValueError("no such size of table")
        self.memory = zeroed("q", megabytes << 17)
        self.table = longs(self.memory)
        self.buckets, self.age = megabytes << 14, 0

    def new_search(self) -> None:
        self.age = (self.age + 1) & 15

    def _bucket(self, key: int) -> int:
        return ((key >> 32) * self.buckets >> 31) * 8

    def load_ahead(self, key: int) -> None:
        """Start loading a position's bucket into the cache."""
        prefetch(self.table, self._bucket(key))

    def probe(self, key: int) -> int:
        """The position's entry, or 0."""
        bucket = self._bucket(key)
        for at in range(bucket, bucket + 8, 2):
            entry = self.table[at + 1]
            if self.table[at] ^ entry == key:
                return entry
        return 0

    def value_in(self, entry: int, ply: int) -> int:
        """An entry's value, with the distance to a win counted from the root again."""
        value = (entry >> 16 & 65535) - VALUE_OFFSET
        return value - ply if value > DECIDED else value + ply if value < -DECIDED else value

    def store(
        self, key: int, depth: int, bound: int, static_eval: int, value: int, move: int, ply: int
    ) -> None:
        """Store a position. A win is stored as its distance from this position."""
        place = bucket = self._bucket(key)
        least = 1000
        for at in range(bucket, bucket + 8, 2):
            entry = self.table[at + 1]
            if self.table[at] ^ entry == key:
                is_deeper = entry >> 59 == self.age and (entry >> 50 & 511) > 2 * depth + 2
                if is_deeper and bound != EXACT and -DECIDED < value < DECIDED:
                    return
                place, move = at, move if move else entry & 65535
                break
            priority = (entry >> 50 & 511) - 8 * ((self.age - (entry >> 59)) & 15) - (entry == 0)
            if priority < least:
                place, least = at, priority
        value = value + ply if value > DECIDED else value - ply if value < -DECIDED else value
        entry = ((self.age << 9 | depth) << 2 | bound) << 16 | (static_eval + VALUE_OFFSET)
        entry = (entry << 16 | (value + VALUE_OFFSET)) << 16 | move
        self.table[place], self.table[place + 1] = key ^ entry, entry
