import math
from random import Random

import pytest

from gridhouse.engines import transposition_kernel
from gridhouse.engines.scores import EXACT, WIN
from gridhouse.engines.threads import helping
from tests.support import uncompiled

Table = uncompiled(transposition_kernel).TranspositionTable


def test_an_entry_comes_back_whole_and_a_win_keeps_its_distance():
    table, random = Table(1), Random(0)
    keys = [random.getrandbits(63) for _ in range(300)]
    for move, key in enumerate(keys, 1):
        table.store(key, 240, EXACT, -700, WIN - 9, move, 4)
    entries = list(map(table.probe, keys))
    assert [entry & 65535 for entry in entries] == list(range(1, 301))
    assert {table.value_in(entry, 2) for entry in entries} == {WIN - 7}
    assert table.probe(random.getrandbits(63)) == 0


def test_an_entry_that_another_thread_half_overwrote_matches_nothing():
    table = Table(1)
    table.store(5, 3, EXACT, 0, 10, 1, 0)
    table.table[1] += 1
    assert table.probe(5) == 0


def test_helpers_are_stopped_and_their_errors_are_not_lost():
    class Helper:
        deadline = math.inf

    def work(helper):
        while helper.deadline:
            pass
        raise LookupError

    with pytest.raises(LookupError), helping([Helper(), Helper()], work):
        pass
