"""The description of a game that the rest of the program works from.

A puzzle has a `PuzzleSpec`, and a game for two has a `TwoPlayerSpec`. Their functions run in worker
processes, so they must be picklable.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

import msgspec

from gridhouse.core.engine import Assessment, EngineClient, MoveRequest
from gridhouse.core.message import Message
from gridhouse.core.rules import Outcome, Rules, Setup, State

Size = tuple[int, int]
"""Rows and columns."""

Category = tuple[str, ...]
"""How a game differs from the standard one of its level. Statistics keep categories apart.

Each item is a variant's key, a size such as "10x14", `OWN_POSITION` or `DAILY_POSITION`.
"""

OWN_POSITION, DAILY_POSITION = "position", "daily"
CUSTOM_LEVEL = "custom"
"""The level of a puzzle whose size the player chooses."""

WINS = (Message("The first player won"), Message("The second player won"))
ENGINE_LEVELS = {
    "novice": Message("Novice"),
    "easy": Message("Easy"),
    "medium": Message("Medium"),
    "hard": Message("Hard"),
    "expert": Message("Expert"),
    "elite": Message("Elite"),
    "master": Message("Master"),
}


class DealOptions(NamedTuple):
    """The options that decide what is dealt."""

    level: str
    variant: str
    size: Size | None = None
    """None for the game's default."""
    target: str = ""
    """A narrower wish within the level, in the game's own terms. Such deals are not cached."""


class Deal(msgspec.Struct, frozen=True, omit_defaults=True):
    """The starting position of a new game."""

    setup: Setup
    solution: tuple[str, ...] = ()
    """Winning moves, kept if they would be hard to find again. They never enter the record."""
    rating: float | None = None
    """How hard it is, on the game's own scale."""


class PlayedGame(Deal, frozen=True):
    """A game as other programs' files hold it: a deal and the moves played so far."""

    moves: tuple[str, ...] = ()
    names: tuple[str, str] = ("", "")
    outcome: Outcome | None = None
    comment: str = ""


class Prompt(NamedTuple):
    """What the player to move is told to do, where that is not an ordinary move."""

    text: Message
    choices: Mapping[str, Message]
    """The moves that are made with a button, and their names."""


class Thumbnail(msgspec.Struct, frozen=True):
    """A racer's board as the rivals see it, which shows how far it is and gives nothing away."""

    columns: int
    cells: str
    """Row by row: `#` is still to do, `o` is done, and `.` was never to do."""


class Choice(NamedTuple):
    """One option of a new game, and the values that it can take."""

    title: Message
    names: Mapping[str, Message]
    """The name of each value, by its stored key. The default comes first."""
    detail: Message | None = None

    @property
    def default(self) -> str:
        return next(iter(self.names))

    def or_default(self, value: str | None) -> str:
        return value if value is not None and value in self.names else self.default


class BoardSizes(NamedTuple):
    """The sizes of board that a player may choose."""

    rows: range
    columns: range
    default: Size
    square: bool = False

    def allows(self, size: Size) -> bool:
        rows, columns = size
        return (
            rows in self.rows and columns in self.columns and (rows == columns or not self.square)
        )

    def or_default(self, size: Size | None) -> Size:
        return size if size and self.allows(size) else self.default


def _standard_category(_level: str, _setup: Setup) -> Category:
    return ()


def _no_description(_setup: Setup) -> tuple[()]:
    return ()


def _no_cache(_variant: str) -> int:
    return 0


def _never(_state: object) -> bool:
    return False


def _no_prompt(_state: object) -> None:
    return None


def _unchanged(game: PlayedGame) -> PlayedGame:
    return game


class _CommonSpec(msgspec.Struct, Generic[State], frozen=True, kw_only=True, eq=False):
    id: str
    title: Message
    tagline: Message
    levels: Mapping[str, Message]
    """The name of each level, easiest first. In a game for two they are the computer's."""
    default_level: str
    """The level of a daily game or a seed, unless another is named."""
    variants: Choice
    time_controls: Choice
    rules: Rules[State]
    deal: Callable[[DealOptions, int], Deal]
    """Makes a new game from options and a seed."""
    read: Callable[[Iterable[bytes]], PlayedGame]
    """Reads the first game of a file in one of this game's formats."""
    sizes: BoardSizes | None = None
    """None if the size is fixed. In a puzzle, only `CUSTOM_LEVEL` has a choice."""
    file_signature: str | None = None
    """A regular expression that matches near the start of this game's files."""
    category: Callable[[str, Setup], Category] = _standard_category
    """The category of a level and a setup."""
    describe: Callable[[Setup], Sequence[Message | str]] = _no_description
    """What is said of a setup beside its level, such as its title."""
    levels_of: Callable[[str], Sequence[str]] | None = None
    """The levels that a variant has, if some lack the harder ones."""
    daily_levels: Sequence[str] = ()
    """The levels at which there is a daily game."""

    def level_within(self, level: str, variant: str) -> str:
        """The level, or the hardest that the variant has if it lacks this one."""
        levels = self.levels_of(variant) if self.levels_of else (level,)
        return level if level in levels else levels[-1]


class PuzzleSpec(_CommonSpec[State], frozen=True, kw_only=True):
    """A game for one player. Over the network it is a race."""

    time_limit: Callable[[str, Setup], float | None]
    """The seconds allowed for a setup under a time control, or None for no limit."""
    cache_size: Callable[[str], int] = _no_cache
    """How many deals of each level are generated ahead of time, for a variant."""
    fits_level: Callable[[Setup, str], bool] | None = None
    """Whether a cached deal still meets its level. An earlier release may have dealt it."""
    thumbnail: Callable[[State], Thumbnail]
    head_start: Callable[[Deal], Setup]
    """The deal with a part of it done, for the weaker player of a race."""
    small_board: Callable[[DealOptions], DealOptions]
    """The options of a small, easy game, for a child in a race."""
    race_refusal: Callable[[State, str], Message | None] | None = None
    """Why a racer may not make a move that the rules allow."""


class TwoPlayerSpec(_CommonSpec[State], frozen=True, kw_only=True):
    """A game for two players who take turns. Side 0 moves first, unless the setup says not.

    An opening rule may let the players swap colours. Each then keeps their number in `to_move`, in
    the rules' outcome and in all that is stored by side, and `colour_of` says what they hold.
    """

    sides: tuple[Message, Message]
    to_move: Callable[[State], int]
    choose: Callable[[str, MoveRequest], str]
    """The computer's move at a level."""
    assess: Callable[[MoveRequest], Assessment]
    move_list: Callable[[PlayedGame], str]
    """Writes a game as text for the clipboard, which `read` reads back."""
    engine_client: Callable[[Sequence[str], Mapping[str, str]], EngineClient] | None = None
    """Makes a client for an outside engine, from its command and its options."""
    end_reason: Callable[[State], Message | None] | None = None
    """Why the rules ended the game, where the board does not show it at a glance."""
    wins: tuple[Message, Message] = WINS
    """Each side's win, as a list of games shows it."""
    counts_in_pairs: bool = False
    """Whether a move and its reply share one move number."""
    daily_start: Callable[[str, int], PlayedGame] | None = None
    """The position of a daily game, from a level and a seed. The side to move can force a win.

    Without it, the daily game is one of the game's puzzles.
    """
    is_swapped: Callable[[State], bool] = _never
    prompt: Callable[[State], Prompt | None] = _no_prompt
    as_record: Callable[[PlayedGame], PlayedGame] = _unchanged
    """A match as records hold it, which know nothing of opening rules."""

    def colour_of(self, state: State, side: int) -> int:
        return side ^ self.is_swapped(state)

    def side_name(self, state: State, side: int) -> Message:
        return self.sides[self.colour_of(state, side)]

    def result_of(self, state: State, outcome: Outcome) -> Outcome:
        """An outcome as it is written, by colour."""
        winner = outcome.winner
        return outcome if winner is None else Outcome.win_for(self.colour_of(state, winner))


GameSpec = PuzzleSpec[State] | TwoPlayerSpec[State]


def signature_fit(game: GameSpec[Any], head: str) -> float:
    """How much of the text a game's signature matches. Without one, any text fits a little."""
    if game.file_signature is None:
        return 0.5
    match = re.search(game.file_signature, head, re.IGNORECASE)
    return len(match[0]) if match else 0
