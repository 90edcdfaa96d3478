"""The list of the puzzles in a file. It reads on in a worker as the player scrolls."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from gridhouse.core.message import Message
from gridhouse.games.sudoku.levels import LEVELS
from gridhouse.games.sudoku.survey import Finding, survey
from gridhouse.gui.common.jobs import Worker
from gridhouse.gui.common.widgets import PlainList
from gridhouse.text.language import say, tr
from gridhouse.workers.reading import read_source

_BATCH = 200


def difficulty(finding: Finding) -> str:
    return say(LEVELS[finding.level].name) if finding.level else ""


class Shelf(PlainList):
    loaded = Signal()
    """The first findings have arrived."""
    failed = Signal(Message)

    def __init__(self) -> None:
        super().__init__(tr("Puzzles"))
        self.findings: list[Finding] = []
        self.worker = Worker(self)
        self._source: Path | str | None = None
        self.setUniformItemSizes(True)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def load(self, source: Path | str | None) -> None:
        self.worker.cancel()
        self._source = None
        self.clear()
        self.findings, self._source = [], source
        self._read_on()

    def _scrolled(self, value: int) -> None:
        if value > self.verticalScrollBar().maximum() - 20:
            self._read_on()

    def _read_on(self) -> None:
        if self._source is not None and not self.worker.busy:
            reading = partial(survey, start=len(self.findings), count=_BATCH)
            self.worker.submit(
                partial(read_source, self._source, reading), self._add, self.failed.emit
            )

    def _add(self, findings: list[Finding]) -> None:
        first = not self.findings
        if len(findings) < _BATCH:
            self._source = None
        for finding in findings:
            self.findings.append(finding)
            if finding.fault or not finding.puzzle:
                about = tr("cannot be played")
            else:
                givens = tr("{count} givens", count=81 - finding.puzzle.count("."))
                about = f"{difficulty(finding)} · {givens}"
            self.addItem(f"{len(self.findings)}.  {about}")
        if first:
            self.loaded.emit()
