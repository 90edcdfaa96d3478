"""Files and text that come from outside the player's folder, or go there."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from gridhouse import catalog
from gridhouse.core.errors import GridhouseError, UnreadableError, reason_of
from gridhouse.core.message import Message
from gridhouse.storage import named
from gridhouse.text.language import tr

if TYPE_CHECKING:
    from gridhouse.gui.shell.window import Window


class Documents:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self._folder = Path.home()

    def choose(self) -> None:
        kinds = f"{tr('All files')} (*);;{tr('Saved games')} (*{named.SUFFIX})"
        name, _ = QFileDialog.getOpenFileName(self._window, tr("Open"), str(self._folder), kinds)
        if name:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        """A file that cannot be opened leaves the present game as it is."""
        self._folder = path.absolute().parent
        try:
            if path.is_dir() or not path.exists():
                path.read_bytes()  # for the system's own reason
            if not named.is_saved_game(path):
                self._window.show_own(self._window.game_id, path)
                return
            saved = named.load(path)
            if saved.game not in catalog.GAME_IDS:
                raise UnreadableError(Message("it holds another game"))
            self._window.begin(saved)
        except (GridhouseError, OSError) as error:
            reason = error.message if isinstance(error, GridhouseError) else reason_of(error)
            self._window.warn(
                Message("Cannot open {path}: {reason}.", path=str(path), reason=reason)
            )

    def save_as(self) -> None:
        table = self._window.table
        if table is None:
            return
        dialog = QFileDialog(self._window, tr("Save as"), str(self._folder))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilter(f"{tr('Saved games')} (*{named.SUFFIX})")
        dialog.setDefaultSuffix(named.SUFFIX)
        dialog.selectFile(f"{table.game.id}-{time.strftime('%Y-%m-%d')}{named.SUFFIX}")
        accepted, names = dialog.exec(), dialog.selectedFiles()
        dialog.deleteLater()
        if accepted:
            path = Path(names[0])
            self._folder = path.parent
            try:
                named.save(path, table.session.snapshot())
            except OSError as error:
                reason = reason_of(error)
                self._window.warn(
                    Message("Cannot save {path}: {reason}.", path=str(path), reason=reason)
                )

    def paste(self) -> None:
        self.receive(QGuiApplication.clipboard().mimeData() or QMimeData())

    def receive(self, data: QMimeData) -> None:
        """Take what was pasted or dropped: a file, or text."""
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        if files:
            self.open(Path(files[0]))
        else:
            self._window.show_own(self._window.game_id, data.text())
