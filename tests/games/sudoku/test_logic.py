from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridhouse.games.sudoku import candidates_kernel
from gridhouse.games.sudoku.candidates_kernel import Candidates
from gridhouse.games.sudoku.generator import generate
from gridhouse.games.sudoku.grid import cell_name, to_digits
from gridhouse.games.sudoku.logic import FINDERS, rate, walk
from gridhouse.games.sudoku.solver import solve
from gridhouse.games.sudoku.techniques import fish, intersections, subsets
from gridhouse.text.sudoku.steps import describe_step
from tests.games.sudoku.oracle import BEYOND
from tests.support import some, uncompiled

seeds = st.integers(0, 10**6)


@pytest.fixture(scope="module")
def rated(corpus):
    rows = [line.split() for line in (corpus / "sudoku/rated.tsv").read_text().splitlines()[1:]]
    return [(puzzle, float(rating)) for puzzle, rating in some(rows)]


def assert_true_to(solution, step):
    assert step.placements or step.eliminations
    assert all(solution[cell] == digit for cell, digit in step.placements)
    assert all(solution[cell] != digit for cell, digit in step.eliminations + step.ruled_out)


def test_ratings_equal_the_corpus(rated):
    for puzzle, expected in rated:
        rating = rate(puzzle)
        assert (rating and rating.value) == (expected if expected < 4 else None), puzzle


def test_each_step_of_the_corpus_is_true_and_its_text_names_its_digit(rated):
    for puzzle, expected in rated[::3]:
        solution, steps = to_digits(solve(puzzle)), list(walk(Candidates(to_digits(puzzle))))
        for step in steps:
            assert_true_to(solution, step)
            text = str(describe_step(step))
            assert all(cell_name(cell) in text and str(d) in text for cell, d in step.placements)
        if expected < 4:
            assert max(step.technique.rating for step in steps) == expected


@settings(max_examples=25)
@given(seeds)
def test_no_finder_is_ever_wrong_even_out_of_turn(seed):
    random = Random(seed)
    puzzle = generate(random, None, symmetry="none")
    solution, board = to_digits(solve(puzzle)), Candidates(to_digits(puzzle))
    for _ in range(12):
        for finder in FINDERS:
            for step in finder(board):
                assert_true_to(solution, step)
        for cell in random.sample(range(81), 20):
            board.eliminate(cell, random.choice([d for d in range(1, 10) if d != solution[cell]]))


@settings(max_examples=10)
@given(seeds)
def test_the_kernel_walks_alike_compiled_or_not(seed):
    digits = to_digits(generate(Random(seed), None))
    from_source = uncompiled(candidates_kernel).Candidates(digits)
    assert list(walk(Candidates(digits))) == list(walk(from_source))


@pytest.mark.parametrize("kernel", [candidates_kernel, uncompiled(candidates_kernel)])
def test_the_kernel_checks_what_it_is_given(kernel):
    board = kernel.Candidates(bytes(81))
    for call in (
        lambda: kernel.Candidates(bytes(80)),
        lambda: kernel.Candidates(bytes([10] * 81)),
        lambda: board.place(81, 1),
        lambda: board.eliminate(0, 10),
        lambda: board.locks(3, 0),
        lambda: board.fish(2, 0),
    ):
        with pytest.raises(ValueError):
            call()


def test_a_puzzle_beyond_the_techniques_has_no_rating():
    assert rate(BEYOND) is None


@pytest.mark.parametrize(
    ("code", "finder"),
    [
        ("0100", intersections.intersections),
        ("0101", intersections.intersections),
        ("0200", partial(subsets.naked_sets, 2)),
        ("0201", partial(subsets.naked_sets, 3)),
        ("0210", partial(subsets.hidden_sets, 2)),
        ("0300", partial(fish.fish, 2)),
        ("0301", partial(fish.fish, 3)),
    ],
)
def test_hodoku_regression_cases(corpus, code, finder):
    def candidates(text):
        return {((int(r) - 1) * 9 + int(c) - 1, int(digit)) for digit, r, c in text.split()}

    lines = (corpus / "sudoku/reglib-1.3.txt").read_text(errors="replace").splitlines()
    cases = [line.split(":") for line in lines if line.startswith(f":{code}:")]
    assert cases
    for _, _, _, grid, deleted, eliminations, *_ in cases:
        board = Candidates(to_digits(grid.replace("+", "")))
        for cell, digit in candidates(deleted):
            board.eliminate(cell, digit)
        assert candidates(eliminations) in [set(step.eliminations) for step in finder(board)]
