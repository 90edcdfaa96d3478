"""The `TwoPlayerSpec` of Xiangqi. The engine and the readers are imported when first needed."""

from collections.abc import Iterable, Mapping, Sequence

from gridhouse.core.engine import Assessment, EngineClient, MoveRequest
from gridhouse.core.game_spec import (
    ENGINE_LEVELS,
    OWN_POSITION,
    Category,
    Choice,
    Deal,
    DealOptions,
    PlayedGame,
    TwoPlayerSpec,
)
from gridhouse.core.match_info import clock_choice
from gridhouse.core.message import Message
from gridhouse.core.rules import Setup
from gridhouse.games.xiangqi.rules.fen import SIDES, START
from gridhouse.games.xiangqi.rules.handicaps import HANDICAPS, start_fen
from gridhouse.games.xiangqi.rules.position import XiangqiRules, end_reason, to_move


def _file_signature() -> str:
    """A file's start is searched as Latin-1, so Chinese moves are listed in each encoding too."""

    def any_of(characters: str, encoding: str) -> str:
        encoded = (one.encode(encoding, "ignore") for one in characters)
        return "|".join("".join(f"\\x{byte:02x}" for byte in one) for one in encoded if one)

    pieces, actions = "炮砲马馬车車兵卒相象仕士", "平进進退"
    chinese = [f"[{pieces}].?[{actions}]"] + [
        f"(?:{any_of(pieces, encoding)}).{{1,3}}(?:{any_of(actions, encoding)})"
        for encoding in ("utf-8", "gbk", "big5")
    ]
    numbered = r"\A\W{0,4}(?:(?:[0-9]{1,3}\.+\s*)?%s\s*){1,400}"
    return "|".join(
        (
            r'\[(?:Game|Event|Red|Black|FEN|Result) +"|\AXQ[\x01-\x20]|\APK\x03\x04',
            r"\ACCBridge|\[DhtmlXQ|<ChineseChessRecord|FORMAT\s+WXF",
            r"(?:[1-9kabnrcpeh]{1,9}/){9}[1-9kabnrcpeh]",
            numbered % "[a-i][0-9]-?[a-i][0-9](?![0-9a-z])",
            numbered % "[kaebhnrcp][1-9][=.+-][1-9]",
            *chinese,
        )
    )


def deal(options: DealOptions, _: int) -> Deal:
    fen = start_fen(options.variant)
    return Deal({"fen": fen} if fen == START else {"fen": fen, "handicap": options.variant})


def category(_level: str, setup: Setup) -> Category:
    pieces = setup["fen"].split()[:2]
    handicap = next(
        (key for key in HANDICAPS if start_fen(key).split()[:2] == pieces), OWN_POSITION
    )
    return () if handicap == SPEC.variants.default else (handicap,)


def read(chunks: Iterable[bytes]) -> PlayedGame:
    from gridhouse.games.xiangqi.records import RECORDS
    from gridhouse.records.collection import first_game

    return first_game(RECORDS, SPEC.rules, chunks)


def move_list(game: PlayedGame) -> str:
    fen = game.setup["fen"]
    return " ".join(game.moves if fen == START else (fen, "moves", *game.moves))


def choose(level: str, request: MoveRequest) -> str:
    from gridhouse.games.xiangqi.engine import player

    return player.choose(level, request)


def assess(request: MoveRequest) -> Assessment:
    from gridhouse.games.xiangqi.engine import player

    return player.assess(request)


def engine_client(command: Sequence[str], options: Mapping[str, str]) -> EngineClient:
    from gridhouse.games.xiangqi.engine.uci.client import Client

    return Client(command, options)


SPEC = TwoPlayerSpec(
    id="xiangqi",
    title=Message("Xiangqi"),
    tagline=Message("Chinese chess: cross the river and mate the other general."),
    levels=ENGINE_LEVELS,
    default_level="medium",
    variants=Choice(
        Message("Handicap"),
        {key: one.name for key, one in HANDICAPS.items()},
        Message("Red gives these away."),
    ),
    time_controls=clock_choice("3+2", "5+3", "10+5", "20+10", "60+30"),
    rules=XiangqiRules(),
    deal=deal,
    read=read,
    file_signature=_file_signature(),
    sides=SIDES,
    wins=(Message("Red won"), Message("Black won")),
    to_move=to_move,
    choose=choose,
    assess=assess,
    move_list=move_list,
    engine_client=engine_client,
    end_reason=end_reason,
    counts_in_pairs=True,
    category=category,
    daily_levels=("easy", "medium", "hard"),
)
