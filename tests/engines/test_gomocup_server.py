import subprocess
import sysconfig
from pathlib import Path

import pytest

from gridhouse.engines.gomocup_server import serve
from gridhouse.games.gomoku.levels import LEVELS
from tests.support import gridhouse

OPENING = ["START 15", "INFO timeout_turn 60"]


def replies(*lines):
    sent = []
    serve(iter(lines), sent.append)
    return sent


def board(own, other):
    return ["BOARD", *(f"{p},1" for p in own.split()), *(f"{p},2" for p in other.split()), "DONE"]


def test_the_installed_program_answers_each_command_before_the_next():
    program = Path(sysconfig.get_path("scripts"), "pbrain-gridhouse")
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as engine:
        for command, reply in ((b"START 15", b"OK"), (b"INFO timeout_turn 50\r\nBEGIN", b"7,7")):
            engine.stdin.write(command + b"\r\n")
            engine.stdin.flush()
            assert engine.stdout.readline().strip() == reply
        engine.stdin.write(b"END\r\n")
        engine.stdin.flush()
        assert engine.wait(30) == 0


@pytest.mark.parametrize(("rule", "move"), [(0, "7,7"), (1, "0,4"), (4, "0,4")])
def test_the_rule_decides_whether_six_win(rule, move):
    position = board("4,7 5,7 6,7 8,7 9,7", "0,0 0,1 0,2 0,3 14,14")
    assert replies(*OPENING, f"INFO rule {rule}", *position) == ["OK", move]


def test_turn_takeback_and_restart():
    sent = replies(*OPENING, "BEGIN", "TURN 7,7", "TAKEBACK 7,7", "turn 7,7", "RESTART", "BEGIN")
    assert sent[:4] == ["OK", "7,7", "ERROR 7,7 is not a free point", "OK"]
    assert (sent[4] != "7,7", sent[5:]) == (True, ["OK", "7,7"])


@pytest.mark.parametrize(
    "lines",
    [
        ["START 8"],
        ["RECTSTART 15,20"],
        ["TURN 15,0"],
        ["TURN x"],
        board("1,1", "1,1 2,2"),
        ["BOARD", "?", "DONE"],
    ],
)
def test_a_bad_command_gets_one_error_and_the_engine_goes_on(lines):
    sent = replies(*OPENING, *lines, "INFO folder C:\\a b", "", "SWAP", "BEGIN")
    assert [reply.split()[0] for reply in sent] == ["OK", "ERROR", "UNKNOWN", "7,7"]


def test_nothing_is_played_before_start():
    assert replies("BEGIN", "END", "ABOUT") == ["ERROR no game is in progress"]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_opens_and_answers_beside_the_stones(level):
    sent = []
    serve(iter([*OPENING, "BEGIN", "TURN 8,8"]), sent.append, level)
    x, y = map(int, sent[2].split(","))
    assert sent[:2] == ["OK", "7,7"] and 4 <= min(x, y) <= max(x, y) <= 11


def test_the_command_plays_at_the_level_it_is_given():
    split_three = board("0,0 14,0", "5,5 6,6 8,8")
    commands = "\n".join([*OPENING, *split_three * 20, ""])
    blocks = {"OK", "4,4", "7,7", "9,9"}
    hard, novice = (
        set(gridhouse("gomoku", "engine", "--level", level, stdin=commands).stdout.split())
        for level in ("hard", "novice")
    )
    assert hard <= blocks and not novice <= blocks
    assert gridhouse("gomoku", "engine", "--level", "best").returncode == 2
