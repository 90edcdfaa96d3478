"""After a game: which techniques it needed, and where the time went."""

from collections.abc import Sequence
from functools import partial

from gridhouse.games.sudoku.coaching import Debrief, Need, debrief
from gridhouse.games.sudoku.rules import Position
from gridhouse.gui.common.buttons import Button
from gridhouse.gui.common.drawing import Meter
from gridhouse.gui.common.host import Host
from gridhouse.gui.common.layouts import STRETCH, column, row, scrolling
from gridhouse.gui.common.widgets import label
from gridhouse.gui.games.sudoku.lesson_page import LessonPage
from gridhouse.gui.games.sudoku.scene import Scene
from gridhouse.gui.games.sudoku.study import StudyPage
from gridhouse.gui.games.sudoku.walk_page import WalkPage
from gridhouse.text.language import clock_text, say, tr


class DebriefPage(StudyPage):
    def __init__(self, host: Host, grids: Sequence[bytes], times: Sequence[float]) -> None:
        super().__init__(host, Position(grids[0], grids[-1]), host.go_back)
        self._again = partial(host.lay_over, partial(DebriefPage, host, grids, times))
        self._needs = column(gap=5)
        needs = scrolling(tr("Your game"), column(self._needs, STRETCH))
        walk = Button(tr("Walk-through"), partial(host.lay_over, partial(WalkPage, host, grids[0])))
        self.furnish(self.board, tr("Your game"), needs, self.notice, walk, fillers=[needs])
        self.setFocusProxy(walk)
        self.notice.say(tr("Working out the solution…"))
        self.worker.submit(partial(debrief, grids, times), self._show, self.complain)

    def _show(self, found: Debrief) -> None:
        total = sum(found.seconds.values()) or 1
        for need in found.needs:
            self._add(need, total)
        text = tr(
            "The stronger a cell's tint, the longer it took. Each pause counts for the easiest "
            "technique that would have got you on."
        )
        if not found.complete:
            text = tr("Part of this puzzle is beyond the known techniques. {text}", text=text)
        self.notice.say(text)
        self.board.show_scene(Scene(self.position, seconds=found.seconds, coordinates=True))

    def _add(self, need: Need, total: float) -> None:
        name = say(need.technique.name)
        lesson = partial(LessonPage, self.host, need.technique, self._again)
        tip = tr("Lesson: {name}", name=name)
        learn = Button("", partial(self.host.lay_over, lesson), "quiet", "book", tip)
        figures = clock_text(need.seconds)
        if need.steps:
            figures = tr("steps: {count} · {time}", count=need.steps, time=figures)
        words = column(label(name, "strong", wrap=True), label(figures, "small"), gap=1)
        words.addWidget(Meter(need.seconds / total))
        line = row(words, learn)
        line.setStretch(0, 1)
        self._needs.addLayout(line)
