"""Keeps a session on disk from its first move to its result."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic

from gridhouse.core.rules import Outcome, State
from gridhouse.play.session import Session
from gridhouse.storage import files
from gridhouse.storage.results import Results
from gridhouse.storage.saves import Saves


class Autosave(Generic[State]):
    """A write that fails is reported once and tried again at the next change."""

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
        self._written = session.history.record
        self._counted = session.ending is not None
        session.listeners.append(self.save)

    def save(self) -> None:
        session, saved = self.session, self.session.snapshot()
        try:
            if session.ending is None:
                self._path = self._saves.write(self._path, self._written, saved)
                self._written = saved.record
            else:
                # The result goes first: a crash in between then loses neither it nor the game.
                if not self._counted:
                    drawn = session.outcome is Outcome.DRAW
                    self._results.add(saved, won=session.won, drawn=drawn)
                    self._counted = True
                self.discard()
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

    def discard(self) -> None:
        """Raises `OSError`."""
        if self._path:
            self._saves.remove(self._path, self._written)
            self._path = None

    def _failed(self, error: OSError) -> None:
        if not self.failing:
            self.failing = True
            self._notify(files.not_saved(self._saves.folder, error))
