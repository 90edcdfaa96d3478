"""Faults that fuzzing found. Where one was slowness, its return would outlast the time limit."""

import json
import math

import pytest

from gridhouse import catalog
from gridhouse.core.decoding import MAX_LINE_LENGTH, read_lines
from gridhouse.core.errors import UnreadableError
from gridhouse.engines.scores import WIN
from gridhouse.engines.transposition_kernel import TranspositionTable
from gridhouse.games.lianliankan.board import read_board
from gridhouse.games.sudoku.formats.reader import read_puzzles
from gridhouse.games.xiangqi.engine.moves_kernel import Board
from gridhouse.games.xiangqi.engine.search_kernel import Search
from gridhouse.games.xiangqi.formats.pgn import write_pgn
from gridhouse.games.xiangqi.formats.rules import RULES
from gridhouse.games.xiangqi.records import RECORDS
from gridhouse.games.xiangqi.rules.fen import START, read_any_fen, read_fen
from gridhouse.records.collection import first_tree, read_games
from gridhouse.records.game_tree import GameTree
from gridhouse.records.stored import FlatRecord, unflatten
from tests.fuzz.parsers.commands import run
from tests.fuzz.parsers.invariants import can_be_played
from tests.fuzz.parsers.seeds import PUZZLE

LIANLIANKAN = catalog.game("lianliankan")
PAIR = {"rows": [[1, 1]], "gravity": "none"}


def only_record(text):
    return first_tree(RECORDS, [text.encode()])


@pytest.mark.parametrize("line", ["", "h8"])
def test_a_short_first_line_is_read_without_waiting_for_more(line):
    def pipe():
        yield f"{line}\n".encode()
        pytest.fail("it waited")

    assert next(read_lines(pipe())) == line


def test_a_typed_arrow_separates_moves():
    assert catalog.game("tictactoe").read([b"b2 -> a1->c1"]).moves == ("b2", "a1", "c1")


def test_lines_keep_their_numbers_after_an_overlong_one():
    data = f"{'x' * 3 * MAX_LINE_LENGTH}\n{PUZZLE}\n".encode()
    chunks = [data[at : at + 30_000] for at in range(0, len(data), 30_000)]
    assert [entry.line for entry in read_puzzles(chunks)] == [1, 2]


@pytest.mark.parametrize("row", [0, 4])
def test_a_word_in_a_spreadsheet_with_empty_cells_is_named_with_its_line(row):
    cells = [cell.strip(".") for cell in PUZZLE]
    cells[row * 9] = "n/a"
    text = "\n".join(",".join(cells[at : at + 9]) for at in range(0, 81, 9))
    (entry,) = read_puzzles([text.encode()])
    assert (entry.line, str(entry.fault)) == (row + 1, "“n” is neither a digit nor an empty cell")


@pytest.mark.parametrize(
    "extra",
    [
        {"solution": ["\ud800"]},
        {"stages": [PAIR | {"note": "\ud800"}]},
        {"stages": [PAIR | {"note": math.nan}]},
    ],
)
def test_nothing_that_a_save_cannot_hold_comes_in_with_a_board(extra):
    can_be_played(LIANLIANKAN, LIANLIANKAN.read([json.dumps(PAIR | extra).encode()]))


def test_a_bad_later_stage_is_refused_with_its_line():
    with pytest.raises(UnreadableError, match="line 2: face 7 has an odd count"):
        LIANLIANKAN.read([b"\n" + json.dumps(PAIR | {"stages": [{"rows": [[7]]}]}).encode()])


@pytest.mark.parametrize("place", ["face", "gravity"])
def test_a_huge_or_deep_value_is_quoted_briefly(place):
    deep = []
    for _ in range(100_000):
        deep = [deep]
    for value in (deep, 10**1000):
        with pytest.raises(UnreadableError) as refusal:
            read_board({"rows": [[value]]} if place == "face" else PAIR | {"gravity": value})
        assert len(str(refusal.value)) < 100


def test_a_run_of_tabs_in_a_psq_move_is_read_in_one_pass():
    tabs = "\t" * 90_000
    data = f"Piskvorky 15x15\n8,8\n{f'9,9{tabs}0,3{chr(10)}' * 20}".encode()
    assert catalog.game("gomoku").read([data]).moves[0] == "h8"


@pytest.mark.parametrize("game_id", ["tictactoe", "gomoku", "xiangqi"])
def test_a_long_run_of_accents_is_read_in_one_pass(game_id):
    with pytest.raises(UnreadableError, match="holds no"):
        catalog.game(game_id).read([("1. a" + "\u0301\u0316" * 400_000).encode()])


def test_the_judge_reads_long_runs_of_spaces_in_one_pass():
    line = f"{START}{' ' * 90_000}x\n"
    assert run("xiangqi judge", (line * 20).encode()) == ["*"] * 20


def test_a_tag_that_stays_open_over_many_lines_is_read_in_one_pass():
    data = ("<a " + "b\n" * 45_000 + ">\n") * 4 + f'<game data="{PUZZLE}">'
    assert [one[:3] for one in read_puzzles([data.encode()])] == [(180_005, PUZZLE, None)]


@pytest.mark.parametrize("value", ['a"] b', "a” ]", "a [b ", "<ChineseChessRecord>", 'a\\"]'])
def test_a_tag_that_holds_a_quote_and_a_bracket_comes_back(value):
    assert only_record(write_pgn(GameTree({"fen": START}, {"Event": value}))).tags == {
        "Event": value
    }


def test_a_tag_past_the_limit_is_cut_with_a_note_and_still_reads():
    data, lost = RECORDS.formats[0].write(GameTree({"fen": START}, {"Red": "a" * 6000}))
    assert "Red" in str(lost[0]) and only_record(data.decode()).tags == {"Red": "a" * 5000}


def test_a_label_before_a_second_start_is_no_mistyped_move():
    assert catalog.game("gomoku").read([b"h8 i9 next 9x9 e5"]).moves == ("h8", "i9")


def test_a_first_line_that_cannot_be_read_is_not_passed_over():
    with pytest.raises(UnreadableError, match="move 1"):
        only_record("1. ДЪ¶юЖЅОе Вн8Ѕш7\n2. H2+3 H8+7")


@pytest.mark.parametrize(
    ("text", "moves"),
    [("FORMAT WXF\nSTART{ }END", []), ("1. h2e2 h9g7\n1-0\n2. A note", ["h2e2", "h9g7"])],
)
def test_a_record_with_nothing_more_to_play(text, moves):
    assert only_record(text).moves() == moves


def test_a_second_start_inside_a_variation_is_a_fault_of_the_first_game():
    first, _ = read_games(catalog.records_of("gomoku"), [b"9x9 1. e5 (1. d4 9x9 1. c3) f6"])
    assert "never closed" in str(first.fault)


def test_an_entity_for_half_a_character_is_replaced():
    assert only_record("{&#55296;} h2e2").root.comment == "\ufffd"


def test_a_stored_record_gets_the_checks_of_one_from_a_file():
    with pytest.raises(UnreadableError, match="only 2"):
        unflatten(RULES, FlatRecord({}, "4k4/9/9/9/9/9/9/9/9/RRRKRRR2 w", "", []))


@pytest.mark.parametrize("fen", ["4k4/9/9/9/9/9/9/9/4R4/3K5", "4k4/9/2b6/9/K8/9/9/9/9/9"])
def test_a_board_that_refuses_a_position_stays_sound(fen):
    board = Board()
    with pytest.raises(ValueError, match="general"):
        board.set_up(read_any_fen(fen).board, 0, 0)
    assert board.perft(3) == Board().perft(3)


def test_a_search_does_not_go_on_in_another_position():
    search = Search(TranspositionTable(1))
    search.board.set_up(read_fen(START).board, 0, 0)
    moves = search.board.legal_moves()
    search.begin(dict.fromkeys(moves, 0), math.inf, 100)
    search.board.play(moves[0])
    with pytest.raises(ValueError, match="in this position"):
        search.deepen(1, -WIN, WIN)
