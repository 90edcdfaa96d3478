import json
import subprocess
from random import Random

import pytest

from gridhouse.games.sudoku.grid import cell_name
from tests.games.sudoku.oracle import CLASHING, EASY, HARD, SOLUTION
from tests.support import COMMAND, gridhouse, linux_only

MOVES = [f"{cell_name(cell)}={SOLUTION[cell]}" for cell in range(81) if EASY[cell] == "."]


@pytest.fixture
def puzzle(tmp_path):
    path = tmp_path / "puzzle.txt"
    path.write_text(EASY)
    return path


def play(*arguments, lines=()):
    return gridhouse("play", "sudoku", "--text", *arguments, stdin="\n".join(lines))


def saved():
    return json.loads(gridhouse("saved", "sudoku").stdout)


def test_a_game_over_two_sittings(puzzle):
    assert "result" not in play(puzzle, lines=[*MOVES[:5], "undo", "quit", MOVES[9]]).stdout
    assert (saved()["setup"], saved()["moves"], saved()["cursor"]) == (
        {"givens": EASY},
        MOVES[:5],
        4,
    )
    done = play(lines=["redo", *MOVES[5:]])
    assert (done.stdout.splitlines()[-1], done.returncode) == ("result: solved", 0)


def test_a_bad_line_gets_its_reason_and_another_try(puzzle):
    done = play(puzzle, lines=["r1c1=5", "what", "x" * 10_000, "undo", "Ｒ１Ｃ３ = ５"])
    for reason in ("r1c1 is a given", "“what” is not a move", "nothing to undo"):
        assert reason in done.stderr
    assert saved()["moves"] == ["r1c3=5"]


def test_hints_alone_finish_a_hard_puzzle(puzzle):
    puzzle.write_text(HARD)
    done = play(puzzle, lines=["hint"] * 300)
    assert done.stdout.endswith("result: solved\n")
    assert "Pointing: The 3 of box 9" in done.stderr


def test_the_drawn_board_reads_back_as_the_puzzle(puzzle):
    assert gridhouse("sudoku", "convert", stdin=play(puzzle).stdout).stdout.strip() == EASY


def test_a_seed_deals_what_generate_makes():
    play("--level", "hard", "--seed", 5)
    generated = gridhouse("sudoku", "generate", "--level", "hard", "--seed", 5).stdout.strip()
    assert saved()["setup"]["givens"] == generated


def test_a_refused_file_leaves_the_game_in_progress(puzzle):
    play(puzzle, lines=MOVES[:1])
    puzzle.write_text(CLASHING)
    done = play(puzzle)
    assert (done.returncode, "line 1: two 5s in row 3" in done.stderr) == (1, True)
    assert saved()["moves"] == MOVES[:1]


@linux_only
@pytest.mark.parametrize("display", ["", ":4093"])
def test_with_no_display_the_terminal_is_used(monkeypatch, display):
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISPLAY", display)
    done = gridhouse()
    assert (done.returncode, "no display" in done.stderr, "+---" in done.stdout) == (0, True, True)


def test_play_goes_on_where_nothing_can_be_saved(home, puzzle):
    home.write_text("a file where the folder should be")
    done = play(puzzle, lines=MOVES)
    assert (done.stderr.count("Cannot save"), "result: solved" in done.stdout) == (1, True)


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_loses_no_move_that_was_shown(puzzle, seed):
    shown = Random(seed).randrange(1, 30)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*COMMAND, "play", "sudoku", "--text", puzzle], **pipes) as process:
        process.stdin.write("\n".join([*MOVES[:-1], ""]).encode())
        process.stdin.flush()
        for _ in range(shown + 1):
            while not process.stdout.readline().startswith(b"9 |"):
                assert process.poll() is None
        process.kill()
    moves = saved()["moves"]
    assert len(moves) >= shown
    assert moves == MOVES[: len(moves)]
