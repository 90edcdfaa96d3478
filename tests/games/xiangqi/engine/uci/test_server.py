import math
import re
import threading
from types import SimpleNamespace

import pytest

from gridhouse.games.xiangqi.engine.deepening import SearchResult
from gridhouse.games.xiangqi.engine.uci import server as uci_server
from gridhouse.games.xiangqi.engine.uci.options import read_option
from gridhouse.games.xiangqi.engine.uci.server import serve
from gridhouse.games.xiangqi.engine.uci.ucci_scores import from_ucci, to_ucci
from gridhouse.games.xiangqi.rules.board import legal_moves, move_name
from gridhouse.games.xiangqi.rules.fen import START, read_fen
from tests.support import gridhouse

MATE_IN_ONE = "position fen 4k4/R8/9/9/9/9/9/9/9/1R1K5 w - - 0 1"
FIRST_MOVES = [move_name(move) for move in legal_moves(read_fen(START).board, 0)]


def talk(*lines, level="master"):
    said = []
    serve(lines, said.append, level)
    return said


@pytest.mark.parametrize("ending", ["", "quit\n"])
def test_piped_input_gets_its_move(ending):
    done = gridhouse("xiangqi", "engine", stdin=f"uci\r\nposition startpos\ngo depth 2\n{ending}")
    lines = done.stdout.splitlines()
    assert done.returncode == 0 and "uciok" in lines
    assert re.fullmatch(r"info depth 2 score cp -?\d+ .* pv( [a-i]\d[a-i]\d)+", lines[-2])
    assert lines[-1].removeprefix("bestmove ") in FIRST_MOVES


def test_perft_ends_before_the_next_command():
    said = talk("position startpos", "go perft 2", "isready", "go perft 0")
    assert said[44:] == ["\nNodes searched: 1920", "readyok", "\nNodes searched: 1"]


def test_each_protocol_has_its_own_words():
    uci = talk("uci", MATE_IN_ONE, "go depth 2", f"{MATE_IN_ONE} moves b0b9", "go", "quit")
    assert " score mate 1 " in uci[-3] and uci[-1] == "bestmove (none)"
    ucci = talk("ucci", MATE_IN_ONE, "go depth 2", f"{MATE_IN_ONE} moves b0b9", "go", "quit")
    assert "ucciok" in ucci and " score 9999 " in ucci[-4] and ucci[-2:] == ["nobestmove", "bye"]


@pytest.mark.parametrize("level", ["novice", "master"])
def test_banned_moves_hold_until_the_next_position(level):
    ban = f"banmoves {' '.join(move for move in FIRST_MOVES if move != 'e0e1')}"
    said = talk(ban, "go depth 1", "position startpos", "go depth 1", level=level)
    first, second = (line for line in said if line.startswith("bestmove"))
    assert first == "bestmove e0e1" != second


def test_a_position_may_extend_the_last_or_go_back():
    def paths(*games):
        return talk(*(f"position startpos moves {moves}" for moves in games), "go perft 2")

    assert paths("h2e2", "h2e2 h9g7") == paths("h2e2 h9g7 h0g2", "h2e2 h9g7") == paths("h2e2 h9g7")
    assert paths("h2e2") != paths("h2e2 h9g7")


@pytest.mark.parametrize("go", ["go infinite", "go depth infinite", "go ponder"])
def test_an_endless_search_answers_isready_and_waits_for_stop(go):
    said, has_thought = [], threading.Event()

    def say(line):
        said.append(line)
        has_thought.set()

    def lines():
        yield from (MATE_IN_ONE, go)
        has_thought.wait()
        yield "isready"
        assert "readyok" in said and not any(line.startswith("bestmove") for line in said)
        yield "stop"
        assert said[-1].startswith("bestmove b0")

    serve(lines(), say, "master")


def last_score(*lines):
    return int(re.findall(r"score (?:cp )?(-?\d+)", "\n".join(talk(*lines)))[-1])


@pytest.mark.parametrize(("side", "sign"), [("w", 1), ("b", -1)])
def test_ucci_counts_a_horse_as_about_100(side, sign):
    horse_up = (
        f"position fen r1bakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR {side} - - 0 9"
    )
    assert 50 <= sign * last_score("ucci", horse_up, "go depth 4") <= 170
    assert 200 <= sign * last_score("uci", horse_up, "go depth 4") <= 680


@pytest.mark.parametrize(
    ("score", "meaning"),
    [(-25, ("cp", -100)), (9999, ("mate", 1)), (9995, ("mate", 3)), (-9996, ("mate", -2))],
)
def test_ucci_scores_convert_both_ways(score, meaning):
    unit, value = meaning
    assert from_ucci(score) == meaning
    assert to_ucci(value, value if unit == "mate" else None) == score


def test_other_engines_mates_are_known_and_a_win_by_repetition_is_none():
    assert [from_ucci(score) for score in (29997, -9896)] == [("mate", 2), ("repetition", -1)]


def test_only_in_ucci_does_an_idle_engine_answer_stop():
    assert talk("ucci", "stop")[-1] == "nobestmove" and talk("uci", "stop")[-1] == "uciok"


@pytest.mark.parametrize("limit", ["wtime 900000", "time 900000 increment 0", "depth 9"])
def test_ponderhit_lets_the_search_go_on(monkeypatch, limit):
    hit = threading.Event()
    stops = []

    def thoughts(level, engine, position, limits):
        assert limits.deadline == math.inf
        hit.wait()
        yield SearchResult(limits.search_moves[:1], 0, 0, 0)

    def lines():
        yield from (f"go ponder {limit}", "ponderhit", "isready")
        hit.set()

    engine = SimpleNamespace(stop=lambda: (stops.append(1), hit.set()))
    monkeypatch.setattr(uci_server, "search_at_level", thoughts)
    monkeypatch.setattr(uci_server, "engine_for", lambda *_: engine)
    said = []
    serve(lines(), said.append, "master")
    assert [line.split()[0] for line in said] == ["readyok", "bestmove"] and not stops


def test_ponderhit_starts_the_clock_and_the_ponder_move_is_named_on_request():
    said, has_depth, answered = [], threading.Event(), threading.Event()

    def say(line):
        said.append(line)
        if line.startswith(("info depth 3", "bestmove")):
            (has_depth if line.startswith("info") else answered).set()

    def lines():
        yield from ("setoption name Ponder value true", "go ponder movetime 1")
        assert has_depth.wait(60) and not answered.is_set()
        yield "ponderhit"
        assert answered.wait(60)

    serve(lines(), say, "master")
    assert re.fullmatch(r"bestmove \w{4} ponder \w{4}", said[-1])


def test_stop_ends_a_long_search_however_soon_it_comes():
    assert talk("go depth 60", "stop")[-1].removeprefix("bestmove ") in FIRST_MOVES


@pytest.mark.parametrize(
    ("lines", "least", "most"),
    [
        (["go movetime 500"], 0.45, 0.5),
        (["go wtime 60000 btime 10"], 1, 6),
        (["position startpos moves h2e2", "go wtime 60000 btime 1000 winc 9000"], 0.01, 0.1),
        (["go wtime 300 winc 5000"], 0.05, 0.25),
        (["go wtime -20"], -1, 0),
        (["go time 10000 movestogo 1"], 3, 9),
        (["go time 10000 increment 1000 opptime 5"], 1, 2),
        (["setoption usemillisec false", "go time 60"], 1, 6),
        (["go"], 1, 2),
    ],
)
def test_the_time_for_a_move(monkeypatch, lines, least, most):
    deadlines = []

    def thoughts(level, engine, position, limits):
        deadlines.append(limits.deadline)
        return [SearchResult(limits.search_moves[:1], 0, 0, 0)]

    monkeypatch.setattr(uci_server, "search_at_level", thoughts)
    monkeypatch.setattr(uci_server, "time", SimpleNamespace(monotonic=lambda: 0))
    talk(*lines)
    assert least <= deadlines[0] <= most


@pytest.mark.parametrize(
    "line",
    [
        "hello",
        "position",
        "position fen",
        "position fen 9/9 w",
        "position startpos h2e2",
        "position startpos moves h2e9",
        "position startpos moves 炮",
        "banmoves z",
        "go depth",
        "go depth x",
        "go nodes " + "9" * 5000,
        "go perft 99",
    ],
    ids=lambda line: line[:30].encode("ascii", "replace").decode(),
)
def test_a_bad_line_is_named_and_the_engine_goes_on(line):
    said = talk(line, "position startpos", "go nodes 100")
    assert said[0].startswith("info string error: ")
    assert said[-1].removeprefix("bestmove ") in FIRST_MOVES


def test_a_refused_position_leaves_none_to_move_in():
    assert talk("position startpos moves a0a5", "go depth 1")[-1] == "bestmove (none)"


def test_it_offers_threads_hash_and_several_lines():
    options = {one.name: one for one in map(read_option, talk("uci")) if one}
    assert [options[name].default for name in ("Threads", "Hash", "MultiPV")] == ["1", "16", "1"]
    settings = ("Threads value 2", "Hash value 3", "MultiPV value 3")
    said = talk(*(f"setoption name {one}" for one in settings), "go depth 2")
    ranked = re.findall(r"depth 2 multipv (\d) score cp (-?\d+) .*? pv (\w+)", "\n".join(said))
    ranks, scores, moves = zip(*ranked, strict=True)
    assert ranks == ("1", "2", "3") and len(set(moves)) == 3
    assert sorted(scores, key=int, reverse=True) == list(scores)
    assert said[-1] == f"bestmove {moves[0]}"


def test_an_option_that_is_no_number_is_refused_and_one_out_of_range_is_bounded():
    said = talk("setoption name Hash value much", "setoption threads -4", "go depth 1")
    assert said[0].startswith("info string error") and said[-1].startswith("bestmove")
