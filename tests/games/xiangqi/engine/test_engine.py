import csv
import os
import shutil
import subprocess
import sys
import threading
from functools import reduce
from pathlib import Path
from random import Random

import pytest

import gridhouse
from gridhouse.core.rules import Outcome
from gridhouse.games.xiangqi.engine import network
from gridhouse.games.xiangqi.engine.deepening import Engine, Limits, perft
from gridhouse.games.xiangqi.engine.encoding import (
    PIECE_SQUARES,
    REPETITION_WIN,
    packed,
    piece_squares,
    unpacked,
)
from gridhouse.games.xiangqi.engine.evaluation_kernel import Evaluation
from gridhouse.games.xiangqi.engine.moves_kernel import Board
from gridhouse.games.xiangqi.rules.board import legal_moves, read_move
from gridhouse.games.xiangqi.rules.fen import START, Diagram, read_fen
from gridhouse.games.xiangqi.rules.position import (
    EndReason,
    Position,
    played,
    repetition_ruling,
    ruling,
)
from gridhouse.games.xiangqi.rules.repetition_warnings import losing_repetitions, safe_moves
from tests.support import COMPILED, some

CHECKING = "3k5/1R7/9/9/9/9/r8/2r6/9/4K4 w"
CHASING = "2bakabnr/9/r1n1c4/2p1p1p1p/PP7/9/4P1P1P/2C3NC1/9/1NBAKAB1R w"
CHASE = "c2a2 a7b7 a2b2 b7a7 b2a2 a7b7 a2b2 b7a7"


def position_of(fen, moves=""):
    return reduce(played, map(read_move, moves.split()), Position(read_fen(fen)))


def rows(corpus, name):
    with (corpus / "xiangqi" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def random_game(seed):
    random, position = Random(seed), position_of(START)
    while position.diagram.number < 100 and not ruling(position):
        yield position
        position = played(position, random.choice([*legal_moves(position.board, position.side)]))


def best(position, **limits):
    return Engine(1).best(position, Limits(**limits))


def test_perft_of_the_corpus(corpus):
    depth = 3 if COMPILED else 2
    for row in rows(corpus, "perft.tsv"):
        counts = perft(position_of(row["fen"]), depth)
        assert sum(count for _, count in counts) == int(row[f"d{depth}"]), row["fen"]


@pytest.mark.parametrize("seed", some(range(8)))
def test_the_kernel_lists_the_moves_that_the_rules_allow(seed):
    board = Board()
    for position in random_game(seed):
        board.set_up(position.board, position.side, 0)
        board.perft(2 if COMPILED else 1)  # it must leave the board as it was
        expected = sorted(legal_moves(position.board, position.side))
        assert sorted(map(unpacked, board.legal_moves())) == expected


@pytest.mark.parametrize(
    "pieces", ["", "K" * 90, "Kk".ljust(90, "P"), "K".ljust(90, "."), "Kk".ljust(90, ".")]
)
def test_the_kernel_refuses_what_is_no_position(pieces):
    with pytest.raises(ValueError):
        Board().set_up(pieces, 0, 0)


def test_the_kernel_refuses_an_illegal_move():
    with pytest.raises(ValueError):
        Board().play(packed(read_move("a0a1")))


def test_the_tables_fit_their_arrays():
    assert max(piece_squares()) < PIECE_SQUARES
    assert max(network.piece_rows()) < PIECE_SQUARES


def test_the_weights_cannot_overflow_16_bits():
    weights, starts = network.weights(), network.WEIGHT_START
    pieces = max(map(abs, weights[: starts["relations"]]))
    output = max(map(abs, weights[starts["output"] : starts["output_bias"]]))
    assert 33 * pieces < 2**15 and output * 255 < 2**15


def test_the_evaluation_favours_neither_colour_nor_wing_and_needs_no_avx2():
    board = Board()
    evaluations, seen = [Evaluation(board), Evaluation(board, vectorised=False)], set()
    for position in some(list(random_game(1))):
        pieces, side, values = position.board, position.side, []
        mirrored = "".join(pieces[at : at + 9][::-1] for at in range(0, 90, 9))
        for view in ((pieces, side), (mirrored, side), (pieces[::-1].swapcase(), 1 - side)):
            board.set_up(*view, 0)
            values += [evaluation.evaluate() for evaluation in evaluations]
        assert len(set(values)) == 1, position.diagram.fen
        seen.add(values[0])
    assert len(seen) > 3


@pytest.mark.parametrize(("piece", "least"), [("R", 500), ("N", 200), ("C", 200), ("P", 1)])
def test_the_evaluation_misses_a_piece_that_is_taken_away(piece, least):
    board, start = Board(), read_fen(START).board
    values = []
    for pieces in (start, start.replace(piece, ".", 1 + 2 * (piece == "P"))):
        board.set_up(pieces, 0, 0)
        values.append(Evaluation(board).evaluate())
    assert values[0] - values[1] >= least and abs(values[0]) < 150


def test_several_lines_come_in_order_each_with_its_own_value():
    position = position_of("3k5/9/9/r3c4/9/9/R3R4/9/9/4K4 w")
    result = best(position, depth=4, lines=4)
    lines = [result, *result.next_best]
    assert len({line.line[0] for line in lines}) == 4
    assert [line.value for line in lines] == sorted((line.value for line in lines), reverse=True)
    lone = position_of("3k5/9/9/9/9/9/9/9/9/4K4 w")
    assert len(best(lone, depth=2, lines=50).next_best) + 1 == len([*legal_moves(lone.board, 0)])


def test_several_threads_find_the_same_mate_and_leave_none_running():
    engine, before = Engine(1), threading.active_count()
    engine.use_threads(3)
    position = position_of("9/4k4/3a1a3/4PC3/6R2/7c1/r8/4B4/9/3K1AB2 w")
    result = engine.best(position, Limits(nodes=3_000_000 if COMPILED else 3000))
    assert result.mate_in == 3 or not COMPILED
    assert threading.active_count() == before


def test_every_line_is_legal():
    for position in some(list(random_game(2))[::3]):
        for move in best(position, nodes=2000).line:
            assert move in legal_moves(position.board, position.side)
            position = played(position, move)


def test_the_mates_of_the_corpus_are_found_at_their_length(corpus):
    engine = Engine(1)
    for row in rows(corpus, "mates.tsv")[:: 3 if COMPILED else 200]:
        thought = engine.best(position_of(row["fen"]), Limits(nodes=1_000_000))
        assert thought.mate_in == int(row["mate_in"]), row["fen"]


def test_a_stalemate_is_a_win():
    position = position_of("3k5/9/2P6/9/9/9/9/9/9/4K4 w")
    thought = best(position, depth=3)
    assert thought.mate_in == 1
    assert ruling(played(position, thought.line[0])).reason.name == "STALEMATE"


def test_a_perpetual_check_does_not_save_a_lost_game():
    position = position_of(CHECKING, "b8b9 d9d8 b9b8 d8d9 b8b9 d9d8")
    assert best(position, depth=2, search_moves=[read_move("b9b8")]).value <= -REPETITION_WIN


def test_the_search_knows_that_a_chase_loses():
    position = position_of(CHASING, CHASE)
    assert best(position, depth=2, search_moves=[read_move("b2a2")]).value == -REPETITION_WIN


def test_a_second_occurrence_wins_nothing_while_the_chaser_can_vary():
    position = position_of(CHASING, "c2a2 a7b7 a2b2 b7a7 b2a2")
    assert abs(best(position, depth=4).value) < 2000


def test_a_second_occurrence_saves_nothing_while_the_stronger_side_can_vary():
    position = position_of("4k4/9/9/9/9/9/9/9/R8/3K5 w", "a1a2 e9f9 a2a1")
    assert best(position, depth=3).value < -500


@pytest.mark.skipif(not COMPILED, reason="the search is deep")
@pytest.mark.parametrize(
    "fen", ["3aka3/4n4/9/9/9/9/9/2C6/6r2/3AK4 b", "3aka3/4n4/9/9/9/9/9/6C2/2r6/4KA3 b"]
)
def test_check_and_chase_in_turn_is_no_loss_to_the_search(fen):
    thoughts = Engine(1).iterate(position_of(fen), Limits(depth=16))
    assert all(abs(thought.value) < 2000 for thought in thoughts)


def test_a_move_to_a_new_position_is_unsafe_if_the_reply_makes_a_third_occurrence():
    position = position_of("1n7/5k3/4R4/9/9/9/9/9/9/3K5 w", "e7e9 b9a7 e9e7 a7b9 e7e9 b9c7")
    reached = played(position, read_move("e9e7"))
    assert reached.board not in reached.boards and loses(reached, 1)
    assert losing_repetitions(position) == {read_move("e9e7"): EndReason.PERPETUAL_CHASE}


def test_a_move_that_loses_by_repetition_is_left_out():
    position = position_of(CHASING, CHASE)
    moves = list(legal_moves(position.board, position.side))
    assert ruling(played(position, read_move("b2a2"))).outcome is Outcome.win_for(1)
    assert set(moves) - set(safe_moves(position, moves)) == {read_move("b2a2")}


def test_a_move_that_lets_the_other_side_claim_is_left_out():
    position = position_of(CHECKING, "b8b9 d9d8 b9b8 d8d9 b8b9 d9d8")
    moves = list(legal_moves(position.board, position.side))
    assert ruling(reduce(played, map(read_move, ["b9b8", "d8d9"]), position)).outcome.name != "DRAW"
    assert set(moves) - set(safe_moves(position, moves)) == {read_move("b9b8")}


def test_safe_moves_agree_with_trying_every_reply():
    random, left_out = Random(3), 0
    for _ in range(6):
        position = position_of("3k5/1R7/9/9/9/9/9/6n2/9/4K4 w", "b8b9 d9d8")
        while not ruling(position) and position.diagram.number < 12:
            moves, other = [*legal_moves(position.board, position.side)], 1 - position.side
            expected = [move for move in moves if not loses(played(position, move), other)]
            assert safe_moves(position, moves) == expected or not expected
            left_out += len(moves) - len(expected)
            back = position.moves[-2][::-1] if len(position.moves) > 1 else None
            goes_back = back in moves and random.random() < 0.85
            position = played(position, back if goes_back else random.choice(moves))
    assert left_out


def loses(reached, winner):
    moves = () if ruling(reached) else legal_moves(reached.board, reached.side)
    replies = (played(reached, move) for move in moves)
    rulings = map(repetition_ruling, (reached, *replies))
    return any(found and found.outcome is Outcome.win_for(winner) for found in rulings)


def test_sixty_moves_without_a_capture_draw():
    board = read_fen("4k4/9/9/9/9/9/9/9/R8/R2K5 w").board
    assert best(Position(Diagram(board, 0, 0)), depth=2).value > 1000
    assert best(Position(Diagram(board, 0, 119)), depth=2).value == 0


def test_a_deadline_that_has_passed_still_gives_a_move():
    position = position_of(START)
    thought = best(position, deadline=0)
    assert thought.line[0] in legal_moves(position.board, position.side)
    assert thought.nodes < 1000


@pytest.mark.skipif(not COMPILED, reason="there is nothing to compare with")
def test_the_uncompiled_search_is_the_same(tmp_path):
    source = Path(gridhouse.__file__).parent
    shutil.copytree(source, tmp_path / "gridhouse", ignore=shutil.ignore_patterns("*.so", "*.pyd"))
    script = (
        "from gridhouse.games.xiangqi.engine import deepening as engine, search_kernel\n"
        "from gridhouse.games.xiangqi.rules import fen\n"
        "assert search_kernel.__file__.endswith('.py')\n"
        "start = engine.Position(fen.read_fen(fen.START))\n"
        "print(engine.Engine(1).best(start, engine.Limits(nodes=3000)))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == str(best(position_of(START), nodes=3000))
