from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridhouse.core.errors import UnreadableError
from gridhouse.games.sudoku.solver import solver_kernel
from gridhouse.games.sudoku.solver.solving import NoSolutionError, SeveralSolutionsError, solve
from tests.games.sudoku import oracle
from tests.games.sudoku.oracle import CLASHING, EASY, SEVERAL, SOLUTION, UNSOLVABLE
from tests.support import some, uncompiled

KERNELS = [solver_kernel, uncompiled(solver_kernel)]
both_ways = pytest.mark.parametrize("kernel", KERNELS, ids=["installed", "source"])


@st.composite
def puzzles(draw):
    random = draw(st.randoms(use_true_random=True))
    holes = set(random.sample(range(81), draw(st.integers(30, 53))))
    puzzle = "".join("." if cell in holes else SOLUTION[cell] for cell in range(81))
    if draw(st.booleans()):
        cell = random.choice(sorted(holes))
        puzzle = oracle.with_digit(puzzle, cell, random.choice(oracle.options(puzzle, cell)))
    return puzzle


@settings(max_examples=120)
@given(puzzles(), st.integers(1, 12))
def test_counts_agree_with_plain_backtracking(puzzle, limit):
    (count, first), from_source = (kernel.search(puzzle.encode(), limit) for kernel in KERNELS)
    assert (count, first) == from_source
    assert count == len(oracle.solutions(puzzle, limit))
    assert oracle.is_solution(first, puzzle) if count else first == ""


@both_ways
@settings(max_examples=30)
@given(puzzles())
def test_another_solution_has_another_digit_in_the_cell(kernel, puzzle):
    cell = puzzle.index(".")
    others = set(oracle.options(puzzle, cell)) - {SOLUTION[cell]}
    expected = any(oracle.solutions(oracle.with_digit(puzzle, cell, d), 1) for d in others)
    assert kernel.has_other_solution(puzzle.encode(), cell, int(SOLUTION[cell])) == expected


@both_ways
def test_the_empty_grid_stops_at_the_limit(kernel):
    assert kernel.search(b"." * 81, 50)[0] == 50


@both_ways
@pytest.mark.parametrize("puzzle", [b"", b"." * 80, b"." * 82, b"a" * 81, b"\xff" * 81])
def test_the_kernel_checks_what_it_is_given(kernel, puzzle):
    with pytest.raises(ValueError, match="81 characters"):
        kernel.search(puzzle, 2)


@both_ways
@pytest.mark.parametrize(("cell", "digit"), [(-1, 1), (81, 1), (0, 0), (0, 10)])
def test_the_kernel_checks_cell_and_digit(kernel, cell, digit):
    with pytest.raises(ValueError, match="no such cell"):
        kernel.has_other_solution(EASY.encode(), cell, digit)


@pytest.mark.parametrize(
    ("puzzle", "error", "cause"),
    [
        (CLASHING, NoSolutionError, "two 5s in row 3"),
        (UNSOLVABLE, NoSolutionError, "no solution"),
        (SEVERAL, SeveralSolutionsError, "several solutions"),
        (EASY[1:], UnreadableError, "81 characters"),
    ],
)
def test_errors_name_the_cause(puzzle, error, cause):
    with pytest.raises(error, match=cause):
        solve(puzzle)


@pytest.mark.parametrize("name", ["easy500", "top1465", "clue17", "hardest"])
def test_public_puzzles(corpus, name):
    for puzzle in some((corpus / f"sudoku/{name}.txt").read_text().split()[:1500]):
        assert oracle.is_solution(solve(puzzle), puzzle.replace("0", "."))


@settings(max_examples=25)
@given(
    st.lists(puzzles() | st.sampled_from([CLASHING, UNSOLVABLE, SOLUTION, "." * 81]), max_size=20)
)
def test_many_at_once_agree_with_plain_backtracking_with_avx2_or_without(listed):
    expected = [oracle.solutions(puzzle, 2) if puzzle != CLASHING else [] for puzzle in listed]
    for vectorised in (True, False):
        counts, lines = solver_kernel.search_all("".join(listed).encode(), vectorised)
        assert list(counts) == list(map(len, expected))
        for line, solutions in zip(lines.splitlines(), expected, strict=True):
            assert len(solutions) != 1 or line in solutions


def test_many_at_once_agree_with_one_at_a_time_on_hard_and_spoiled_puzzles(corpus):
    random = Random(0)
    hard = some((corpus / "sudoku" / "top1465.txt").read_text().split()[:400])
    spoiled = [
        oracle.with_digit(one, random.randrange(81), random.choice(".123456789")) for one in hard
    ]
    counts, lines = solver_kernel.search_all("".join(hard + spoiled).encode())
    for puzzle, count, line in zip(hard + spoiled, counts, lines.split(), strict=True):
        expected, solution = solver_kernel.search(puzzle.encode(), 2)
        assert count == expected and (count != 1 or line == solution)
    assert set(counts) == {0, 1, 2}
