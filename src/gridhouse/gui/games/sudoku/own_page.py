"""The page for a puzzle of the player's own: type it, paste it, or choose it from a file."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QHideEvent

from gridhouse.core.errors import at_line
from gridhouse.core.message import Message
from gridhouse.core.rules import Deal
from gridhouse.core.saved import OWN_LEVEL, new_game
from gridhouse.games.sudoku.formats.entry import NO_PUZZLE, Entry
from gridhouse.games.sudoku.grid import conflicts
from gridhouse.games.sudoku.own import SAMPLES
from gridhouse.games.sudoku.survey import Finding, examine
from gridhouse.gui.common.aside import Aside
from gridhouse.gui.common.buttons import Button
from gridhouse.gui.common.host import Host, Source
from gridhouse.gui.common.layouts import STRETCH, row
from gridhouse.gui.games.sudoku.pad import Pad
from gridhouse.gui.games.sudoku.scene import Scene, as_given
from gridhouse.gui.games.sudoku.shelf import Shelf, difficulty
from gridhouse.gui.games.sudoku.typing_board import TypingBoard
from gridhouse.text.language import tr

_BLANK = "." * 81
_FEWEST_GIVENS = 17


class OwnPage(Aside):
    def __init__(self, host: Host, source: Source) -> None:
        super().__init__(host, host.go_back)
        self._puzzle = _BLANK
        self._source: Source = None
        self.board = TypingBoard(Scene(as_given(_BLANK)))
        self._pad = Pad()
        self._shelf = Shelf()
        self._play = Button(tr("Play this puzzle"), self._begin, "primary", "play")
        self.furnish(
            self.board,
            tr("Own puzzle"),
            row(
                Button(tr("Paste"), self._paste, icon="paste"),
                Button(tr("Open…"), host.choose_file, icon="folder"),
            ),
            row(
                Button(tr("Samples"), lambda: self._load(SAMPLES), icon="list"),
                Button(tr("Clear"), lambda: self._load(None), icon="trash"),
            ),
            self._pad,
            self._shelf,
            self.notice,
            STRETCH,
            self._play,
            fillers=[self._shelf],
        )
        self.board.selection_changed.connect(self._draw)
        self.board.digit_typed.connect(self._type)
        self.board.entered.connect(lambda: self._play.click())
        self._pad.pressed.connect(self._toggle)
        self._shelf.loaded.connect(self._offer_findings)
        self._shelf.failed.connect(self._complain)
        self._shelf.currentRowChanged.connect(self._show_row)
        self._shelf.itemActivated.connect(lambda: self._play.click())
        self._load(source)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self._shelf.worker.close()

    def _paste(self) -> None:
        self._load(QGuiApplication.clipboard().text())

    def _load(self, source: Source) -> None:
        self._source = source
        self._shelf.load(source)
        self._shelf.hide()
        self._pad.show()
        self.board.select(0)
        self._edit(_BLANK)
        if source is not None:
            self.notice.say(tr("Reading…"))

    def _offer_findings(self) -> None:
        findings = self._shelf.findings
        if not findings:
            self._complain(NO_PUZZLE)
            return
        playable = [row for row, finding in enumerate(findings) if not finding.fault]
        self._shelf.setVisible(len(findings) > 1)
        self._pad.setVisible(len(findings) == 1)
        self._shelf.setCurrentRow(playable[0] if playable else 0)
        if len(findings) > 1:
            self._shelf.setFocus()
        elif playable and isinstance(self._source, Path):
            self._begin()

    def _show_row(self, index: int) -> None:
        if index >= 0:
            self.worker.cancel()
            self._show(self._shelf.findings[index])

    def _show(self, finding: Finding) -> None:
        self._puzzle = finding.puzzle or _BLANK
        self._draw()
        self._play.setEnabled(finding.fault is None)
        if finding.fault:
            self._complain(at_line(finding.line, finding.fault) if finding.line else finding.fault)
        else:
            self.notice.say(tr("It has exactly one solution."), "good", difficulty(finding))

    def _complain(self, reason: Message) -> None:
        name = self._source.name if isinstance(self._source, Path) else ""
        self.complain(reason, name[:60])

    def _type(self, digit: int) -> None:
        cell = self.board.current
        self._edit(self._puzzle[:cell] + str(digit or ".") + self._puzzle[cell + 1 :])

    def _toggle(self, digit: int) -> None:
        self._type(0 if self._puzzle[self.board.current] == str(digit) else digit)

    def _edit(self, puzzle: str) -> None:
        self._puzzle = puzzle
        self._draw()
        self._play.setEnabled(False)
        self.worker.cancel()
        if 81 - puzzle.count(".") >= _FEWEST_GIVENS or self.board.scene.conflicts:
            self.worker.submit(partial(examine, Entry(0, puzzle)), self._show, self._complain)
        else:
            self.notice.say(
                tr(
                    "Type the givens row by row, with 0 or Space for an empty cell. "
                    "Or paste a puzzle, or drop a file here."
                )
            )

    def _draw(self) -> None:
        position, board = as_given(self._puzzle), self.board
        clashing = conflicts(position.digits)
        selected = frozenset({board.current})
        board.show_scene(
            Scene(position, selected, board.current, conflicts=clashing, coordinates=True)
        )
        self._pad.show_digits(position.digits)

    def _begin(self) -> None:
        self.host.begin(new_game("sudoku", OWN_LEVEL, Deal({"givens": self._puzzle})))
