import os
import time
from itertools import count, islice

from gridhouse.workers import pool


def slow_echo(number):
    time.sleep(0.03 * (number % 3 == 0))
    return number, os.getpid()


def test_order_is_kept_across_processes_and_an_endless_input_can_be_left(monkeypatch):
    monkeypatch.setattr(pool, "_WARM_UP_SECONDS", 0)
    results = pool.map_in_order(slow_echo, count(), 2)
    numbers, processes = zip(*islice(results, 40), strict=True)
    results.close()
    assert numbers == tuple(range(40)) and set(processes) - {os.getpid()}


def test_one_job_stays_in_this_process(monkeypatch):
    monkeypatch.setattr(pool, "_WARM_UP_SECONDS", 0)
    assert list(pool.map_in_order(slow_echo, [0, 1], 1)) == [(0, os.getpid()), (1, os.getpid())]
