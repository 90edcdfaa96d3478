import json
import subprocess
import sys

import pytest

from tests.games.sudoku import oracle
from tests.games.sudoku.oracle import CLASHING, EASY, HARD, MASTER, SEVERAL, SOLUTION, UNSOLVABLE
from tests.support import COMMAND, COMPILED, gridhouse

MIXED = "\n".join([EASY, UNSOLVABLE, SEVERAL, EASY[:80], CLASHING, EASY])


def test_version_says_whether_the_kernels_are_compiled():
    assert ("not compiled" not in gridhouse("--version").stdout) == COMPILED


def test_solve_answers_every_line_and_names_each_fault():
    done = gridhouse("sudoku", "solve", stdin=MIXED)
    assert done.stdout.split() == [SOLUTION, "none", "multiple", "invalid", "none", SOLUTION]
    assert done.stderr.splitlines() == [
        "stdin: line 2: no solution",
        "stdin: line 3: several solutions",
        "stdin: line 4: 80 cells instead of 81",
        "stdin: line 5: two 5s in row 3",
    ]
    assert done.returncode == 1


def test_a_long_list_is_answered_in_order_with_each_fault_at_its_line():
    lines = [EASY.replace(".", "0"), EASY] * 450
    lines[500], lines[501], lines[700], lines[899] = SEVERAL, CLASHING, "# a remark", UNSOLVABLE
    done = gridhouse("sudoku", "solve", stdin="\r\n".join(lines))
    answers = [SOLUTION] * 899
    answers[500], answers[501], answers[898] = "multiple", "none", "none"
    assert done.stdout.splitlines() == answers
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == [
        "line 501",
        "line 502",
        "line 900",
    ]


def test_a_missing_file_does_not_stop_the_others(tmp_path):
    (tmp_path / "a.txt").write_text(EASY)
    done = gridhouse("sudoku", "solve", "nowhere", tmp_path, tmp_path / "a.txt", "-", stdin=EASY)
    assert (done.stdout.split(), done.returncode) == ([SOLUTION] * 2, 1)
    assert "nowhere: there is no such file" in done.stderr


def test_rate():
    done = gridhouse("sudoku", "rate", stdin=f"{EASY}\n{MASTER}")
    easy, master = done.stdout.splitlines()
    assert (easy, master.split("\t")[2]) == (f"{EASY}\t1.2\teasy\tHidden Single in a Box", "master")


def test_where_logic_runs_out_the_commands_say_so(beyond):
    done = gridhouse("sudoku", "rate", stdin=beyond)
    assert (done.returncode, done.stdout) == (0, f"{beyond}\t?\t?\t?\n")
    assert "line 1: this puzzle needs" in done.stderr
    assert not json.loads(gridhouse("sudoku", "explain", "--json", stdin=beyond).stdout)["solved"]


@pytest.mark.parametrize("puzzle", [HARD, MASTER])
def test_explained_steps_replay_to_the_solution(puzzle):
    told = json.loads(gridhouse("sudoku", "explain", "--json", stdin=puzzle).stdout)
    grid = told["puzzle"]
    for step in told["steps"]:
        for row, column, digit in step["placements"]:
            grid = oracle.with_digit(grid, row * 9 + column - 10, digit)
    assert ([grid], told["solved"]) == (oracle.solutions(puzzle), True)
    assert any("Suppose that" in step["text"] for step in told["steps"]) == (puzzle == MASTER)


def test_several_processes_give_the_same_lines_in_the_same_order(tmp_path):
    path = tmp_path / "many.txt"
    path.write_text(f"{MASTER}\n{EASY}\n{CLASHING}\n{HARD}\n" * (80 if COMPILED else 3))
    alone, together = (gridhouse("sudoku", "explain", path, "--jobs", jobs) for jobs in (1, 2))
    faults = [
        [line for line in one.stderr.splitlines() if "two" in line] for one in (alone, together)
    ]
    assert together.stdout == alone.stdout and faults[0] == faults[1] != []


def test_results_stay_english_while_messages_are_translated(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    done = gridhouse("sudoku", "explain", stdin=f"{EASY}\n{CLASHING}")
    assert done.stdout.isascii()
    assert "第3行有两个 5" in done.stderr
    assert "宫摒除法" in gridhouse("sudoku", "explain", "--language", "zh_CN", stdin=EASY).stdout


def test_convert_keeps_puzzles_that_cannot_be_solved():
    xml = gridhouse("sudoku", "convert", "--to", "opensudoku", stdin=f"{CLASHING}\n{SEVERAL}")
    assert xml.returncode == 0
    assert gridhouse("sudoku", "convert", stdin=xml.stdout).stdout.split() == [CLASHING, SEVERAL]


def test_generate_repeats_with_its_seed():
    first, again, other = (
        gridhouse("sudoku", "generate", "--count", 3, "--seed", seed).stdout for seed in (1, 1, 2)
    )
    assert first == again != other
    assert len(set(first.split())) == 3


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("sudoku generate --givens 10", 2),
        ("sudoku generate --givens 30 --symmetry quarter", 1),
        ("sudoku convert --to pdf", 2),
        ("play chess", 2),
        ("play sudoku --level fiendish", 2),
        ("play sudoku --opponent human", 2),
        ("saved sudoku", 1),
    ],
)
def test_refusals(arguments, status):
    done = gridhouse(*arguments.split())
    assert (done.returncode, done.stdout, bool(done.stderr)) == (status, "", True)


def test_each_line_is_answered_before_the_next_arrives():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "sudoku", "solve"], **pipes) as process:
        for _ in range(2):
            print(EASY, file=process.stdin, flush=True)
            assert process.stdout.readline() == SOLUTION + "\n"


def test_a_closed_pipe_ends_the_command_quietly():
    command = [*COMMAND, "sudoku", "generate", "--count", "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("arguments", ["sudoku rate", "play sudoku --text", "--help"])
def test_only_the_window_imports_qt(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "gridhouse", *arguments.split()]
    imports = subprocess.run(command, input=EASY.encode(), capture_output=True, check=True).stderr
    assert (b"click" in imports, b"PySide6" in imports) == (True, False)
