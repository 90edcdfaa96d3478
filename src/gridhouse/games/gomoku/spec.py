"""The `TwoPlayerSpec` of Gomoku. The engine and the readers are imported when first needed."""

from collections.abc import Iterable, Mapping, Sequence

from gridhouse.core.engine import Assessment, EngineClient, MoveRequest
from gridhouse.core.game_spec import (
    ENGINE_LEVELS,
    BoardSizes,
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
from gridhouse.games.gomoku.opening_guide import SIDES, as_record, prompt
from gridhouse.games.gomoku.rules.board import DEFAULT_SIZE, SIZES, Rule
from gridhouse.games.gomoku.rules.position import (
    GomokuRules,
    Position,
    end_reason,
    player_to_move,
    read_setup,
)
from gridhouse.games.gomoku.variants import VARIANTS, Variant
from gridhouse.records.move_list import move_list_signature

_SIZES = BoardSizes(SIZES, SIZES, (DEFAULT_SIZE, DEFAULT_SIZE), square=True)
_FILE_SIGNATURE = r"Piskvorky\s+[0-9]+x|\(\s*;\s*[A-Z]{1,2}\s*\[|\A\xffRenLib|<database\b|"


def deal(options: DealOptions, _: int) -> Deal:
    return Deal(VARIANTS[options.variant].setup(_SIZES.or_default(options.size)[0]))


def category(_level: str, setup: Setup) -> Category:
    size, variant = read_setup(setup)[0], Variant.of(setup).key
    board = () if size == DEFAULT_SIZE else (f"{size}x{size}",)
    return board if variant == Rule.FREESTYLE else (*board, variant)


def describe(setup: Setup) -> Sequence[Message]:
    return Variant.of(setup).extras


def is_swapped(position: Position) -> bool:
    return position.opening.is_swapped


def read(chunks: Iterable[bytes]) -> PlayedGame:
    from gridhouse.games.gomoku.records import RECORDS
    from gridhouse.records.collection import first_game

    return first_game(RECORDS, SPEC.rules, chunks)


def move_list(game: PlayedGame) -> str:
    from gridhouse.games.gomoku.formats.plain import write_line
    from gridhouse.games.gomoku.records import RECORDS

    return write_line(RECORDS.tree_of(game))


def choose(level: str, request: MoveRequest) -> str:
    from gridhouse.games.gomoku.engine import player

    return player.choose(level, request)


def assess(request: MoveRequest) -> Assessment:
    from gridhouse.games.gomoku.engine import player

    return player.assess(request)


def engine_client(command: Sequence[str], options: Mapping[str, str]) -> EngineClient:
    from gridhouse.games.gomoku.engine.gomocup.client import Client

    return Client(command, options)


SPEC = TwoPlayerSpec(
    id="gomoku",
    title=Message("Gomoku"),
    tagline=Message("Line up five stones before your opponent does."),
    levels=ENGINE_LEVELS,
    default_level="medium",
    variants=Choice(
        Message("Rule"),
        {key: variant.name for key, variant in VARIANTS.items()},
    ),
    time_controls=clock_choice("1+1", "3+2", "5+3", "10+5", "30+10"),
    rules=GomokuRules(),
    deal=deal,
    read=read,
    file_signature=_FILE_SIGNATURE
    + move_list_signature("[a-t][0-9]{1,2}(?![0-9])", "|x|freestyle|standard|renju"),
    sides=SIDES,
    wins=(Message("Black won"), Message("White won")),
    to_move=player_to_move,
    choose=choose,
    assess=assess,
    sizes=_SIZES,
    move_list=move_list,
    engine_client=engine_client,
    end_reason=end_reason,
    category=category,
    describe=describe,
    is_swapped=is_swapped,
    prompt=prompt,
    as_record=as_record,
    daily_levels=("easy", "medium", "hard"),
)
