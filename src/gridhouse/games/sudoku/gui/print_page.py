"""The page on which a booklet of puzzles is put together, and printed or saved as a PDF."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from gridhouse.core.game_spec import DealOptions
from gridhouse.core.message import Message, one_line
from gridhouse.games.sudoku import booklet
from gridhouse.games.sudoku.booklet import MAX_PUZZLES, PER_PAGE, PageSetup, Printed
from gridhouse.games.sudoku.generator.symmetry import DEFAULT_SYMMETRY, SYMMETRIES
from gridhouse.games.sudoku.gui.printing import booklet_pages
from gridhouse.games.sudoku.puzzle import Puzzle
from gridhouse.games.sudoku.spec import SPEC
from gridhouse.games.sudoku.variants.kinds import CLASSIC_KIND, SIZES, TYPES, Kind
from gridhouse.gui.pages.form_page import titled_page
from gridhouse.gui.pages.navigator import Navigator
from gridhouse.gui.pages.print_form import PAPER_NAMES, PrintForm
from gridhouse.gui.widgets.buttons import Button
from gridhouse.gui.widgets.controls import Dropdown, Stepper, Switch, button_group, setting_row
from gridhouse.gui.widgets.file_dialogs import ask_what_to_open
from gridhouse.gui.widgets.labels import label, separator
from gridhouse.gui.widgets.layouts import STRETCH, column, framed, row
from gridhouse.i18n.language import tr, translate
from gridhouse.workers.jobs import random_seed, read_source

_OWN, _FILE = "", "file"
_COUNTS = range(1, 121)


class _Selection(msgspec.Struct):
    """The new puzzles that were last chosen for printing."""

    level: str = ""
    count: Annotated[int, msgspec.Meta(ge=1, le=_COUNTS[-1])] | None = None


def print_page(
    navigator: Navigator, puzzle: Puzzle | None = None, back: Callable[[], object] | None = None
) -> QWidget:
    form = BookletForm(navigator, puzzle)
    page = titled_page(tr("Print puzzles"), back or navigator.go_back, form)
    page.set_initial_focus(form.first_control)
    return page


class BookletForm(PrintForm):
    """The booklet is the puzzles that were kept, and then those of the present choice."""

    def __init__(self, navigator: Navigator, puzzle: Puzzle | None) -> None:
        super().__init__(navigator, tr("Sudoku"))
        settings, options = navigator.store.settings, navigator.store.settings.last_options(SPEC)
        self._puzzle = puzzle
        self._symmetry = options.variant if options.variant in SYMMETRIES else DEFAULT_SYMMETRY
        self._kind = Kind.of(options.variant)
        self._setup = settings.section("sudoku-print", PageSetup)
        last = settings.section("sudoku-print", _Selection)
        level = last.level if last.level in self._kind.levels else options.level
        self._level = _OWN if puzzle else level
        self._seed = random_seed()
        self._kept: list[Printed] = []
        self._puzzles: list[Printed] = []
        self._count = Stepper(
            tr("How many"), last.count or self._setup.per_page, _COUNTS, self._choose_count
        )
        levels = {_OWN: tr("This puzzle")} if puzzle else {}
        levels |= {key: translate(name) for key, name in SPEC.levels.items()}
        levels[_FILE] = tr("From a file…")
        which = button_group(levels, self._level, self._choose_level, 4 if puzzle else 3)
        self._levels = dict(zip(levels, which.findChildren(Button), strict=True))
        self.first_control = self._levels[next(iter(levels))]
        self._total = label(role="small")
        self._keep = Button(tr("Keep these and add more"), self._keep_these, "small")
        self._forget = Button(tr("Start again"), self._forget_kept, "small")
        self.build_layout(
            *(label(tr("Puzzles")), which, self._build_kind_rows()),
            *(row(self._total, STRETCH, self._forget, self._keep), separator()),
            row(self._text_field("title", tr("Title")), self._text_field("author", tr("Author"))),
            setting_row(
                tr("To a page"), self._picker("per_page", {one: str(one) for one in PER_PAGE})
            ),
            setting_row(tr("Paper"), self._picker("paper", PAPER_NAMES)),
            setting_row(tr("Add the solutions"), self._switch("solutions")),
            setting_row(tr("Show levels and ratings"), self._switch("ratings")),
            setting_row(tr("Fill in the candidates"), self._switch("candidates")),
        )
        self._make()

    def _build_kind_rows(self) -> QWidget:
        types = Dropdown[str](
            tr("Kind"), lambda name: self._choose_kind(Kind(name, self._kind.size))
        )
        types.offer({key: translate(name) for key, name in TYPES.items()}, self._kind.type)
        sizes = Dropdown[int](
            tr("Size"), lambda size: self._choose_kind(Kind(self._kind.type, size))
        )
        sizes.offer({size: f"{size}×{size}" for size in SIZES}, self._kind.size)
        return framed(column(row(types, sizes), setting_row(tr("How many"), self._count)))

    def _picker(self, field: str, names: Mapping[Any, str]) -> QWidget:
        current = getattr(self._setup, field)
        return button_group(names, current, lambda value: self._change(**{field: value}))

    def _switch(self, field: str) -> QWidget:
        return Switch(getattr(self._setup, field), lambda on: self._change(**{field: on}))

    def _text_field(self, field: str, name: str) -> QWidget:
        edit = QLineEdit(getattr(self._setup, field), placeholderText=name, maxLength=200)
        edit.setAccessibleName(name)
        edit.textEdited.connect(lambda text: self._change(**{field: one_line(text, 200)}))
        return edit

    def _change(self, **values: object) -> None:
        self._setup = replace(self._setup, **values)
        self.navigator.store.settings.change("sudoku-print", **values)
        self._show_booklet()

    def _choose_level(self, level: str) -> None:
        self._level = level
        if level in SPEC.levels:
            self.navigator.store.settings.change("sudoku-print", level=level)
        self._make()

    def _choose_kind(self, kind: Kind) -> None:
        self._kind = kind
        if self._level in SPEC.levels:
            self._level = SPEC.level_within(self._level, kind.key)
        self._make()

    def _choose_count(self) -> None:
        self.navigator.store.settings.change("sudoku-print", count=self._count.value())
        self._make()

    def _keep_these(self) -> None:
        self._kept, self._puzzles, self._seed = self._kept + self._puzzles, [], random_seed()
        self._level = "none"
        self._make()

    def _forget_kept(self) -> None:
        self._kept = []
        self._show_booklet()

    def _make(self) -> None:
        self.worker.cancel()
        self._puzzles = []
        for key, button in self._levels.items():
            button.setChecked(key == self._level)
            button.setEnabled(key not in SPEC.levels or key in self._kind.levels)
        self._count.setEnabled(self._level not in (_OWN, _FILE))
        self.notice.clear()
        if self._puzzle and self._level == _OWN:
            preparing = partial(booklet.prepared, self._puzzle)
            self.worker.submit(preparing, lambda one: self._take([one]), self._fail)
        elif self._level in SPEC.levels:
            variant = self._symmetry if self._kind == CLASSIC_KIND else self._kind.key
            job = partial(
                booklet.fresh, DealOptions(self._level, variant), self._count.value(), self._seed
            )
            self.worker.submit(job, self._take, self._fail)
        elif self._level == _FILE and (
            path := ask_what_to_open(self, tr("Open"), Path.home(), [f"{tr('All files')} (*)"])
        ):
            self.worker.submit(
                partial(read_source, path, booklet.from_file), self._take_file, self._fail
            )
        if self.worker.busy:
            self.notice.show_text(tr("Making the puzzles…"))
        self._show_booklet()

    def _take(self, puzzles: list[Printed]) -> None:
        self._puzzles = puzzles[: MAX_PUZZLES - len(self._kept)]
        self.notice.clear()
        self._show_booklet()

    def _take_file(self, found: tuple[list[Printed], int]) -> None:
        self._take(found[0])
        if left_out := found[1] + len(found[0]) - len(self._puzzles):
            self.notice.show_text(tr("Puzzles left out: {count}.", count=left_out), "hint")

    def _fail(self, reason: Message) -> None:
        self.show_error(reason)
        self._show_booklet()

    def _show_booklet(self) -> None:
        puzzles = self._kept + self._puzzles
        self._total.setText(tr("In the booklet: {count}", count=len(puzzles)))
        self._keep.setEnabled(bool(self._puzzles))
        self._forget.setVisible(bool(self._kept))
        self.title = self._setup.title or tr("Sudoku")
        self.show_pages(
            [] if self.worker.busy else booklet_pages(puzzles, self._setup), self._setup.paper
        )
