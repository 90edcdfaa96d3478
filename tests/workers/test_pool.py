import os
import time
from itertools import count, islice

import pytest

from gridhouse.core.errors import GridhouseError, UnreadableError
from gridhouse.core.message import Message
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


def test_input_that_goes_bad_keeps_the_answers_before_it(monkeypatch):
    def items():
        yield from range(-30, 0)
        raise UnreadableError(Message("damaged"))

    monkeypatch.setattr(pool, "_WARM_UP_SECONDS", -1)
    answers = []
    with pytest.raises(UnreadableError, match="damaged"):
        answers.extend(pool.map_in_order(abs, items(), 2))
    assert answers == list(range(30, 0, -1))


def die_in_a_child(parent):
    if os.getpid() != parent:
        os._exit(1)


def test_a_process_that_dies_is_an_error_with_a_reason(monkeypatch):
    monkeypatch.setattr(pool, "_WARM_UP_SECONDS", -1)
    with pytest.raises(GridhouseError, match="stopped unexpectedly"):
        list(pool.map_in_order(die_in_a_child, [os.getpid()] * 3, 2))
