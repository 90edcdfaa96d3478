"""Live analysis: the best moves with their scores and lines, from ever longer searches."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gridhouse.core.engine import MoveRequest
from gridhouse.core.errors import GridhouseError
from gridhouse.core.message import Message
from gridhouse.engines.players import analyst
from gridhouse.engines.threads import spare_cores
from gridhouse.gui.match.computer_players import match_worker
from gridhouse.gui.study.overlay import ScoredMove
from gridhouse.gui.study.ui import StudyUi
from gridhouse.gui.widgets.buttons import Button
from gridhouse.gui.widgets.controls import button_group
from gridhouse.gui.widgets.labels import label
from gridhouse.gui.widgets.layouts import STRETCH, column, row
from gridhouse.i18n.language import sentence, tr
from gridhouse.storage.engine_settings import engine_settings_of
from gridhouse.storage.settings import Settings
from gridhouse.study.analysis import Analysis, analyse
from gridhouse.study.spec import unbreakable

_COUNTS = (1, 3, 5)
_FIRST_SECONDS, _GROWTH = 0.06, 2.5  # for each candidate, and its factor from round to round
_LONGEST_SECONDS = 3600.0  # of one search; the rounds go on without end
_SHORT_ROUNDS = 2  # these end sooner than a new worker starts
_SHORT_PLIES = 8


class _LineRow(QWidget):
    """A score, a whole line, and a button that adds the line to the record."""

    def __init__(self, add: Callable[[Sequence[str]], object] | None) -> None:
        super().__init__()
        self._line: Sequence[str] = ()
        self._score, self._moves = label(role="strong"), label(role="notice-text", wrap=True)
        left = column(self._score, gap=1)
        if add:
            left.addWidget(
                Button(tr("Add"), lambda: add(self._line), "small", tip=tr("Add as a variation"))
            )
        left.addStretch()
        layout = row(left, column(self._moves, STRETCH, gap=0))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.hide()

    def show_line(self, score: str, line: Sequence[str], text: str) -> None:
        self._line = line
        self._score.setText(score)
        self._moves.setText(text)
        self.show()


class AnalysisPanel(QWidget):
    """Analyses the position that it is told to follow, until it is told to stop."""

    changed = Signal()

    def __init__(
        self, ui: StudyUi, settings: Settings, add: Callable[[Sequence[str]], object] | None = None
    ) -> None:
        """`add` takes a line as a variation. Without it, one short line is shown, as in a match."""
        super().__init__()
        self._ui, self._settings = ui, settings
        self.found = Analysis([], None)
        self._position: Any = None
        self._request: MoveRequest | None = None
        self._count, self._round = 1 if add is None else _COUNTS[1], 0
        self._worker = match_worker(self)
        self._status = label(role="small", wrap=True)
        self._win, self._rows = _LineRow(add), [_LineRow(add) for _ in range(_COUNTS[-1])]
        heading = row(self._status)
        heading.setStretch(0, 1)
        self._whole = Button(
            tr("In full"), self._show_again, "small", tip=tr("Show the whole lines")
        )
        self._whole.setCheckable(True)
        self._whole.setParent(self)
        self._whole.setVisible(add is not None)
        if add:
            names = {count: str(count) for count in _COUNTS}
            counts = button_group(names, self._count, self._set_count, role="small")
            counts.setAccessibleName(tr("Candidate moves"))
            counts.setToolTip(tr("Candidate moves"))
            heading.addWidget(counts)
            heading.addWidget(self._whole)
        self.setLayout(column(heading, self._win, *self._rows, gap=5))

    @property
    def scored_moves(self) -> list[ScoredMove]:
        spec, scored = self._ui.spec, []
        for one in self.found.candidates:
            score = spec.describe_number(one, spec.side(self._position))
            if score.endswith("#"):  # decided, in an unknown number of moves
                score = tr("wins") if one.advantage > 0 else tr("loses")
            scored.append(ScoredMove(spec.points_of(one.move), score))
        return scored

    def follow(self, position: object, request: Callable[[], MoveRequest]) -> None:
        """Analyse a position. `request` gives it as an engine takes it, or raises."""
        asked, status = None, tr("Thinking…")
        try:
            asked = request()
        except GridhouseError as error:  # as in a lesson's diagram
            status = sentence(error.message)
        if asked and self._ui.spec.outcome(position):
            asked, status = None, tr("The game is over.")
        if asked is None or asked != self._request:
            self._position, self._request = position, asked
            self._restart(status)

    def stop(self) -> None:
        self._request, self.found = None, Analysis([], None)
        self._worker.close()

    def show_whole_lines(self, whole: bool) -> None:
        self._whole.setChecked(whole)
        self._show_again()

    def _show_again(self) -> None:
        self._show(self.found, self._status.text())

    def _set_count(self, count: int) -> None:
        self._count = count
        self._worker.cancel()
        if self._request:
            self._restart(tr("Thinking…"))

    def _restart(self, status: str) -> None:
        self._show(Analysis([], None), status)
        if self._round >= _SHORT_ROUNDS:
            self._worker.cancel()
        if not self._worker.busy:
            self._ask(0)

    def _ask(self, number: int) -> None:
        request, spec, self._round = self._request, self._ui.spec, number
        if request is None:
            return
        assess = analyst(spec.game, engine_settings_of(self._settings, spec.game.id))
        seconds = min(_FIRST_SECONDS * _GROWTH ** min(number, 20), _LONGEST_SECONDS)
        to_solve = self._position if self._ui.shows_forced_wins and not self.found.win else None
        limited = request._replace(seconds=seconds, threads=spare_cores())
        job = partial(analyse, spec, assess, limited, self._count, to_solve)
        self._worker.submit(job, partial(self._receive, request), partial(self._fail, request))

    def _receive(self, request: MoveRequest, found: Analysis) -> None:
        if request != self._request:
            self._ask(0)
            return
        engines = engine_settings_of(self._settings, self._ui.spec.game.id)
        name = engines.analyst if engines.named(engines.analyst) else "Gridhouse"
        depth = max((one.depth for one in found.candidates), default=0)
        status = tr("{name} · depth {depth}", name=name, depth=depth)
        self._show(found._replace(win=found.win or self.found.win), status)
        is_settled = found.ended_early or all(abs(one.advantage) == 1 for one in found.candidates)
        if not is_settled or self._round < 2 * _SHORT_ROUNDS:
            self._ask(self._round + 1)
        self.changed.emit()

    def _fail(self, request: MoveRequest, reason: Message) -> None:
        if request != self._request:
            self._ask(0)
        else:
            self._status.setText(tr("The analysis failed: {reason}.", reason=reason))

    def _show(self, found: Analysis, status: str) -> None:
        self.found, spec = found, self._ui.spec
        self._status.setText(status)
        for line_row in (self._win, *self._rows[len(found.candidates) :]):
            line_row.hide()
        for line_row, one, scored in zip(
            self._rows, found.candidates, self.scored_moves, strict=False
        ):
            line = one.line or (one.move,)
            line_row.show_line(scored.score, line, self._written(line))
        if win := found.win:
            side, name = spec.game.sides[spec.side(self._position)], spec.themes[win.theme].name
            text = tr(
                "{side} wins. {name}: {line}", side=side, name=name, line=self._written(win.line)
            )
            self._win.show_line(f"#{win.length}", win.line, text)

    def _written(self, line: Sequence[str]) -> str:
        shown = line if self._whole.isChecked() else line[:_SHORT_PLIES]
        texts = self._ui.spec.write_line(self._position, shown, self._ui.notation(self._settings))
        return "  ".join(map(unbreakable, texts)) + " …" * (len(shown) < len(line))
