import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

from gridhouse.engines.transposition_kernel import TranspositionTable as Table
from gridhouse.games.gomoku.engine import deepening
from gridhouse.games.gomoku.engine.gomocup.server import serve
from gridhouse.games.gomoku.engine.levels import LEVELS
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
        ["BOARD", "1,1,4", "DONE"],
        ["SWAP2BOARD", "1,1", "DONE"],
        ["SWAP2BOARD", "1,1", "2,2", "1,1", "DONE"],
    ],
)
def test_a_bad_command_gets_one_error_and_the_engine_goes_on(lines):
    sent = replies(*OPENING, *lines, "INFO folder C:\\a b", "", "SWAP", "BEGIN")
    assert [reply.split()[0] for reply in sent] == ["OK", "ERROR", "UNKNOWN", "7,7"]


@pytest.mark.parametrize("lines", [["BEGIN"], board("1,1", "2,2"), ["SWAP2BOARD", "DONE"]])
def test_nothing_is_played_before_start(lines):
    assert replies(*lines, "END", "ABOUT") == ["ERROR no game is in progress"]


def test_an_unknown_list_gets_one_reply_and_end_cuts_a_list_short():
    lines = ("PROBOARD", "7,7", "DONE", "BOARD", "7,7,2", "END", "DONE", "ABOUT")
    assert replies(*OPENING, *lines) == ["OK", "UNKNOWN PROBOARD"]


@pytest.mark.parametrize("rule", ["2", "3", "6", "8", "9", "16", "-1", "caro"])
def test_another_rule_is_refused_at_each_request_to_move(rule):
    requests = ("BEGIN", "TURN 1,1", *board("1,1", "2,2"), "SWAP2BOARD", "DONE")
    sent = replies(f"INFO rule {rule}", *OPENING, *requests, "INFO rule 0", "BEGIN")
    assert sent == ["OK", *[f"ERROR rule {rule} is not supported, only 0, 1 and 4"] * 4, "7,7"]


@pytest.mark.parametrize("level", ["medium", "hard", "master"])
def test_field_3_is_neither_sides_stone_and_no_free_point(level):
    def move(own, other, neither):
        sent, lines = [], board(own, other)
        lines[1:1] = [f"{point},3" for point in neither.split()]
        serve(iter([*OPENING, *lines]), sent.append, level)
        return sent[1]

    four = "1,0 2,0 3,0 4,0"
    # Were the row of four the other side's, it would have to be blocked; were it ours, completed.
    assert move("7,6 7,7 7,8", "14,14 14,12 0,14", four) in ("7,5", "7,9")
    assert move("7,6 7,7 7,8 7,9", "14,14 14,12 0,14 0,12", "7,5") == "7,10"
    assert move("7,6 7,7 7,8 7,9", four, "7,5 7,10 0,0") == "5,0"
    assert move("", "", "7,7") != "7,7"


def test_swap2_opens_with_three_stones_and_plays_on_from_them():
    _, opening, move = replies(*OPENING, "SWAP2BOARD", "DONE", "TURN 0,0")
    points = {tuple(map(int, point.split(","))) for point in (*opening.split(), move)}
    assert len(points) == 4 and all(0 <= x < 15 and 0 <= y < 15 for x, y in points)


@pytest.mark.parametrize(
    ("stones", "swaps"),
    [
        ("7,7 0,0 7,8", True),
        ("0,0 7,7 14,14", False),
        ("7,7 0,0 7,8 14,0 8,7", True),
        ("0,0 7,7 14,14 7,8 0,14", False),
    ],
)
@pytest.mark.parametrize("milliseconds", [0, 60])
def test_swap2_takes_the_better_colour_in_one_reply(stones, swaps, milliseconds):
    start = ["START 15", f"INFO timeout_turn {milliseconds}"]
    _, reply = replies(*start, "SWAP2BOARD", *stones.split(), "DONE")
    assert (
        reply == "SWAP"
        if swaps
        else re.fullmatch(r"\d+,\d+", reply) and reply not in stones.split()
    )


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


@pytest.mark.parametrize(
    ("memory", "megabytes"), [(0, 16), (1, 1), (100 << 20, 36), (1 << 40, 256)]
)
def test_it_takes_threads_and_keeps_within_the_memory_limit(monkeypatch, memory, megabytes):
    sizes, counts = [], []
    monkeypatch.setattr(
        deepening, "TranspositionTable", lambda size: sizes.append(size) or Table(1)
    )
    helping = deepening.helping
    monkeypatch.setattr(
        deepening,
        "helping",
        lambda helpers, work: counts.append(len(helpers)) or helping(helpers, work),
    )
    settings = ["INFO thread_num 3", f"INFO max_memory {memory}"]
    assert replies(*OPENING, *settings, *board("7,7 8,7 9,7", "6,7 0,0 0,2"))[0] == "OK"
    assert (sizes[-1], counts) == (megabytes, [2])
