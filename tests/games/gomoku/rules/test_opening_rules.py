from random import Random

import pytest

from gridhouse.core.engine import MoveRequest
from gridhouse.core.errors import GridhouseError, IllegalMoveError, UnreadableError
from gridhouse.core.game_spec import DealOptions, PlayedGame
from gridhouse.core.rules import Outcome
from gridhouse.games.gomoku.rules.board import point_name
from gridhouse.games.gomoku.rules.position import end_reason, replayed
from gridhouse.games.gomoku.spec import SPEC
from gridhouse.games.gomoku.variants import VARIANTS
from tests.support import COMPILED

TEN = "f6 f7 f8 f9 f10 g6 g7 g8 g9 g10"
# A variant, its moves, who makes each, the stones that they leave, and who then holds Black.
OPENINGS = [
    ("standard+swap2", "a1 h8 o15 white", "AAAB", "a1 h8 o15", "A"),
    ("standard+swap2", "a1 h8 o15 black", "AAAB", "a1 h8 o15", "B"),
    ("standard+swap2", "a1 h8 o15 add c3 d4 black", "AAABBBA", "a1 h8 o15 c3 d4", "A"),
    ("renju+swap2", "a1 h8 o15 add c3 d4 white", "AAABBBA", "a1 h8 o15 c3 d4", "B"),
    ("renju+soosyrv8", "h8 h9 j10 white i8 2 black g7 i7 i7", "AAABBBAAAB", "h8 h9 j10 i8 i7", "A"),
    ("renju+soosyrv8", "h8 h9 j10 black a1 1 black g7 g7", "AAABAABBA", "h8 h9 j10 a1 g7", "B"),
    ("renju+soosyrv8", "h8 h9 j10 black a1 1 white g7 g7", "AAABAABAB", "h8 h9 j10 a1 g7", "A"),
    ("renju+chinese", "h8 i9 f6 2 black g7 e6 f7 e6", "AAAABABBA", "h8 i9 f6 g7 e6", "B"),
    (
        "renju+taraguchi10",
        "h8 black i9 black j10 white k5 black d4 black",
        "ABABBAABBA",
        "h8 i9 j10 k5 d4",
        "A",
    ),
    (
        "renju+taraguchi10",
        f"h8 white i9 black j10 white k5 offer {TEN} g7",
        "ABBAABBA" + "A" * 10 + "B",
        "h8 i9 j10 k5 g7",
        "A",
    ),
]


def setup_of(variant):
    return SPEC.deal(DealOptions("medium", variant), 0).setup


def position_after(variant, moves):
    return replayed(setup_of(variant), moves.split())


@pytest.mark.parametrize(("variant", "moves", "movers", "stones", "black"), OPENINGS)
def test_each_step_falls_to_the_right_player(variant, moves, movers, stones, black):
    words = moves.split()
    before = [position_after(variant, " ".join(words[:count])) for count in range(len(words))]
    assert "".join("AB"[SPEC.to_move(position)] for position in before) == movers
    assert all(SPEC.prompt(position).text for position in before)
    end = position_after(variant, moves)
    assert not end.opening.steps and list(map(point_name, end.stones)) == stones.split()
    assert str(SPEC.side_name(end, "AB".index(black))) == "Black"
    assert "AB"[SPEC.to_move(end)] != black  # White always makes the first free move


@pytest.mark.parametrize(
    ("variant", "moves", "reason"),
    [
        ("renju+soosyrv8", "h9", "centre"),
        ("renju+soosyrv8", "h8 h10", "3×3"),
        ("renju+chinese", "h8 h9 k8", "5×5"),
        ("renju+taraguchi10", "h8 white i9 black j10 white l8", "7×7"),
        ("renju+taraguchi10", "h8 white i9 black j10 white k8 black m8", "9×9"),
        ("renju+taraguchi10", "h8 h9", "choose a colour"),
        ("renju+soosyrv8", "h8 h9 j10 add", "choose a colour"),
        ("renju+soosyrv8", "h8 h9 j10 white i8 9", "1 to 8"),
        ("renju+chinese", "h8 h9 j10 1", "2 to 5"),
        ("renju+soosyrv8", "h8 h9 h6 white h10 2 black g7 i7", "mirror image"),
        ("renju+soosyrv8", "h8 i9 f6 white g7 2 black h6 f8", "mirror image"),
        ("renju+soosyrv8", "h8 h9 j10 white i8 2 black g7 g7", "offered already"),
        ("renju+soosyrv8", "h8 h9 j10 white i8 2 black g7 i7 a1", "not one of"),
        ("renju+soosyrv8", "h8 h9 j10 white i8 2 black i8", "taken"),
    ],
)
def test_a_move_against_the_rule_is_refused_with_its_reason(variant, moves, reason):
    position_after(variant, moves.rpartition(" ")[0])
    with pytest.raises(IllegalMoveError, match=reason):
        position_after(variant, moves)


def test_the_first_three_stones_make_just_the_26_openings():
    start = position_after("renju+soosyrv8", "h8")
    seen = set()
    for second in start.opening.points(start.stones, 15):
        two = SPEC.rules.apply(start, point_name(second))
        for third in two.opening.points(two.stones, 15):
            pair = [complex(*point) - (7 + 7j) for point in (second, third)]
            turns = ([one * 1j**turn for one in pair] for turn in range(4))
            images = (way for turned in turns for way in (turned, [z.conjugate() for z in turned]))
            seen.add(frozenset(map(tuple, images)))
    assert len(seen) == 26


def test_an_unknown_opening_rule_is_refused():
    with pytest.raises(UnreadableError):
        SPEC.rules.start({"size": 15, "rule": "renju", "opening": ["yamaguchi"]})


@pytest.mark.parametrize("variant", [key for key, one in VARIANTS.items() if one.opening])
@pytest.mark.parametrize("size", [9, 20])
def test_the_listed_moves_are_just_those_that_the_rules_take(variant, size):
    random, position = Random(size), SPEC.rules.start(VARIANTS[variant].setup(size))
    others = [
        *["black", "white", "add", "offer", "0", "1", "2", "5", "6", "8", "9", "pass"],
        "a1",
        "e5",
        "f6",
        "k11",
        "t20",
    ]
    while (opening := position.opening).steps:
        listed = opening.words or list(map(point_name, opening.points(position.stones, size)))
        for move in {*others, *random.choices(listed, k=5)}:
            try:
                SPEC.rules.apply(position, move)
            except GridhouseError:
                assert move not in listed
            else:
                assert move in listed
        position = SPEC.rules.apply(position, random.choice(listed))


def test_a_swapped_game_is_won_by_the_player_and_recorded_by_colour():
    moves = "a1 h8 a2 black h9 a3 h10 a4 h11 a5"
    position = position_after("standard+swap2", moves)
    assert SPEC.rules.outcome(position) is Outcome.SECOND_WINS
    assert SPEC.result_of(position, Outcome.SECOND_WINS) is Outcome.FIRST_WINS
    game = PlayedGame(
        setup_of("standard+swap2"),
        moves=tuple(moves.split()),
        names=("Ann", "Bo"),
        outcome=Outcome.SECOND_WINS,
    )
    record = SPEC.as_record(game)
    assert (record.names, record.outcome) == (("Bo", "Ann"), Outcome.FIRST_WINS)
    assert " ".join(record.moves) == moves.replace(" black", "")
    assert record.comment == "swap2: a1 h8 a2 black"
    assert SPEC.move_list(record) == "standard a1 h8 a2 h9 a3 h10 a4 h11 a5"


@pytest.mark.parametrize(
    ("variant", "opening", "outcome"),
    [
        ("renju+tournament", "f8 a1 g8", Outcome.SECOND_WINS),
        ("renju+swap2+tournament", "f8 a1 g8 black", Outcome.FIRST_WINS),
    ],
)
def test_in_a_tournament_a_foul_is_not_shown_and_loses(variant, opening, outcome):
    moves = f"{opening} a3 h6 a5 h7 a7"
    assert position_after(variant.removesuffix("+tournament"), moves).forbidden == [(7, 7)]
    assert position_after(variant, moves).forbidden == []
    lost = position_after(variant, f"{moves} h8")
    assert SPEC.rules.outcome(lost) is outcome
    assert str(end_reason(lost)) == "Black loses by a foul: two open threes at once."


def test_in_a_tournament_five_still_wins_over_a_foul():
    won = position_after("renju+tournament", "d8 a1 e8 a3 f8 a5 g8 a7 h6 a9 h7 a11 i7 a13 j6 c1 h8")
    assert SPEC.rules.outcome(won) is Outcome.FIRST_WINS


def computer_move(variant, moves, level="expert"):
    return SPEC.choose(level, MoveRequest(setup_of(variant), tuple(moves.split()), 100))


@pytest.mark.parametrize("variant", ["renju+soosyrv8", "renju+taraguchi10", "renju+chinese"])
def test_the_computer_gets_through_an_opening_even_with_no_time(variant):
    for seconds in (0, 0.05):
        moves = []
        while len(replayed(setup_of(variant), moves).stones) < 7:
            request = MoveRequest(setup_of(variant), tuple(moves), seconds)
            moves.append(SPEC.choose("novice", request))
        assert len(moves) > 9


@pytest.mark.parametrize(
    ("variant", "moves", "wanted"),
    [
        ("freestyle+swap2", "h8 a1 i9", "black"),
        ("freestyle+swap2", "a1 h8 o15", "white"),
        ("renju+swap2", "h8 a1 i9 add o1 j8", "black"),
        ("renju+soosyrv8", "h8 h9 i9 white a1 2", "black"),
        ("renju+soosyrv8", "h8 h9 i9 white g7 2 black i8 a1", "a1"),
    ],
)
def test_the_computer_takes_the_better_colour_and_keeps_the_worse_offer(variant, moves, wanted):
    assert computer_move(variant, moves, "hard") == wanted


@pytest.mark.skipif(not COMPILED, reason="it searches hundreds of positions")
def test_the_computer_leaves_an_even_game_when_the_other_may_swap():
    moves = "h8 h9 i9 white"  # Kagetsu, which Black wins if there are no offers
    moves += " " + computer_move("renju+soosyrv8", moves, "hard")
    count = computer_move("renju+soosyrv8", moves, "hard")
    assert int(count) > 1
    request = MoveRequest(setup_of("renju+soosyrv8"), (*moves.split(), count), 0.3)
    assert SPEC.assess(request).advantage < 0.4
