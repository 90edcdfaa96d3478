import pytest

from gridhouse.core.rules import Outcome
from gridhouse.games.xiangqi.board import read_move, square_name
from gridhouse.games.xiangqi.fen import START, Diagram, read_any_fen, read_fen
from gridhouse.games.xiangqi.repetition import chased
from gridhouse.games.xiangqi.rules import Ground, Position, played, repetition_ruling, ruling
from tests.games.xiangqi.support import rows

CHARIOT_AND_CANNON = "4k4/9/c8/9/9/9/9/9/1R7/3K5 w"


def first_ruling(diagram, moves):
    position = Position(diagram)
    for move in moves:
        position = played(position, move)
        if found := ruling(position):
            return found
    return None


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
        (START, "h0g2 h9g7 g2h0 g7h9", "1/2-1/2", Ground.REPETITION),
        ("R8/4k4/9/9/9/9/9/9/9/3K5 w", "a9a8 e8e9 a8a9 e9e8", "0-1", Ground.PERPETUAL_CHECK),
        (CHARIOT_AND_CANNON, "b1a1 a7b7 a1b1 b7a7", "0-1", Ground.PERPETUAL_CHASE),
        (CHARIOT_AND_CANNON, "b1a1 a7c7 a1b1 c7a7", "1/2-1/2", Ground.REPETITION),
        # Two different pieces in turn.
        ("4k4/9/c8/1n7/9/9/9/9/1R7/3K5 w", "b1a1 e9f9 a1b1 f9e9", "1/2-1/2", Ground.REPETITION),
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
    ],
)
def test_what_counts_as_a_chase(fen, move, prey):
    board = read_any_fen(fen).board
    assert list(map(square_name, chased(board, read_move(move)))) == prey
