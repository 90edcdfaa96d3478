"""Adds, reads, changes and deletes the library's games."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from sqlite3 import Connection
from typing import Any, NamedTuple, Protocol

import msgspec
from msgspec.structs import replace

from gridhouse.core.errors import GridhouseError, LibraryError, UnreadableError, damaged
from gridhouse.core.game_spec import GameSpec, PlayedGame, PuzzleSpec, TwoPlayerSpec
from gridhouse.core.match_info import Player
from gridhouse.core.message import Message, one_line
from gridhouse.core.rules import MATCH_RESULTS, Outcome
from gridhouse.core.saved_game import SavedGame
from gridhouse.library import indexing
from gridhouse.library.indexing import IndexedGame, date_in, known, result_in
from gridhouse.library.old_records import old_files, old_records
from gridhouse.records.formats import RecordSpec
from gridhouse.records.game_tree import GameTree
from gridhouse.records.stored import decode_record, flatten, unflatten
from gridhouse.storage import files
from gridhouse.storage.database import Database
from gridhouse.storage.results import Result, Results, decode_result

MAX_LABEL_LENGTH = 60
COMPUTER = "Gridhouse ({})"
"""The stored name of the computer at a level. It is translated when it is shown."""

_FIND = "SELECT id, deleted FROM games WHERE first_digest = ?1 OR digest = ?1 ORDER BY deleted"
_SELECT = (
    "SELECT games.id, games.game, tags, labels, opening, plies, revision, deleted, saved, "
    "results.result FROM games JOIN contents USING (id) "
    "LEFT JOIN results ON results.game = games.game AND results.id = played_id"
)


class Catalog(Protocol):
    """The list of games, which lies in a higher layer."""

    @property
    def GAME_IDS(self) -> tuple[str, ...]: ...
    def game(self, game_id: str) -> GameSpec[Any]: ...
    def records_of(self, game_id: str) -> RecordSpec | None: ...


class Listing(NamedTuple):
    """A game of the library, without its record."""

    id: int
    game: str
    tags: dict[str, str]
    labels: tuple[str, ...]
    opening: str
    plies: int
    revision: int
    """Changes with every edit."""
    is_deleted: bool
    saved: SavedGame | None
    """As it was played, if it was played in Gridhouse."""
    counted: Result | None

    @property
    def date(self) -> str:
        return date_in(self.tags)

    @property
    def result(self) -> str:
        return result_in(self.tags)

    @property
    def title(self) -> str:
        return known(self.tags, "Title") or known(self.tags, "Event")

    @property
    def has_moves(self) -> bool:
        """False for a result of release 0.1.0, which kept none."""
        return self.saved is None or bool(self.saved.record.setup)


class Added(NamedTuple):
    id: int
    is_new: bool


class Library:
    """The games in the player's folder. Any method may raise a `LibraryError`."""

    def __init__(self, database: Database, catalog: Catalog) -> None:
        self.database = database
        self.catalog = catalog

    def refresh(self) -> None:
        """Take in the files of release 0.1.0, and index the games played since the last call."""
        Results(self.database).take_in_old_file()
        for game in self.catalog.GAME_IDS:
            for path in old_files(self.database.folder, game):
                if spec := self.catalog.records_of(game):
                    self.database.take_in(path, partial(self._copy_old_records, spec))
        games = ", ".join(map(repr, self.catalog.GAME_IDS))  # a later release may have more
        waiting = f"SELECT id FROM games WHERE digest IS NULL AND game IN ({games})"

        def index(db: Connection) -> None:
            for (game_id,) in db.execute(waiting).fetchall():
                self.index_played(db, game_id)

        if self.database.read(lambda db: db.execute(waiting).fetchone()):
            self.database.write(index)

    # Reading

    def listings(self, ids: Sequence[int]) -> list[Listing]:
        """Those of the games that exist, in the same order."""
        return self.database.read(lambda db: _listings(db, ids))

    def listing(self, game_id: int) -> Listing:
        return self.database.read(lambda db: _listing(db, game_id))

    def played(self, saved: SavedGame) -> int | None:
        """The id of the latest game, among the last few that were played, with this one's moves.

        It goes by the moves, since a network game is stored under another id than its session's.
        """
        self.refresh()
        query = (
            "SELECT id FROM games WHERE played_id NOT NULL AND NOT deleted ORDER BY id DESC LIMIT 9"
        )
        ids = self.database.read(lambda db: [one for (one,) in db.execute(query)])
        same = (
            one.id for one in self.listings(ids) if one.saved and one.saved.record == saved.record
        )
        return next(same, None)

    def find(self, digest: bytes) -> int | None:
        """The id of the game that had this digest when it came in, or has it now."""
        row = self.database.read(lambda db: db.execute(_FIND, (digest,)).fetchone())
        return row[0] if row and not row[1] else None

    def load(self, game_id: int) -> tuple[Listing, GameTree | None]:
        """A game, and its record if it has one. Raises `UnreadableError` if that is damaged."""
        return self.database.read(lambda db: self._load(db, game_id))

    # Changing

    def add(self, games: Sequence[IndexedGame], label: str = "") -> list[Added]:
        """Add those that are not there yet, and give them all the label."""
        return self.database.write(lambda db: [self.add_in(db, game, label) for game in games])

    def add_in(self, db: Connection, game: IndexedGame, label: str = "") -> Added:
        game_id, is_deleted = db.execute(_FIND, (game.digest,)).fetchone() or (None, False)
        if game_id is None:
            return Added(_insert(db, game, [label], is_recent=not label), is_new=True)
        if is_deleted:
            self._set_deleted(db, game_id, deleted=False)
        if label:
            _add_label(db, game_id, label)
        return Added(game_id, is_new=bool(is_deleted))

    def save(
        self, spec: RecordSpec, tree: GameTree, opened: Listing | None, original: bytes = b""
    ) -> Listing:
        """Store a record in place of the one that was opened.

        It becomes a new game if that one has changed or gone meanwhile, so that both are kept.
        `original` is the digest of the record before it was edited, by which `find` then knows it.
        """
        game = indexing.index_tree(spec, tree)

        def write(db: Connection) -> Listing:
            stored = _listings(db, [opened.id] if opened else [])
            if not (opened and stored and stored[0].revision == opened.revision):
                labels = opened.labels if opened else ()
                return _listing(db, _insert(db, game, labels, original=original))
            indexing.remove_positions(db, opened.id, self._keys(db, opened.id))
            db.execute("UPDATE games SET deleted = 0 WHERE id = ?", (opened.id,))
            indexing.write_game(db, opened.id, game)
            return _listing(db, opened.id)

        return self.database.write(write)

    def set_tags(self, game_id: int, changes: dict[str, str]) -> None:
        """Change some tags. An empty value removes its tag."""

        def write(db: Connection) -> None:
            listing, tree = self._load(db, game_id)
            tags = {name: value for name, value in (listing.tags | changes).items() if value}
            if tree and (spec := self.catalog.records_of(listing.game)):
                game = indexing.index_tree(spec, replace(tree, tags=tags))
            else:
                game = indexing.index_plain(listing.game, tags, listing.plies)
            indexing.remove_positions(db, game_id, game.moves)
            indexing.write_game(db, game_id, game, is_listed=not listing.is_deleted)

        self.database.write(write)

    def set_labels(self, game_id: int, labels: Iterable[str]) -> None:
        self.database.write(lambda db: _set_labels(db, game_id, labels))

    def add_label(self, ids: Sequence[int], label: str) -> None:
        def write(db: Connection) -> None:
            for game_id in ids:
                _add_label(db, game_id, label)

        self.database.write(write)

    def set_deleted(self, ids: Sequence[int], *, deleted: bool) -> None:
        """Move games to the deleted ones, or back. Their results stay in the statistics."""

        def write(db: Connection) -> None:
            for game_id in ids:
                self._set_deleted(db, game_id, deleted)

        self.database.write(write)

    def purge(self) -> None:
        """Remove the deleted games for good."""

        def write(db: Connection) -> None:
            db.execute("DELETE FROM contents WHERE id IN (SELECT id FROM games WHERE deleted)")
            db.execute("DELETE FROM games WHERE deleted")

        self.database.write(write)

    def index_played(self, db: Connection, game_id: int, label: str = "") -> None:
        """Give a played game its names, its record and its search columns."""
        listing = _listing(db, game_id)
        saved, spec, tags = listing.saved, self.catalog.records_of(listing.game), listing.tags
        players = saved.match.players if saved and saved.match else ()
        described = self.catalog.game(listing.game)
        is_puzzle = isinstance(described, PuzzleSpec)
        moves = saved.record.moves[: saved.record.cursor] if saved else ()
        first, second, *_ = *map(_stored_name, players), "", ""
        played = PlayedGame(
            saved.record.setup if saved else {},
            moves=moves,
            names=(first, second),
            outcome=MATCH_RESULTS.get(tags.get("Result", "")),
        )
        if isinstance(described, TwoPlayerSpec):
            with suppress(GridhouseError):  # a server may have sent anything
                played = described.as_record(played)
        names = zip(indexing.player_tags(spec), played.names, strict=False)
        tags |= {tag: name for tag, name in names if name}
        tags |= {"Result": played.outcome.value} if played.outcome else {}
        if is_puzzle and listing.counted and "Result" not in tags:
            tags["Result"] = Outcome.SOLVED.value if listing.counted.won else indexing.LOST
        game = indexing.index_plain(listing.game, tags, len(played.moves))
        if spec and saved and listing.has_moves:
            with suppress(GridhouseError, KeyError):  # a server may have sent anything
                flat = flatten(spec.tree_of(played))
                game = indexing.index_tree(spec, unflatten(spec.rules, replace(flat, tags=tags)))
        indexing.write_game(db, game_id, game)
        _set_labels(db, game_id, [label])

    def _load(self, db: Connection, game_id: int) -> tuple[Listing, GameTree | None]:
        listing = _listing(db, game_id)
        (data,) = db.execute("SELECT tree FROM contents WHERE id = ?", (game_id,)).fetchone()
        if not (data and (spec := self.catalog.records_of(listing.game))):
            return listing, None
        return listing, unflatten(spec.rules, replace(decode_record(data), tags=listing.tags))

    def _indexed(self, db: Connection, game_id: int) -> IndexedGame | None:
        with suppress(UnreadableError):
            listing, tree = self._load(db, game_id)
            if tree and (spec := self.catalog.records_of(listing.game)):
                return indexing.index_tree(spec, tree)
        return None

    def _keys(self, db: Connection, game_id: int) -> Iterable[int] | None:
        game = self._indexed(db, game_id)
        return game.moves if game else None

    def _set_deleted(self, db: Connection, game_id: int, deleted: bool) -> None:
        _listing(db, game_id)
        db.execute("UPDATE games SET deleted = ? WHERE id = ?", (deleted, game_id))
        if deleted:
            indexing.remove_positions(db, game_id, self._keys(db, game_id))
        elif game := self._indexed(db, game_id):
            indexing.add_positions(db, game_id, game)

    def _copy_old_records(self, spec: RecordSpec, db: Connection) -> None:
        """Each record is read back from the library and compared, before any is committed."""
        for tree in old_records(self.database, spec):
            game = indexing.index_tree(spec, tree)
            same = "SELECT id FROM games WHERE first_digest = ?"
            if db.execute(same, (game.digest,)).fetchone():
                continue
            if self._load(db, _insert(db, game, ()))[1] != tree:
                raise LibraryError(damaged(spec.title_of(tree.tags)))


def _stored_name(player: Player) -> str:
    return player.engine or (COMPUTER.format(player.level) if player.level else player.name)


def _insert(
    db: Connection,
    game: IndexedGame,
    labels: Iterable[str],
    *,
    original: bytes = b"",
    is_recent: bool = True,
) -> int:
    """Without a date, a recent game is listed as of today, and any other last."""
    columns = "game, tags, labels, default_day, first_digest"
    insert = f"INSERT INTO games ({columns}) VALUES (?, '{{}}', ?, ?, ?)"
    row = (game.game, _label_text(labels), str(date.today()) * is_recent, original or game.digest)
    game_id = db.execute(insert, row).lastrowid or 0
    indexing.write_game(db, game_id, game)
    return game_id


def clean_label(label: str) -> str:
    """A label as it is stored. Commas separate labels where they are typed."""
    return one_line(label.replace(",", " ").replace("，", " "), MAX_LABEL_LENGTH)


def _label_text(labels: Iterable[str]) -> str:
    """Each label between line feeds, so that a search can match a whole one."""
    cleaned = sorted(set(map(clean_label, labels)) - {""})
    return "\n".join(["", *cleaned, ""]) if cleaned else ""


def _set_labels(db: Connection, game_id: int, labels: Iterable[str]) -> None:
    db.execute("UPDATE games SET labels = ? WHERE id = ?", (_label_text(labels), game_id))


def _add_label(db: Connection, game_id: int, label: str) -> None:
    for (labels,) in db.execute("SELECT labels FROM games WHERE id = ?", (game_id,)).fetchall():
        _set_labels(db, game_id, [*labels.split("\n"), label])


def _listing(db: Connection, game_id: int) -> Listing:
    if found := _listings(db, [game_id]):
        return found[0]
    raise UnreadableError(Message("the library has no game {number}", number=game_id))


def _listings(db: Connection, ids: Sequence[int]) -> list[Listing]:
    found = []
    for game_id in ids:
        row = db.execute(f"{_SELECT} WHERE games.id = ?", (game_id,)).fetchone()
        if row is None:
            continue
        _, game, tag_text, labels, opening, plies, revision, deleted, data, counted = row
        tags, saved = {}, None
        with suppress(msgspec.DecodeError, GridhouseError):  # a damaged row is listed bare
            tags = msgspec.json.decode(tag_text, type=dict[str, str])
            saved = files.decode(data, SavedGame) if data else None
        found.append(
            Listing(
                *(game_id, game, tags, tuple(filter(None, labels.split("\n"))), opening or ""),
                *(plies or 0, revision, bool(deleted), saved),
                decode_result(counted) if counted else None,
            )
        )
    return found
