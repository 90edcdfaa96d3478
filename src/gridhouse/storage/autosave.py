"""Keeps a session on disk from its first move to its result."""

import weakref
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Generic

from msgspec.structs import replace

from gridhouse.core.message import Message
from gridhouse.core.rules import Outcome, State
from gridhouse.core.saved import SavedGame
from gridhouse.play.match import open_session
from gridhouse.play.session import Session
from gridhouse.storage import files
from gridhouse.storage.results import Results
from gridhouse.storage.saves import Saves


class Autosave(Generic[State]):
    """A write that fails is reported once and tried again at the next change."""

    in_play: ClassVar["Callable[[], Autosave[Any] | None]"] = lambda: None
    """The latest one, while it is in use. An unexpected error can come from anywhere."""

    def __init__(
        self,
        session: Session[State],
        path: Path | None,
        saves: Saves,
        results: Results,
        notify: files.Notify,
    ) -> None:
        self.session = session
        self.failing = False
        self.on_recovery: Callable[[], object] = lambda: None
        self._path = path
        self._saves = saves
        self._results = results
        self._notify = notify
        self._written = session.snapshot()
        self._is_wary = False
        self._counted = session.ending is not None
        session.listeners.append(self.save)
        Autosave.in_play = weakref.ref(self)

    def save(self) -> None:
        session, saved = self.session, self.session.snapshot()
        if self._is_wary and not self._is_sound(saved):
            self._notify(Message("This game can no longer be saved. Its last good save is kept."))
            return
        try:
            if session.ending is None:
                self._path = self._saves.write(self._path, self._written.record, saved)
                self._written = saved
            else:
                # The result goes first: a crash in between then loses neither it nor the game.
                if not self._counted:
                    drawn = session.outcome is Outcome.DRAW
                    self._results.add(saved, won=session.won, drawn=drawn)
                    self._counted = True
                self._discard()
        except OSError as error:
            self._failed(error)
        else:
            if self.failing:
                self.failing = False
                self.on_recovery()

    def save_clock(self) -> None:
        if self.failing:
            self.save()
        elif self._path:
            try:
                self._saves.write_clock(self._path, self.session.clock.elapsed)
            except OSError as error:
                self._failed(error)

    def rescue(self) -> bool:
        """Save after an unexpected error, which may have left the session half changed.

        Whatever was not saved before goes beside the last save, never over it, and from now on
        nothing is written that would not open again. Returns whether the game is on disk as it is.
        """
        self._is_wary, saved = True, self.session.snapshot()
        if not self._is_sound(saved):
            return False
        if self.session.ending:
            self.save()
        elif replace(saved, elapsed=self._written.elapsed) == self._written:
            self.save_clock()
        else:
            self._path = None
            self.save()
        return not self.failing

    def _is_sound(self, saved: SavedGame) -> bool:
        try:
            again = open_session(self._saves.game, files.decode(files.encode(saved), SavedGame))
        except Exception:  # whatever it is, this save would not open
            return False
        return bool(again.state == self.session.state)

    def _discard(self) -> None:
        if self._path:
            self._saves.remove(self._path, self._written.record)
            self._path = None

    def _failed(self, error: OSError) -> None:
        if not self.failing:
            self.failing = True
            self._notify(files.not_saved(self._saves.folder, error))
