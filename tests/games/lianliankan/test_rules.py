import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhouse.core.errors import GridhouseError
from gridhouse.games.lianliankan import scoring
from gridhouse.games.lianliankan.reader import read_boards
from gridhouse.games.lianliankan.rules import LianliankanRules
from tests.games.lianliankan import oracle

RULES = LianliankanRules()
ROWS = [[3, 5, 4, 6], [1, 0, 3, 7], [4, 0, 0, 5], [6, 7, 0, 1]]
BOARD = json.dumps(oracle.setup(ROWS))


@given(oracle.boards(5, 6, 3), st.sampled_from(oracle.GRAVITIES))
def test_tiles_slide_as_far_as_they_can(rows, gravity):
    start = RULES.start(oracle.setup(rows, gravity))
    for a, b in oracle.moves(rows)[:5]:
        board = RULES.apply(start, f"r{a[0] + 1}c{a[1] + 1}-r{b[0] + 1}c{b[1] + 1}").board
        assert board.to_setup() == oracle.setup(oracle.after(rows, gravity, a, b), gravity)
        pair = tuple(row * board.width + column for row, column in (a, b))
        slid = start.board.origins(pair)
        assert all(
            board.tiles[cell] == start.board.tiles[slid.get(cell, cell)] for cell in board.occupied
        )


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("r1c1-r1c2", "different"),
        ("r1c1-r1c1", "two tiles"),
        ("r1c1-r2c2", "no tile at r2c2"),
        ("r1c1-r5c1", "r5c1 is off the board"),
        ("r2c1-r4c4", "needs 3 turns"),
        ("r1c1", "not a move"),
        ("next", "no next stage"),
        ("shuffle 1,1", "same tiles"),
    ],
)
def test_a_refusal_gives_its_reason(move, reason):
    with pytest.raises(GridhouseError, match=reason):
        RULES.apply(RULES.start(oracle.setup(ROWS)), move)


def test_a_journey_ends_only_with_its_last_stage_and_each_stage_brings_a_hint():
    start = RULES.start({"rows": [[1, 1]], "stages": [{"rows": [[2, 2]]}]})
    between = RULES.apply(start, "r1c1-r1c2")
    second = RULES.apply(between, "next")
    assert [RULES.outcome(state) for state in (between, second)] == [None, None]
    assert RULES.outcome(RULES.apply(second, "r1c1-r1c2")) == "solved"
    assert [scoring.allowance(state, {"hints": 3}, "hints") for state in (start, second)] == [0, 1]


def test_quick_matches_build_a_combo_and_a_pause_ends_it():
    combo = scoring.Combo()
    assert [combo.match(now).points for now in (1, 2, 5, 20, 21)] == [10, 15, 20, 10, 15]


def read(text, encoding="utf-8"):
    entries = read_boards([text.encode(encoding)])
    return [
        f"{line}: {fault}" if fault else board.to_setup()["rows"]
        for line, board, fault, _ in entries
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_boards_are_read_however_they_were_saved(encoding):
    indented = json.dumps(oracle.setup(ROWS), indent=2)
    assert read(f"# two\r\n{BOARD}\r\n\r\n{indented}\r\n{BOARD}", encoding) == [ROWS] * 3


def test_a_list_of_boards_with_numbers_as_other_programs_write_them():
    boards = [{"rows": [[7.0, None, "7"]]}] * 2
    assert read(json.dumps(boards, indent=2)) == [[[7, 0, 7]]] * 2


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"rows": [[1, 1], [2]]}', "row 2 has 1 cells"),
        ('{"rows": [[1, 1, 1, 0]]}', "face 1 has an odd count"),
        (json.dumps({"rows": [[0] * 41]}), "1 by 41 is too large"),
        (json.dumps({"rows": [[0]] * 31}), "31 by 1 is too large"),
        ('{"rows": [[1, 1]], "gravity": "moon"}', "no gravity moon"),
        ('{"rows": [[true, true]]}', "whole number"),
        ('{"rows": [[-1, -1]]}', "whole number"),
        ('{"rows": []}', "list of rows"),
        ('{"rows": [[1, 1]', "not JSON"),
        ("hello", "not JSON"),
        ("[" * 5000, "not JSON"),
        ("{" + "1" * 300_000, "longer than"),
    ],
    ids=lambda text: text[:25],
)
def test_a_bad_board_is_named_and_the_rest_go_on(line, reason):
    first, fault, last = read(f"{BOARD}\n{line}\n{BOARD}")
    assert (first, fault.startswith("2: "), reason in fault, last) == (ROWS, True, True, ROWS)
