"""Imports files, zips and folders into the library, whichever games they are for."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from gridhouse.core.decoding import chunks_of, read_bytes
from gridhouse.core.errors import GridhouseError, LibraryError, UnreadableError, reason_of
from gridhouse.core.game_spec import signature_fit
from gridhouse.core.message import Message, printable
from gridhouse.core.saved_game import SavedGame
from gridhouse.library.games import Library, clean_label
from gridhouse.library.indexing import IndexedGame, index_tree
from gridhouse.play.match import open_session
from gridhouse.records.archive import has_suffix, zip_members
from gridhouse.records.builder import Entry
from gridhouse.records.collection import MAX_FILE_BYTES, in_game, is_zip, read_game, scan_games
from gridhouse.records.cursor import MAX_EDITED, TOO_LARGE
from gridhouse.records.formats import RecordSpec, ScannedGame
from gridhouse.records.game_tree import GameTree
from gridhouse.storage import save_as
from gridhouse.storage.results import insert_played

_BATCH_GAMES, _BATCH_SECONDS = 1000, 0.5  # the write lock is held only while a batch is written
_HEAD_BYTES = 4000
_TRIED_GAMES = 3  # of a file, to tell which game it is for
_NO_GAME = Message("it holds no Gomoku or Xiangqi record, and no saved game")


class Source(NamedTuple):
    """A file to import, or pasted text."""

    name: str
    read: Callable[[], bytes]
    label: str = ""
    """Its games get this label, if they are several."""
    is_named: bool = True
    """False for a file that was only found in a folder or a zip."""


class Fault(NamedTuple):
    """A file or a game that was left out."""

    reason: Message
    game: str = ""
    tree: GameTree | None = None
    """The part of the game that could be read."""


class ImportProgress(msgspec.Struct):
    """What an import has done so far. All that it counts is on the disk."""

    added: int = 0
    duplicates: int = 0
    faults: list[Fault] = []
    """Those since the last report."""
    fraction: float = 0.0
    label: str = ""
    """Of the last game."""


def path_source(path: Path) -> Source:
    label = path.name if os.path.isdir(path) else path.name.partition(".")[0]  # noqa: PTH112
    return Source(str(path), partial(_read_file, path), clean_label(label))


def text_source(text: str) -> Source:
    # The byte order mark overrules any charset that the text names.
    return Source("", partial(str.encode, text, "utf-8-sig", "replace"))


def read_single(spec: RecordSpec, source: Source) -> Entry | Source:
    """The game of a source that holds just one, or else a source from which to import them all."""
    data = source.read()
    first, *others = islice(scan_games(spec, [data]), 2)
    if not others:
        return read_game(first)
    is_file = os.path.isfile(source.name)  # noqa: PTH113 (a pipe can be read only once)
    return source if is_file else source._replace(read=partial(bytes, data))


class Importer:
    """One import. It writes in batches, so that stopping it at any moment keeps what is done."""

    def __init__(self, library: Library) -> None:
        catalog = library.catalog
        self._library = library
        self._specs = list(filter(None, map(catalog.records_of, catalog.GAME_IDS)))
        self._suffixes = {save_as.SUFFIX, *(one for spec in self._specs for one in spec.suffixes)}
        self._progress = ImportProgress()
        self._batch: list[tuple[IndexedGame | SavedGame, str]] = []

    def run(self, sources: Sequence[Source]) -> Iterator[ImportProgress]:
        """Import, with a report after each batch. Raises `LibraryError` if writing fails."""
        self._library.refresh()
        due = time.monotonic() + _BATCH_SECONDS
        found = [file for source in sources for file in self._files_of(source)]
        for done, source in enumerate(found):
            for part in self._read(source):
                self._progress.fraction = (done + part) / len(found)
                if len(self._batch) >= _BATCH_GAMES or time.monotonic() > due:
                    yield self._write()
                    due = time.monotonic() + _BATCH_SECONDS
        self._progress.fraction = 1.0
        yield self._write()

    def _files_of(self, source: Source) -> Iterator[Source]:
        if not os.path.isdir(source.name):  # noqa: PTH112 (it never raises)
            yield source
            return
        is_empty, wanted = True, {*self._suffixes, ".zip"}

        def unlisted(error: OSError) -> None:
            self._refuse(str(error.filename), reason_of(error))

        for folder, inner, names in os.walk(source.name, onerror=unlisted):
            inner.sort()
            for path in (Path(folder, name) for name in sorted(names) if has_suffix(name, wanted)):
                if os.path.isfile(path):  # noqa: PTH113 (a pipe would block)
                    is_empty = False
                    yield Source(str(path), partial(_read_file, path), source.label, is_named=False)
        if is_empty:
            self._refuse(source.name, _NO_GAME)

    def _read(self, source: Source, *, in_zip: bool = False) -> Iterator[float]:
        """Put a file's games into the batch, yielding after each how much of the file is done."""
        try:
            data = source.read()
            if is_zip(data) and not in_zip:
                members = zip_members(data, self._suffixes, MAX_FILE_BYTES)
                if not members:
                    raise UnreadableError(_NO_GAME)
                for done, (name, unpack) in enumerate(members):
                    member = Source(f"{source.name}/{name}", unpack, source.label, is_named=False)
                    parts = self._read(member, in_zip=True)
                    yield from ((done + part) / len(members) for part in parts)
            elif is_zip(data):
                raise UnreadableError(Message("it is packed in an unusual way; unpack it first"))
            elif save_as.is_saved_game(save_as.head(data)):
                self._batch.append(
                    (self._saved_game(data), "" if source.is_named else source.label)
                )
                yield 1.0
            else:
                yield from self._read_records(source, data)
        except LibraryError:
            raise
        except GridhouseError as error:
            self._refuse(source.name, error.message)
            yield 1.0

    def _saved_game(self, data: bytes) -> SavedGame:
        saved = save_as.decode(data)
        if saved.game not in self._library.catalog.GAME_IDS:
            raise UnreadableError(Message("it holds another game"))
        open_session(self._library.catalog.game(saved.game), saved)
        return saved

    def _read_records(self, source: Source, data: bytes) -> Iterator[float]:
        spec, first, scanning = self._recognise(data)
        rest = list(scanning)
        count = len(first) + len(rest)
        label = "" if source.is_named and count == 1 else source.label
        for number, (tree, fault, _) in enumerate(chain(first, map(read_game, rest)), 1):
            if tree and spec.rules.max_moves > MAX_EDITED and tree.root.has_more_than(MAX_EDITED):
                tree, fault = None, TOO_LARGE
            if tree and not fault:
                self._batch.append((index_tree(spec, tree), label))
            else:
                self._refuse(source.name, in_game(number, fault or spec.no_game), spec, tree)
            yield number / count

    def _recognise(self, data: bytes) -> tuple[RecordSpec, list[Entry], Iterator[ScannedGame]]:
        """The game that reads the most of a file's start, those entries, and the rest unread."""
        # Both games may read a text: as Gomoku, "C2=5 H8+7" would be c2 and h8.
        head, game = save_as.head(data[:_HEAD_BYTES]), self._library.catalog.game
        specs = sorted(self._specs, key=lambda spec: -signature_fit(game(spec.game_id), head))
        tried, refusal = [], None
        for spec in specs:
            try:
                rest = scan_games(spec, [data])
                first = list(map(read_game, islice(rest, _TRIED_GAMES)))
            except UnreadableError as error:
                refusal = refusal or (None if error.message is spec.no_game else error.message)
                continue
            tried.append((spec, first, rest))
            if not any(entry.fault for entry in first):
                return tried[-1]
        if not tried:
            raise UnreadableError(refusal or _NO_GAME)
        return max(tried, key=lambda one: sum(len(it.tree.moves()) for it in one[1] if it.tree))

    def _refuse(
        self,
        name: str,
        reason: Message,
        spec: RecordSpec | None = None,
        tree: GameTree | None = None,
    ) -> None:
        if name:
            shown = printable(name if len(name) < 120 else f"…{name[-100:]}", 120)
            reason = Message("{name}: {reason}", name=shown, reason=reason)
        self._progress.faults.append(Fault(reason, spec.game_id if spec else "", tree))

    def _write(self) -> ImportProgress:
        progress, batch, self._batch = self._progress, self._batch, []
        if batch:
            added = self._library.database.write(
                lambda db: sum(self._add(db, *one) for one in batch)
            )
            progress.added += added
            progress.duplicates += len(batch) - added
            progress.label = batch[-1][1]
        self._progress = msgspec.structs.replace(progress, faults=[])
        return progress

    def _add(self, db: Connection, game: IndexedGame | SavedGame, label: str) -> bool:
        if isinstance(game, IndexedGame):
            return self._library.add_in(db, game, label).is_new
        outcome = open_session(self._library.catalog.game(game.game), game).outcome
        game_id = insert_played(db, game, outcome, None)
        if game_id:
            self._library.index_played(db, game_id, label)
        return bool(game_id)


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_bytes(chunks_of(file), MAX_FILE_BYTES)
    except OSError as error:
        raise UnreadableError(reason_of(error)) from error
