from contextlib import suppress
from functools import cache, partial
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import sgf

from gridhouse.core.errors import GridhouseError, UnreadableError
from gridhouse.core.game_spec import PlayedGame
from gridhouse.core.rules import Outcome
from gridhouse.games.gomoku.formats import renlib
from gridhouse.games.gomoku.formats.rules import RULES
from gridhouse.games.gomoku.formats.sgf import labels_of, sgf_point
from gridhouse.games.gomoku.records import PSQ, RECORDS, RENLIB, SGF
from gridhouse.games.gomoku.rules.board import Rule, point_name, read_point
from gridhouse.games.gomoku.rules.position import make_setup, to_move
from gridhouse.games.gomoku.spec import SPEC, move_list, read
from gridhouse.records.formats import describe_losses
from gridhouse.records.game_tree import GameTree, Node
from tests.fuzz.parsers import seeds
from tests.records import support
from tests.records.support import expected_rows

entries, only = partial(support.entries, RECORDS), partial(support.only, RECORDS)

NAMES = ("李 [雷]\\", "(;Ann)")


def opened(text, encoding="utf-8"):
    return read([text.encode(encoding)])


def write(form, game):
    if form == "moves":
        return move_list(game)
    return {"sgf": SGF, "psq": PSQ}[form].write(RECORDS.tree_of(game)).data.decode()


def random_tree(seed):
    chance, tree = Random(seed), GameTree(make_setup(15, Rule.RENJU))
    places = [(tree.root, set())]
    for _ in range(60):
        node, taken = chance.choice([places[-1], places[-1], chance.choice(places)])
        move = point_name((chance.randrange(15), chance.randrange(15)))
        if move not in taken and all(child.move != move for child in node.children):
            node.children.append(Node(move, chance.choice(["", "", "花月", "a\\]\nb\nc (;B[aa])"])))
            places.append((node.children[-1], taken | {move}))
            if chance.random() < 0.3:
                node.properties = (("LB", (*node.values("LB"), f"{sgf_point(move, 15)}:甲")),)
    return tree


@cache
def random_game(seed):
    random = Random(seed)
    setup = make_setup(random.randint(9, 20), random.choice(list(Rule)))
    state, moves = SPEC.rules.start(setup), []
    while len(moves) < 1 + seed * 3 and not SPEC.rules.outcome(state):
        move = point_name((random.randrange(state.size), random.randrange(state.size)))
        with suppress(GridhouseError):
            state = SPEC.rules.apply(state, move)
            moves.append(move)
    return PlayedGame(setup, moves=tuple(moves), names=NAMES, outcome=Outcome.SECOND_WINS)


@pytest.mark.parametrize("seed", range(15))
def test_what_is_written_is_read_back_and_sgfmill_reads_the_same(seed):
    game = random_game(seed)
    assert opened(write("sgf", game)) == game
    assert opened(write("psq", game)) == PlayedGame(game.setup, moves=game.moves, names=NAMES)
    assert opened(write("moves", game)) == PlayedGame(game.setup, moves=game.moves)
    theirs = sgf.Sgf_game.from_string(write("sgf", game))
    points = [node.get_move()[1][::-1] for node in theirs.get_main_sequence()[1:]]
    assert points == list(map(read_point, game.moves))
    assert (theirs.get_player_name("b"), theirs.get_winner()) == (NAMES[0], "w")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize(
    "text",
    [
        "h8 i9 j10",
        "H8,I9,J10\r\n",
        "h8i9j10",
        "1. h8 i9\n2. j10 1-0",
        "1.h8 2.i9 3.j10",
        "1 h8 2 i9 3 j10",
        "h8-i9-j10",
        "# 开局\nｈ８、ｉ９、ｊ１０",
        '["h8", "i9", "j10"]',
        "Piskvorky 15x15, 11:11, 0\r8,8,0\r9,7,120\r10,6\r\r",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,1\n10,6,3\na.exe\nb.exe\n-1\n1,Freestyle\n",
        "(;GM[4]C[a (note\\] ;B[aa\\]];B[hh](;W[ig]\n;B[jf])(;W[aa]))(;B[cc])",
        "From a letter:\n( ;AB[hh][jf]AW[ig]PB[李雷];W[])",
    ],
)
def test_ordinary_forms_just_open(text, encoding):
    game = opened(text, encoding)
    assert (game.moves, game.setup) == (("h8", "i9", "j10"), {"size": 15, "rule": "freestyle"})


def test_a_file_without_a_rule_gets_one_that_allows_its_moves():
    assert opened("a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8 k1").setup["rule"] == "standard"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("h8 i9 h8", "move 3: h8 is taken"),
        ("h8 i9 oops", "move 3: “oops” is not a move"),
        ("9x9 e5 j1", "move 2: j1 is off the board"),
        ("a1 b1 a2 b2 a3 b3 a4 b4 a5 c1 c2", "move 10, c1: the game is over"),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\n16,1,0", "move 2: 16,1 is off the board"),
        ("Piskvorky 15x15, 1:1, 0\n8,8,0\n8,x,0\n9,9,0", "move 2: “8,x,0”"),
        ("Piskvorky 15x20, 1:1, 0", "square"),
        ("(;SZ[15];B[hh];W[];B[aa])", "a match cannot have a pass"),
        ("(;GM[3];B[hh])", "another game"),
        ("(;GM[1]SZ[19]KM[6.5]RU[Japanese]RE[W+2.5];B[pd];W[dp])", "a game of Go"),
        ("(;B[hh]\n;W[h", "cut short at line"),
        ("(;AB[aa][bb])", "unequal numbers of stones"),
        pytest.param("(;B[hh]" + ";C[a]" * 9000 + ")", "between two moves", id="idle"),
        (" \n", "no moves"),
        pytest.param("h8 " * 7_000_000, "longer than", id="huge"),
    ],
)
def test_a_bad_record_names_its_fault(text, reason):
    with pytest.raises(UnreadableError, match=reason):
        opened(text)


@given(
    st.sampled_from(["moves", "psq", "sgf"]),
    st.integers(0, 200),
    st.integers(0, 4),
    st.text(max_size=4),
)
def test_a_damaged_record_opens_legally_or_is_refused(form, at, cut, inserted):
    text = write(form, random_game(3))
    try:
        game = opened(text[:at] + inserted + text[at + cut :])
    except GridhouseError as error:
        assert str(error).isprintable()
    else:
        assert opened(write("sgf", game)).moves == game.moves


def test_gomocup_records_end_in_five(corpus):
    paths = sorted((corpus / "gomoku/psq").glob("*.psq"))
    assert paths
    for path in paths:
        game = read([path.read_bytes()])
        assert (
            len(game.moves)
            == sum(line.count(",") == 2 for line in path.read_text().splitlines()) - 1
        )
        assert game.setup["size"] == 20 and all(game.names)


@pytest.mark.parametrize("seed", range(12))
def test_a_tree_with_comments_and_labels_reads_back_from_sgf_and_renlib(seed):
    tree = random_tree(seed)
    for target in (SGF, RENLIB):
        data, lost = target.write(tree)
        assert not lost and only(data).root.rows() == tree.root.rows()
    waiting = [(sgf.Sgf_game.from_bytes(SGF.write(tree).data).get_root(), tree.root)]
    for theirs, ours in waiting:
        assert (theirs.get("C") if theirs.has_property("C") else "") == ours.comment
        assert not ours.move or theirs.get_move()[1][::-1] == read_point(ours.move)
        waiting += zip(theirs, ours.children, strict=True)


def test_sgf_keeps_its_games_tags_marks_and_unknown_properties():
    text = "(;GM[1]SZ[15]DT[2001-02-03]EV[Open]XX[own];B[hh]TE[1]BL[59.5](;W[ii]BM[2])(;W[]))"
    first, second = (entry.tree for entry in entries(text + "(;GM[5];B[aa])"))
    assert (first.tags, second.moves()) == ({"Event": "Open", "Date": "2001-02-03"}, ["a15"])
    replies = [Node("i7", marks=(4,)), Node("pass")]
    assert first.root.children == [Node("h8", "", replies, (1,), (("BL", ("59.5",)),))]
    assert first.root.values("XX") == ("own",) and only(SGF.write(first).data) == first


def test_set_up_stones_may_be_unequal_and_listed_as_rectangles():
    tree = only("(;GM[4]SZ[15]AB[aa:bb][hh]AW[oo];W[cc])")
    position = RULES.start(tree.setup)
    black = {point_name(point) for point, colour in position.stones.items() if not colour}
    assert (black, to_move(position)) == ({"a15", "b15", "a14", "b14", "h8"}, 1)
    theirs = sgf.Sgf_game.from_bytes(SGF.write(tree).data).get_root().get_setup_stones()
    assert list(map(len, theirs)) == [5, 1, 0]


def test_a_record_keeps_the_foul_that_ended_it_and_a_match_stops_before_it():
    text = "renju f8 a1 g8 c1 h9 e1 h10 g1 h8"
    assert only(text).moves() == text.split()[1:] and list(opened(text).moves) == text.split()[1:-1]


@pytest.mark.parametrize(
    ("name", "charset", "codec"),
    [
        ("Jürgen", "ISO-8859-1", "latin-1"),
        ("中村茂", "Shift_JIS", "shift_jis"),
        ("許功蓋", "Big5", "big5"),  # each of these ends in the byte of a backslash
        ("Сергей", "KOI8-R", "koi8-r"),
        ("曹冬", "gb2312", "gbk"),
    ],
)
def test_sgf_is_decoded_by_the_charset_that_it_names(name, charset, codec):
    assert only(f"(;GM[4]CA[{charset}]PB[{name}];B[hh])".encode(codec)).tags == {"Black": name}


@pytest.mark.parametrize(("name", "codec"), [("Jürgen", "cp1252"), ("中村茂", "shift_jis")])
def test_a_name_in_no_stated_charset(name, codec):
    assert only(f"(;GM[4]PB[{name}];B[hh])".encode(codec)).tags == {"Black": name}


@pytest.mark.parametrize(
    ("header", "trailer", "tags"),
    [
        ("0:11, 0", "homo-1\npbrain-x.exe", {"White": "pbrain-x.exe"}),
        ("0:11, 1", "Ann\npbrain-x.exe", {"White": "Ann", "Black": "pbrain-x.exe"}),
        ("0:0, 0", "Standard\nRenju", {"Black": "Standard", "White": "Renju"}),
    ],
)
def test_psq_names_its_players_as_piskvork_does(header, trailer, tags):
    tree = only(f"Piskvorky 15x15, {header}\n8,8,120\n{trailer}\n-1\n")
    assert (tree.tags, tree.setup["rule"]) == (tags, "freestyle")
    assert b"\n8,8,120\r" in PSQ.write(tree).data


def test_psq_says_what_it_cannot_hold():
    lost = PSQ.write(only("(;GM[4]EV[Open];B[hh]C[good](;W[ii])(;W[jj]))")).lost
    assert str(describe_losses(lost)).endswith("the tags Event, comments and variations")


def test_a_rif_database():
    tree = only(seeds.RIF)
    assert (tree.moves(), tree.setup["rule"]) == (["h8", "i9", "j10"], "renju")
    assert RECORDS.title_of(tree.tags) == "Bo Wu – Ann Lee · 1/2-1/2 · Open · 2001"


def test_a_renlib_library():
    (first,) = only(seeds.RENLIB).root.children
    assert (first.move, first.comment, labels_of(first, 15)) == ("h8", "good", {"i9": "A"})
    assert first.children == [Node("i9"), Node("h9")]
    assert "cut short" in str(entries(seeds.RENLIB[:-2])[0].fault)


def test_a_large_library_is_read_on_demand_and_written_back_as_it_was(monkeypatch):
    codes = [16 * y + x + 1 for y in range(15) for x in range(15)]
    data = bytearray(seeds.RENLIB[:20] + b"\0\0")
    for first in codes:
        replies = [code for code in codes if code != first]
        data += bytes([first, 0x80 * (first != codes[-1])])
        data += b"".join(bytes([code, 0x40 | 0x80 * (code != replies[-1])]) for code in replies)
    tree = only(bytes(data))
    assert len(tree.root.children[-1].children) == 224 and RENLIB.write(tree).data == data
    monkeypatch.setattr(renlib, "MAX_BYTES", 1000)
    assert "larger than 1,000" in str(entries(bytes(data))[0].fault)


def test_real_records_and_libraries(corpus):
    folder = corpus / "gomoku/records"
    for row in expected_rows(folder):
        tree, fault, _ = entries((folder / row["file"]).read_bytes())[0]
        assert not fault and tree.setup["size"] == int(row["start"]), row["file"]
        assert " ".join(tree.moves()) == row["main_line"], row["file"]
        assert only(SGF.write(tree).data) == tree, row["file"]
