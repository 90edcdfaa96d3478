"""The table of parsers: for each, a check that any bytes must pass, and sound inputs to spoil."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gridhouse.catalog import GAME_IDS
from tests.fuzz.parsers import commands, moves, network, records, seeds, stored


class Target(NamedTuple):
    check: Callable[[bytes], object]
    seeds: list[bytes]
    quick: int = 120
    """How many mutations the usual tests try."""


def _answers(arguments, form):
    return partial(commands.answers, arguments, form)


_FILES = seeds.SUDOKU[:2] + seeds.LIANLIANKAN + seeds.TICTACTOE + seeds.GOMOKU + seeds.XIANGQI
_TERMINAL_OPTIONS = {"sudoku": "--level easy", "lianliankan": "--size 3x4"}

TARGETS = {
    "text": Target(records.lines, seeds.TEXTS),
    "file-marks": Target(records.file_marks, _FILES + seeds.SAVES),
    "sudoku-files": Target(records.sudoku, seeds.SUDOKU, 200),
    "lianliankan-files": Target(records.lianliankan, seeds.LIANLIANKAN),
    "tictactoe-files": Target(partial(records.first_deal, "tictactoe"), seeds.TICTACTOE),
    "gomoku-files": Target(partial(records.record_file, "gomoku"), seeds.GOMOKU, 200),
    "xiangqi-files": Target(partial(records.record_file, "xiangqi"), seeds.XIANGQI, 200),
    "xiangqi-positions": Target(moves.xiangqi_position, seeds.POSITIONS),
    **{f"{one}-rules": Target(partial(moves.rules, one), seeds.played(one)) for one in GAME_IDS},
    **{
        f"{one}-terminal": Target(
            partial(commands.terminal, one, _TERMINAL_OPTIONS.get(one, "--opponent human")),
            seeds.typed(one),
            15,
        )
        for one in GAME_IDS
    },
    "tictactoe-best": Target(_answers("tictactoe best", "[a-c][1-3]|invalid"), seeds.BOARDS, 50),
    "gomoku-forbidden": Target(
        _answers("gomoku forbidden", "([a-o][0-9]+ ?)+|-|invalid"), seeds.RENJU, 30
    ),
    "xiangqi-judge": Target(
        _answers("xiangqi judge", r"1-0|0-1|1/2-1/2|\*|invalid"), seeds.JUDGED, 50
    ),
    "gomocup-server": Target(
        _answers(
            "gomoku engine --level hard", "OK|SWAP|( ?[0-9]+,[0-9]+)+|(ERROR |UNKNOWN |name=).+"
        ),
        seeds.GOMOCUP,
        25,
    ),
    "uci-server": Target(commands.uci_server, seeds.UCI, 30),
    "gomocup-client": Target(commands.gomocup_replies, seeds.GOMOCUP_REPLIES),
    "uci-client": Target(commands.uci_replies, seeds.UCI_REPLIES),
    "invitations": Target(network.invitation, seeds.INVITATIONS, 200),
    "announcements": Target(network.announcement, seeds.ANNOUNCEMENTS),
    "requests": Target(network.requests, seeds.REQUESTS, 60),
    "replies": Target(network.replies, seeds.REPLIES),
    "journal": Target(network.journal, seeds.JOURNALS, 60),
    "saves": Target(stored.save, seeds.SAVES, 100),
    "settings": Target(stored.settings, seeds.SETTINGS, 40),
    "results": Target(stored.results, seeds.RESULTS, 60),
    "stock": Target(stored.puzzle_cache, seeds.STOCKS, 40),
    "drafts": Target(stored.drafts, seeds.DRAFTS, 100),
    "tickets": Target(stored.ticket, seeds.TICKETS, 100),
}
