import csv
from functools import reduce
from itertools import islice
from pathlib import Path

import pytest

from gridhouse.core.rules import Outcome
from gridhouse.games.xiangqi.engine.deepening import Engine, Limits
from gridhouse.games.xiangqi.engine.encoding import REPETITION_WIN
from gridhouse.games.xiangqi.rules.board import read_move, square_name
from gridhouse.games.xiangqi.rules.fen import START, Diagram, read_any_fen, read_fen
from gridhouse.games.xiangqi.rules.position import (
    EndReason,
    Position,
    played,
    repetition_ruling,
    ruling,
)
from gridhouse.games.xiangqi.rules.repetition import chases
from tests.games.xiangqi.rules.cycles import cycles
from tests.games.xiangqi.support import rows
from tests.support import COMPILED, some

CHARIOT_AND_CANNON = "4k4/9/c8/9/9/9/9/9/1R7/3K5 w"
ENGINE = Engine(1)


def first_ruling(diagram, moves):
    position = Position(diagram)
    for move in moves:
        position = played(position, move)
        if found := ruling(position):
            return found
    return None


def ruled_twice(fen, cycle):
    """The result by the rules and by the search, once the cycle has been played twice."""
    diagram, moves = read_fen(fen), list(map(read_move, cycle.split())) * 2
    return first_ruling(diagram, moves).outcome, searched(diagram, moves)


def searched(diagram, moves):
    position = reduce(played, moves[:-1], Position(diagram))
    value = ENGINE.best(position, Limits(depth=1, search_moves=moves[-1:])).value
    won, lost = Outcome.win_for(position.side), Outcome.win_for(1 - position.side)
    return {REPETITION_WIN: won, 0: Outcome.DRAW, -REPETITION_WIN: lost}[value]


def test_the_rulings_on_which_two_engines_agree_hold_for_either_colour(corpus):
    winners = {"red_wins": 0, "black_wins": 1}
    binding = [row for row in rows(corpus, "repetition.tsv") if row["agree"] == "yes"]
    assert len(binding) > 30
    for row in binding:
        diagram, moves = read_fen(row["fen"]), list(map(read_move, row["moves_iccs"].split()))
        turned = Diagram(diagram.board[::-1].swapcase(), 1 - diagram.side, diagram.quiet)
        found = first_ruling(diagram, moves)
        other = first_ruling(turned, [(89 - start, 89 - end) for start, end in moves])
        if row["pyffish"] == "ongoing":
            assert found is other is None
        elif row["pyffish"] == "draw":
            assert found.outcome is other.outcome is Outcome.DRAW, row["note"]
        else:
            winner = winners[row["pyffish"]]
            assert (found.outcome.winner, other.outcome.winner) == (winner, 1 - winner), row["note"]


@pytest.mark.parametrize(
    ("fen", "cycle", "outcome", "ground"),
    [
        (START, "h0g2 h9g7 g2h0 g7h9", "1/2-1/2", EndReason.REPETITION),
        ("R8/4k4/9/9/9/9/9/9/9/3K5 w", "a9a8 e8e9 a8a9 e9e8", "0-1", EndReason.PERPETUAL_CHECK),
        (CHARIOT_AND_CANNON, "b1a1 a7b7 a1b1 b7a7", "0-1", EndReason.PERPETUAL_CHASE),
        (CHARIOT_AND_CANNON, "b1a1 a7c7 a1b1 c7a7", "1/2-1/2", EndReason.REPETITION),
        # Two different pieces in turn.
        ("4k4/9/c8/1n7/9/9/9/9/1R7/3K5 w", "b1a1 e9f9 a1b1 f9e9", "1/2-1/2", EndReason.REPETITION),
    ],
)
def test_a_cycle_is_foreseen_after_one_round_and_ruled_on_after_two(fen, cycle, outcome, ground):
    moves = list(map(read_move, cycle.split()))
    position = Position(read_fen(fen))
    for move in moves:
        position = played(position, move)
    assert repetition_ruling(position, 2) == (outcome, ground)
    assert first_ruling(read_fen(fen), (moves * 2)[:-1]) is None
    assert first_ruling(read_fen(fen), moves * 2) == (outcome, ground)


@pytest.mark.parametrize(
    ("fen", "move", "prey"),
    [
        pytest.param(CHARIOT_AND_CANNON, "b1a1", ["a7"], id="unprotected"),
        pytest.param("4k4/9/c7r/9/9/9/9/9/1R7/3K5 w", "b1a1", [], id="protected"),
        pytest.param("4k4/9/c8/9/9/9/9/9/R8/3K5 w", "a1a2", [], id="not fresh"),
        pytest.param("4k4/9/r7r/9/9/3N5/9/9/9/3K5 w", "d4b5", ["a7"], id="horse on chariot"),
        pytest.param("4k4/9/r8/9/9/9/9/9/1R7/3K5 w", "b1a1", [], id="like exchange"),
        pytest.param("4k4/9/n8/p8/9/3N5/9/9/9/3K5 w", "d4b5", ["a7"], id="lame horse"),
        pytest.param("4k4/9/9/p8/9/9/9/9/1R7/3K5 w", "b1a1", [], id="soldier at home"),
        pytest.param("4k4/9/9/9/9/p8/9/9/1R7/3K5 w", "b1a1", ["a4"], id="soldier across"),
        pytest.param("4k4/9/c8/1P7/9/9/9/9/9/3K5 w", "b6a6", [], id="by a soldier"),
        pytest.param("4k4/9/9/9/9/9/9/3c5/9/3K5 w", "d0d1", [], id="by the general"),
        pytest.param("3rk4/9/9/9/9/9/9/c8/3R5/3K5 w", "d1d2", [], id="pinned hunter"),
        pytest.param("4k4/9/9/9/9/6n1r/9/9/9/3K2B2 w", "g0e2", ["g4"], id="elephant on horse"),
        pytest.param("3k5/9/9/9/9/9/9/5c2r/9/3AK4 w", "d0e1", ["f2"], id="advisor on cannon"),
        pytest.param("3k5/9/9/9/9/9/9/5p2r/9/3AK4 w", "d0e1", [], id="advisor on soldier"),
        pytest.param("4k4/9/c7r/9/9/9/9/9/R4R3/3K5 w", "f1e1", [], id="protector in check"),
    ],
)
def test_what_counts_as_a_chase(fen, move, prey):
    board = read_any_fen(fen).board
    assert [square_name(end) for _, end in chases(board, read_move(move))] == prey


# Rule and diagram numbers are those of the Asian Xiangqi Federation's rules.
SETTLED = {
    "an elephant chases a protected chariot": (
        "4k4/9/9/9/9/6r1r/5C3/4B4/9/3K5 w",
        "f3d3 g4c4 d3f3 c4g4",
        "0-1",
    ),
    "an elephant chases a protected horse": (
        "5a3/rP7/5k3/9/9/8R/9/3rn3B/9/3nK4 w",
        "i2g4 e2f4 g4i2 f4e2",
        "0-1",
    ),
    "check and chase in turn": (
        "9/5k3/9/8p/9/R4n3/9/4N4/9/3K5 w",
        "a4a8 f8f7 a8a4 f7f8",
        "1/2-1/2",
    ),
    "a check that also chases, as pyffish and Pikafish have it": (
        "3k1ab2/4c4/3CPP3/3R5/8p/6p2/N8/4B3B/2n2K1p1/r5r1C b",
        "g0g1 f1f2 g1g0 f2f1",
        "1-0",
    ),
    # Pikafish draws these two, and the rules' diagrams side with pyffish.
    "rule 19: a chariot that a horse pins is chased, and its attack on the horse is no answer": (
        "5k3/9/9/9/9/9/7r1/9/2nRA3c/4K4 w",
        "e1f0 h3h1 f0e1 h1h3",
        "1-0",
    ),
    "rule 26, diagram 61: removing protection is no answer to a cannon's chase": (
        "3akab2/9/4b4/r3p4/p1p6/4P1Bn1/P1P6/NCr4C1/4A4/R2AK1B2 w",
        "g4e2 h4g2 e2g4 g2h4",
        "0-1",
    ),
    # In the rest pyffish 0.0.90 rules otherwise, and Pikafish as we do.
    "a chariot that backs away along its line of attack threatens nothing new": (
        "5ab2/3k5/b8/2R6/4PN3/1p7/9/B3B2p1/4A4/1R1AK4 w",
        "c6c7 a7c9 c7c6 c9a7",
        "1/2-1/2",
    ),
    "the rules' appendix: blocking a protector with every move is a chase": (
        "2ca1k3/4a4/b3b4/2P5P/6p2/1c7/9/B7N/2nR5/2BAK4 w",
        "c6b6 e7c5 b6c6 c5e7",
        "0-1",
    ),
    "unpinning an attacker is a chase": (
        "1cnakab2/9/8R/2P4n1/P3r1b2/5RB2/6P2/5c1C1/4AN3/1N2K4 w",
        "f4e4 e5e6 e4f4 e6e5",
        "0-1",
    ),
    "rule 27: a pinned piece threatens nothing": (
        "3a1kb2/3n5/1r1a1C2n/P1p5p/2b3p2/2P3P1P/9/c1NA1K3/2R6/2B3BN1 b",
        "b7b4 f7f4 b4b7 f4f7",
        "1/2-1/2",
    ),
    "rule 24: a pinned chariot that can take its attacker is offered an exchange": (
        "1P7/N3a3P/5k3/P8/5r3/5RB2/2N6/5R3/9/5K3 b",
        "f5f6 f4c4 f6f5 c4f4",
        "1/2-1/2",
    ),
    "one of two pieces between the generals still protects": (
        "3aka1n1/6r2/2n5b/3cp1r2/2b1P1P1p/P8/3p4P/8N/4K4/RNBA2BCR w",
        "g5f5 g6f6 f5g5 f6g6",
        "1/2-1/2",
    ),
    "the only piece between the generals does not protect": (
        "2Pa5/9/3k5/9/8p/9/p3p2p1/5N2B/3n5/3K5 w",
        "f2g4 e3d3 g4f2 d3e3",
        "0-1",
    ),
}


@pytest.mark.parametrize(("fen", "cycle", "result"), SETTLED.values(), ids=SETTLED)
def test_disputed_kinds_of_cycle(fen, cycle, result):
    assert ruled_twice(fen, cycle) == (result, result)


def test_recorded_cycles_are_ruled_as_pikafish_rules_them():
    """The file has the rulings of pyffish 0.0.90 and Pikafish-HCE, many where they differ."""
    with Path(__file__).with_name("repetition_cycles.tsv").open(encoding="ascii") as file:
        table = list(csv.DictReader(file, delimiter="\t"))
    assert len(table) > 150
    for row in some(table):
        assert ruled_twice(row["fen"], row["cycle"]) == (row["pikafish"],) * 2, row


def test_the_search_rules_on_generated_cycles_as_the_rules_do():
    outcomes = set()
    for diagram, cycle in some(list(islice(cycles(7), 25))):
        outcome = first_ruling(diagram, cycle * 2).outcome
        assert searched(diagram, cycle * 2) is outcome, (diagram.fen, cycle)
        outcomes.add(outcome)
    assert len(outcomes) > 1 or not COMPILED


def test_a_chase_after_an_idle_round_draws_for_the_search_too():
    diagram = read_fen(CHARIOT_AND_CANNON)
    idle, chase = "b1c1 e9f9 c1b1 f9e9", "b1a1 a7b7 a1b1 b7a7"
    moves = list(map(read_move, f"{idle} {chase}".split()))
    assert first_ruling(diagram, moves).outcome is searched(diagram, moves) is Outcome.DRAW
