"""The quick form of the parsers' fuzzing: the seeds, and the same mutations of them every time."""

from random import Random

import pytest

from tests.fuzz.parsers import growth
from tests.fuzz.parsers.mutation import mutated, repeater
from tests.fuzz.parsers.targets import TARGETS
from tests.support import COMPILED


@pytest.mark.parametrize("name", TARGETS)
def test_any_input_gives_a_result_or_a_clear_refusal(name):
    (check, seeds, quick), random = TARGETS[name], Random(name)
    count = quick if COMPILED else quick // 10
    inputs = [*seeds, *(mutated(random, random.choice(seeds), seeds) for _ in range(count))]
    inputs += [repeater(random, random.choice(seeds))(2000) for _ in range(count // 20)]
    for data in inputs:
        try:
            check(data)
        except Exception as error:
            error.add_note(f"the input: {data[:3000]!r}")
            raise


@pytest.mark.parametrize(("power", "blows_up"), [(1, False), (2, True)])
def test_the_probe_of_growth_tells_quadratic_from_linear(monkeypatch, power, blows_up):
    costs = []
    monkeypatch.setattr(growth.time, "process_time", lambda: sum(costs))
    assert growth.blows_up(lambda data: costs.append(len(data) ** power), bytes) == blows_up
