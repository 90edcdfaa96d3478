"""The bar that starts the library's long jobs, shows their progress and reports how they went."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gridhouse.core.errors import GridhouseError, reason_of
from gridhouse.core.message import Message
from gridhouse.gui.library import jobs
from gridhouse.gui.pages.navigator import Navigator, StudyRequest
from gridhouse.gui.theme.drawing import ProgressBar
from gridhouse.gui.widgets.buttons import Button
from gridhouse.gui.widgets.file_dialogs import FileType, export
from gridhouse.gui.widgets.labels import label
from gridhouse.gui.widgets.layouts import column, framed, row
from gridhouse.gui.widgets.notice import Notice, NoticeAction
from gridhouse.gui.worker import Worker
from gridhouse.i18n.language import sentence, tr
from gridhouse.library.importing import Fault, ImportProgress, Source
from gridhouse.records.saving import cannot_save


class Transfers(QWidget):
    """Shows the progress of a job with a button to cancel it, and then how it went."""

    changed = Signal()
    imported = Signal(str)
    """The label of the games that have come in."""

    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self._navigator = navigator
        self.worker, self.notice = Worker(self), Notice()
        self._status, self._bar = label(role="notice-text"), ProgressBar()
        self._finish: Callable[[], object] = self.notice.clear
        cancel = Button(tr("Cancel"), self.cancel, "small")
        self._running = framed(row(self._status, self._bar, cancel), "notice", 6)
        self._running.hide()
        self.setLayout(column(self._running, self.notice, gap=0))

    def show_error(self, reason: Message) -> None:
        self.notice.show_text(sentence(reason), "error")

    def cancel(self) -> None:
        """Stop the job. What it has written is kept."""
        if self.worker.busy:
            self.worker.close()
            self._end()

    def import_sources(self, sources: Sequence[Source]) -> None:
        progress, faults = ImportProgress(), list[Fault]()

        def receive(report: ImportProgress) -> None:
            nonlocal progress
            progress = report
            faults.extend(report.faults)
            self._status.setText(tr("Importing: {count:,}", count=report.added + report.duplicates))
            self._bar.set_fraction(report.fraction)

        def finish() -> None:
            self.imported.emit(progress.label if len(sources) == 1 else "")
            summary = tr(
                "Added {added:,}. Already there: {known:,}.",
                added=progress.added,
                known=progress.duplicates,
            )
            if faults:
                self._show_fault(summary, faults, 0)
            else:
                self.notice.show_text(summary, "good")

        self._start(partial(jobs.import_sources, sources), tr("Reading…"), receive, finish)

    def export(self, ids: Sequence[int]) -> None:
        def write(path: Path, _: FileType) -> None:
            self._start(
                partial(jobs.export_games, ids), tr("Saving…"), partial(save, path), lambda: None
            )

        def save(path: Path, data: bytes) -> None:
            try:
                export(path, data)
            except OSError as error:
                self._navigator.warn(cannot_save(path, reason_of(error)))
            else:
                self.notice.show_text(tr("Saved as {name}.", name=path.name), "good")

        self._navigator.save_file([FileType(tr("Zip files"), ".zip")], write)

    def set_deleted(self, ids: Sequence[int], *, deleted: bool) -> None:
        def finish() -> None:
            self.changed.emit()
            undo = (tr("Undo"), partial(self.set_deleted, ids, deleted=not deleted))
            text = (
                tr("Deleted: {count:,}.", count=len(ids))
                if deleted
                else tr("Restored: {count:,}.", count=len(ids))
            )
            self.notice.show_text(text, actions=[undo])

        if len(ids) > jobs.BATCH:
            self._start(partial(jobs.set_deleted, ids, deleted), "", self._bar.set_fraction, finish)
            return
        try:
            self._navigator.library.set_deleted(ids, deleted=deleted)
        except GridhouseError as error:
            self.show_error(error.message)
        else:
            finish()

    def _start(
        self,
        work: jobs.Work,
        status: str,
        receive: Callable[[Any], object],
        finish: Callable[[], object],
    ) -> None:
        def report(item: object) -> None:
            if isinstance(item, Message):
                self._navigator.warn(item)
            else:
                receive(item)

        def fail(reason: Message) -> None:
            self._end()
            self.show_error(reason)

        self.cancel()
        self._finish = finish
        self.notice.clear()
        self._status.setText(status)
        self._bar.set_fraction(0)
        self._running.show()
        self.worker.stream(
            partial(jobs.in_library, self._navigator.store.folder, work), report, self._end, fail
        )

    def _end(self) -> None:
        self._running.hide()
        self._finish()

    def _show_fault(self, summary: str, faults: Sequence[Fault], index: int) -> None:
        reason, game, tree = faults[index]
        actions: list[NoticeAction] = []
        if len(faults) > 1:
            actions.append(
                (tr("Next"), partial(self._show_fault, summary, faults, (index + 1) % len(faults)))
            )
        if tree:
            request = StudyRequest(
                tree, len(tree.moves()), back=self._navigator.show_library, remark=reason
            )
            actions.append(
                (tr("Open the readable part"), partial(self._navigator.show_study, game, request))
            )
        text = tr(
            "Left out ({number} of {count}): {reason}.",
            number=index + 1,
            count=len(faults),
            reason=reason,
        )
        self.notice.show_text(text, "error", summary, actions)
