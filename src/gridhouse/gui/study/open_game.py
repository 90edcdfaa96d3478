"""The record on the study board: where it comes from, and how it is stored as it changes."""

import os
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

import msgspec
from PySide6.QtCore import QTimer

from gridhouse.core.errors import GridhouseError, LibraryError
from gridhouse.gui.pages.navigator import Navigator
from gridhouse.library.games import Listing
from gridhouse.library.indexing import index_tree
from gridhouse.records.cursor import TreeCursor
from gridhouse.records.formats import RecordSpec
from gridhouse.records.game_tree import GameTree
from gridhouse.records.stored import FlatRecord, flatten, unflatten
from gridhouse.storage import files

RETRY_MILLISECONDS = 3000


class Place(msgspec.Struct, frozen=True):
    """What the study board has open, stored so that it can be reopened."""

    game: int | None = None
    """Its id, if it is in the library."""
    draft: FlatRecord | None = None
    """A record that has not entered the library, since it has not been changed."""
    path: bytes = b""
    """The file of a record that is too large for the library. It need not be valid Unicode."""
    branches: tuple[int, ...] = ()
    ply: int = 0
    bottom_side: int = 0


class PlaceFile(msgspec.Struct):
    last: Place = Place()


class OpenGame:
    """A record and its cursor. It enters the library at its first change.

    A change that cannot be written is tried again until it can, even after its page has closed.
    """

    _unsaved: ClassVar[set["OpenGame"]] = set()

    def __init__(
        self,
        navigator: Navigator,
        spec: RecordSpec,
        tree: GameTree | None = None,
        listing: Listing | None = None,
        path: Path | None = None,
    ) -> None:
        self._library, self._store, self._spec = navigator.library, navigator.store, spec
        self._path = path
        self.tree = tree or GameTree(dict(spec.setup))
        self.cursor = TreeCursor(spec.rules, self.tree)
        self.listing = listing
        self.is_changed = False
        self._original = b""

    @classmethod
    def stored(cls, navigator: Navigator, spec: RecordSpec, game_id: int) -> "OpenGame":
        """A game of the library. Raises a `GridhouseError`."""
        listing, tree = navigator.library.load(game_id)
        if tree is None or listing.game != spec.game_id or listing.is_deleted:
            return cls(navigator, spec)
        return cls(navigator, spec, tree, listing)

    @classmethod
    def at(cls, navigator: Navigator, spec: RecordSpec, place: Place) -> "OpenGame":
        """What was last open, or a new record if that has gone."""
        game = cls(navigator, spec)
        with suppress(GridhouseError):
            if place.game:
                game = cls.stored(navigator, spec, place.game)
            elif place.draft:
                game = cls(navigator, spec, unflatten(spec.rules, place.draft))
        game.cursor.select_line(place.branches, place.ply)
        return game

    @classmethod
    def given(
        cls,
        navigator: Navigator,
        spec: RecordSpec,
        tree: GameTree,
        path: Path | None,
        *,
        keep: bool,
    ) -> "OpenGame":
        """A record from elsewhere, or the library's copy of it with any later changes.

        With `keep` it enters the library at once.
        """
        game = cls(navigator, spec, tree, path=path)
        if not (game.cursor.is_editable and tree.root.children):
            return game
        indexed, library = index_tree(spec, tree), navigator.library
        game._original = indexed.digest
        try:
            game_id = library.add([indexed])[0].id if keep else library.find(indexed.digest)
            return cls.stored(navigator, spec, game_id) if game_id else game
        except GridhouseError:
            game.is_changed = keep  # so that storing it is tried again, and reported
            return game

    def place(self, bottom_side: int) -> Place:
        cursor, path = self.cursor, self._path
        is_draft = self.listing is None and cursor.is_editable
        return Place(
            self.listing.id if self.listing else None,
            flatten(self.tree) if is_draft else None,
            os.fsencode(path.absolute()) if path and not cursor.is_editable else b"",
            *(cursor.branches, cursor.at, bottom_side),
        )

    def store(self) -> None:
        """Write any changes to the library."""
        if not self.is_changed:
            return
        try:
            self.listing = self._library.save(self._spec, self.tree, self.listing, self._original)
        except LibraryError as error:
            if self not in self._unsaved:
                self._unsaved.add(self)
                self._store.database.notify(files.not_saved(self._store.folder, error))
                QTimer.singleShot(RETRY_MILLISECONDS, self._retry)
        else:
            self.is_changed = False

    def _retry(self) -> None:
        self.store()
        if self.is_changed:
            QTimer.singleShot(RETRY_MILLISECONDS, self._retry)
        else:
            self._unsaved.discard(self)
