import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from gridhouse.core.duel import Assessment, Turn
from gridhouse.engines import uci_client
from gridhouse.engines.pipe import EngineError
from gridhouse.engines.uci_client import Client
from gridhouse.games.xiangqi.fen import START
from tests.support import is_running

OPENED = Turn({"fen": START}, ("h2e2",))
FAIRY = shutil.which("fairy-stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


def mock(manner, folder):
    script = Path(__file__).with_name("mock_uci.py")
    return closing(Client([sys.executable, str(script), manner, str(folder / "engine.log")]))


def heard(folder):
    return (folder / "engine.log").read_text().splitlines()


def test_the_best_line_is_cut_at_its_first_illegal_move(tmp_path):
    with mock("plain", tmp_path) as client:
        found = client.assess(OPENED, 1)
    assert found._replace(prospects=0) == Assessment("h9g7", 0, ("h9g7", "h0g2"), -35, None, 7)
    assert -0.2 < found.prospects < 0
    assert heard(tmp_path)[-2:] == [f"position fen {START} moves h2e2", "go movetime 1000"]
    assert not is_running(tmp_path / "engine.pid")


def test_ranks_from_one_are_translated_both_ways(tmp_path):
    with mock("from-one", tmp_path) as client:
        assert client.assess(OPENED, 1) == Assessment("h9g7", -1, ("h9g7", "h0g2"), None, -2, 3)
    assert "setoption name UCI_Variant value xiangqi" in heard(tmp_path)
    assert f"position fen {START} moves h3e3" in heard(tmp_path)


def test_only_the_moves_since_the_last_capture_are_sent_to_the_same_process(tmp_path):
    with mock("plain", tmp_path) as client:
        client.choose(OPENED, 1)
        client.choose(Turn({"fen": START}, ("b2b9", "a9b9", "h2e2")), 1)
    fen = "1rbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/7C1/9/RNBAKABNR w - - 0 2"
    assert f"position fen {fen} moves h2e2" in heard(tmp_path)
    assert heard(tmp_path).count("uci") == 1


def test_an_engine_that_quits_on_hearing_uci_is_greeted_in_ucci(tmp_path):
    with mock("ucci-strict", tmp_path) as client:
        assert client.assess(OPENED, 1).mate_in == 2
    assert {"setoption usemillisec true", "go time 1000 movestogo 1"} <= set(heard(tmp_path))


def test_an_engine_that_ignores_uci_and_its_clock_is_greeted_again_and_stopped(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(uci_client, "GREETING_SECONDS", 0.1)
    with mock("ucci-deaf", tmp_path) as client:
        assert client.assess(OPENED, 0.05) == Assessment("h9g7", 0, ("h9g7",))


@pytest.mark.parametrize(
    ("manner", "reason"),
    [
        ("crash", "it stopped unexpectedly"),
        ("hang", "it did not answer in time"),
        ("babble", "it did not answer in time"),
        ("mute", "it did not answer in time"),
        ("no-move", "it gave no move"),
        ("none", "it gave no move"),
        ("rubbish", r"it answered “\?\[2J”"),
        ("illegal", "illegal move: a piece is in the way"),
    ],
)
def test_a_failing_engine_is_named_for_its_fault_and_stopped(tmp_path, monkeypatch, manner, reason):
    if manner in ("hang", "babble"):
        monkeypatch.setattr(uci_client.Client, "grace_seconds", 0.2)
    if manner == "mute":
        monkeypatch.setattr(uci_client.Client, "start_seconds", 1)
    with mock(manner, tmp_path) as client:
        with pytest.raises(EngineError, match=reason):
            client.choose(OPENED, 0.05)
        assert not is_running(tmp_path / "engine.pid")


def test_a_missing_program(tmp_path):
    with pytest.raises(EngineError, match="does not start: there is no such file"):
        Client([str(tmp_path / "gone")]).choose(OPENED, 1)


@pytest.mark.skipif(not FAIRY, reason="fairy-stockfish is not installed")
@pytest.mark.parametrize("ucci", [False, True])
def test_fairy_stockfish_mates_on_the_last_rank(ucci):
    with closing(Client([FAIRY])) as client:
        client._ucci = ucci  # it speaks both, and UCI would be found first
        found = client.assess(Turn({"fen": "4k4/1R7/9/p8/9/9/8p/9/2R6/3K5 b"}, ("i3h3",)), 0.2)
    assert (found.move, found.line, found.mate_in) == ("c1c9", ("c1c9",), 1)
