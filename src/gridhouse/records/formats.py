"""What a game provides to read and write records, and what each format can hold."""

from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import msgspec

from gridhouse.core.game_spec import PlayedGame
from gridhouse.core.message import Message, printable
from gridhouse.core.rules import Setup
from gridhouse.records.builder import Entry, RecordRules
from gridhouse.records.game_tree import GameTree
from gridhouse.records.openings import OpeningSpec


class ScannedGame(Protocol):
    """A game of a file whose moves have not been read yet. It can be pickled."""

    @property
    def tags(self) -> dict[str, str]: ...

    def read(self) -> Entry:
        """Read and check the moves. Raises `UnreadableError` if there is no start."""


class UnreadableGame(msgspec.Struct):
    """The place of a game in a collection that cannot be read at all."""

    reason: Message
    tags: dict[str, str] = {}

    def read(self) -> Entry:
        return Entry(None, self.reason)


class WriteResult(NamedTuple):
    """A game in some format, and what of it the format cannot hold."""

    data: bytes
    lost: Sequence[Message] = ()


class RecordFormat(NamedTuple):
    """A format that records can be saved in."""

    name: Message
    suffix: str
    write: Callable[[GameTree], WriteResult]
    """Raises `UnreadableError` for a game that the format cannot hold at all."""


class RecordSpec(NamedTuple):
    """A game's records: their rules, their reader and their writers."""

    game_id: str
    rules: RecordRules[Any]
    setup: Setup
    """The usual start."""
    players: tuple[str, str]
    """The tags that name the first and the second player."""
    scan: Callable[[bytes], Iterator[ScannedGame]]
    """Finds the games of one file, in any format, without playing their moves."""
    suffixes: tuple[str, ...]
    """Of the files in a zip that are read."""
    no_game: Message
    """The refusal of a file that holds no game."""
    formats: Sequence[RecordFormat]
    """For Save as, the default first."""
    to_match: Callable[[GameTree], tuple[Setup, list[str]]]
    """The start and the main line, for the rules of a match. Raises if they cannot play it."""
    openings: OpeningSpec

    def tree_of(self, game: PlayedGame) -> GameTree:
        tags = {tag: name for tag, name in zip(self.players, game.names, strict=True) if name}
        if game.outcome:
            tags["Result"] = game.outcome.value
        tree = GameTree({key: game.setup[key] for key in self.setup}, tags)
        tree.root.comment = game.comment
        tree.root.add_line(game.moves)
        return tree

    def title_of(self, tags: dict[str, str]) -> str:
        """The players, result, event and date, as far as they are known."""

        def known(name: str) -> str:
            value = tags.get(name, "")
            return " ".join(value[:200].split())[:60] if value.strip("?.* ") else ""

        players = " – ".join(filter(None, map(known, self.players)))
        parts = (players, known("Result"), known("Title") or known("Event"), known("Date"))
        return " · ".join(filter(None, parts))


def losses(
    tree: GameTree,
    *,
    tags: Container[str] | None = None,
    comments: bool = True,
    marks: bool = True,
    variations: bool = True,
    properties: Container[str] | None = None,
) -> list[Message]:
    """What of a game is lost in a format that holds only these. None stands for all."""
    lost = []
    stated = [name for name, value in tree.tags.items() if value.strip("?.*- ")]
    if names := [name for name in stated if tags is not None and name not in tags]:
        lost.append(Message("the tags {names}", names=printable(", ".join(names), 200)))
    has_comment, has_mark, has_variation, has_property = bool(tree.closing), False, False, False
    for node, _, has_sibling in tree.root.walk():
        has_comment |= bool(node.comment)
        has_mark |= bool(node.marks)
        has_variation |= has_sibling
        if node.properties and properties is not None:
            has_property |= any(name not in properties for name, _ in node.properties)
    kinds = (
        (has_comment and not comments, Message("comments")),
        (has_mark and not marks, Message("move marks")),
        (has_variation and not variations, Message("variations")),
        (has_property, Message("drawings, reviews, labels or times")),
    )
    return lost + [kind for is_lost, kind in kinds if is_lost]


def describe_losses(lost: Sequence[Message]) -> Message:
    return Message("the format cannot hold {what}", what=tuple(lost))
