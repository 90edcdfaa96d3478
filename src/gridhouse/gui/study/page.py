"""The study board: a record with its variations, analysis, review, openings and details."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from gridhouse.core.errors import GridhouseError
from gridhouse.core.message import Message, printable
from gridhouse.gui.match import commands as match_commands
from gridhouse.gui.pages.navigator import Navigator, StudyRequest
from gridhouse.gui.pages.tool_page import ToolPage
from gridhouse.gui.study import commands
from gridhouse.gui.study.analysis import AnalysisPanel
from gridhouse.gui.study.annotator import Annotator
from gridhouse.gui.study.details import TYPING_MILLISECONDS, DetailsForm
from gridhouse.gui.study.explorer import Explorer
from gridhouse.gui.study.open_game import OpenGame, PlaceFile
from gridhouse.gui.study.overlay import BoardOverlay, Drawing
from gridhouse.gui.study.record_actions import RecordActions
from gridhouse.gui.study.review_panel import ReviewPanel
from gridhouse.gui.study.ui import BoardMarks, StudyUi
from gridhouse.gui.theme import GAP, current_theme
from gridhouse.gui.widgets.accessibility import announce
from gridhouse.gui.widgets.buttons import ActionButton, Button, MenuButton
from gridhouse.gui.widgets.labels import ElidedLabel
from gridhouse.gui.widgets.layouts import STRETCH, column, framed, row, scroll_area
from gridhouse.i18n.language import sentence, tr
from gridhouse.library import wording
from gridhouse.library.importing import Source, path_source, read_single, text_source
from gridhouse.records.annotations import ARROWS, CIRCLES, mistake_at
from gridhouse.records.builder import Entry
from gridhouse.records.cursor import TOO_LARGE, TreeCursor
from gridhouse.records.game_tree import GameTree

_OPENING_PLIES = 20  # which name the opening of the line on show
_TWO_COLUMNS = 600  # pixels of panel from which the tools stand beside the moves


class StudyPage(ToolPage):
    """The same page for every game that has a `StudyUi`. Every change is stored as it is made."""

    panel_widths = (330, 820)

    def __init__(self, ui: StudyUi, navigator: Navigator, request: StudyRequest) -> None:
        back = request.back or navigator.go_back
        super().__init__(navigator, back)
        self.ui, self.records = ui, ui.spec.records
        self.game = OpenGame(navigator, self.records)
        self._place_file = navigator.store.document(f"{self.records.game_id}-study", PlaceFile)
        self._is_loaded = False
        """Until then the board is a blank one, which must not replace the stored place."""
        self._store_timer = QTimer(self, singleShot=True, interval=TYPING_MILLISECONDS)
        self._store_timer.timeout.connect(self._store_later_changes)
        self._build_parts()
        self._build_layout(back)
        self._load(request)

    @property
    def tree_cursor(self) -> TreeCursor[Any]:
        return self.game.cursor

    def _build_parts(self) -> None:
        ui, navigator, settings = self.ui, self.navigator, self.navigator.store.settings
        self.board = ui.board(settings, self.play)
        self.board.widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so the arrows stay the page's
        self.overlay = BoardOverlay(self.board, can_draw=True)
        self.overlay.drawn.connect(self._toggle_drawing)
        self.annotator = Annotator(self, ui.spec, self.tree_cursor, ui.notation(settings))
        self.annotator.moved.connect(self._moved)
        self.annotator.edited.connect(self._edited)
        self.annotator.typed.connect(self._edited_for_now)
        self.add_command(commands.DRAW, self.overlay.draw_at_cursor)
        self.analysis = AnalysisPanel(ui, settings, self._add_line)
        self.analysis.changed.connect(self._draw_board)
        self.review = ReviewPanel(ui, settings, self.show_error)
        self.review.progressed.connect(self._edited_for_now)
        self.review.selected.connect(self._show_main_line)
        self._explorer = Explorer(navigator, ui, self.play)
        self._details = DetailsForm(
            ui.spec.game, self.records.players, self._set_tags, self._set_labels
        )
        self._tool: QWidget = self.review
        self.menu_actions.append(None)
        self.add_command(match_commands.REVIEW, self._start_review)
        self.add_command(commands.ANALYSE, partial(self._toggle_tool, self.analysis))
        self.add_command(commands.EXPLORE, partial(self._toggle_tool, self._explorer))
        self.add_command(commands.DETAILS, partial(self._toggle_tool, self._details))
        reopen = partial(navigator.show_study, self.records.game_id, StudyRequest(back=self._back))
        self._record_actions = RecordActions(self, ui, lambda: self.game, reopen)
        self.add_command(commands.NEW, lambda: self._open(OpenGame(navigator, self.records)))
        self.review.retry_requested.connect(self._record_actions.retry_mistakes)
        self.review.print_requested.connect(self._record_actions.print)
        self.board.add_commands(self)

    def _build_layout(self, back: Callable[[], object]) -> None:
        names = {
            self.review: tr("Review"),
            self.analysis: tr("Analysis"),
            self._explorer: tr("Openings"),
            self._details: tr("Details"),
        }
        self._tabs = {
            tool: Button(name, partial(self._show_tool, tool), "small")
            for tool, name in names.items()
        }
        for tab in self._tabs.values():
            tab.setCheckable(True)
        self._title, self._subtitle = ElidedLabel("strong"), ElidedLabel("small")
        heading = row(
            Button("", back, "quiet", "back", tr("Back")),
            column(self._title, self._subtitle, gap=0),
            gap=2,
        )
        heading.setStretch(1, 1)
        tools = scroll_area(tr("Tools"), column(*names, STRETCH, gap=0))
        tools.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tools.setMinimumHeight(current_theme().px(60))
        self._body = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._body.setSpacing(GAP - 6)
        self._body.addWidget(self.annotator, 7)
        self._body.addWidget(framed(column(row(*self._tabs.values(), gap=3), tools)), 5)
        footer = row(
            MenuButton(tr("Actions"), self.menu_actions, "small"),
            Button(tr("Library"), self.navigator.show_library, "small"),
            ActionButton(self._record_actions.play_on, tr("Play on from here"), "small"),
            gap=3,
        )
        panel = column(heading, self._body, self.notice, footer, gap=GAP - 8)
        panel.setStretchFactor(self._body, 1)
        self.setAccessibleName(tr("Study board"))
        self.set_content(self.board.widget, panel)
        self.set_aspect(self.board.aspect)
        self.setFocusProxy(self.annotator.moves)

    def board_placed(self) -> None:
        is_wide = self._panel.width() >= current_theme().px(_TWO_COLUMNS)
        ways = QBoxLayout.Direction
        if is_wide != (self._body.direction() == ways.LeftToRight):
            self._body.setDirection(ways.LeftToRight if is_wide else ways.TopToBottom)
            self.analysis.show_whole_lines(is_wide)

    # Opening a record

    def _load(self, request: StudyRequest) -> None:
        source, place = request.source, self._place_file.content.last
        if source is None and os.path.isfile(place.path):  # noqa: PTH113 (it never raises)
            source = Path(os.fsdecode(place.path))
        if isinstance(source, Path | str):
            self._show_all()
            self.notice.show_text(tr("Reading…"))
            file = path_source(source) if isinstance(source, Path) else text_source(source)
            path = source if isinstance(source, Path) else None
            job = partial(read_single, self.records, file)
            self.worker.submit(job, partial(self._open_file, path), partial(self._refuse, path))
        elif source is None:
            self.board.bottom_side = place.bottom_side
            self._open(OpenGame.at(self.navigator, self.records, place))
        else:
            self._open_record(source, request)

    def _open_record(self, source: int | GameTree, request: StudyRequest) -> None:
        try:
            if isinstance(source, int):
                game = OpenGame.stored(self.navigator, self.records, source)
            else:
                game = OpenGame.given(self.navigator, self.records, source, None, keep=False)
        except GridhouseError as error:
            self._show_all()
            self.show_error(error.message)
            return
        game.cursor.go_to(request.ply)
        if game.listing and (saved := game.listing.saved) and saved.match:
            self.board.bottom_side = int(saved.match.human_sides == [1])
        self._open(game)
        if request.remark:
            self.show_error(request.remark)
        if request.review and not self.review.is_complete:
            self._start_review()

    def _open_file(self, path: Path | None, found: Entry | Source) -> None:
        if isinstance(found, Source):
            self.navigator.show_library(sources=[found])
            return
        tree, fault, remark = found
        if tree:
            game = OpenGame.given(self.navigator, self.records, tree, path, keep=not fault)
            place = self._place_file.content.last
            if place.path and place.path == game.place(0).path:
                game.cursor.select_line(place.branches, place.ply)
            self._open(game)
        if fault:
            self._refuse(path, fault)
        elif tree and self.game.listing and tree.root != self.game.tree.root:
            original = partial(self._open, OpenGame(self.navigator, self.records, tree))
            actions = [(tr("Show the original"), original)]
            self.notice.show_text(tr("This is the game with your changes."), actions=actions)
        elif remark or not self.tree_cursor.is_editable:
            self.notice.show_text(sentence(remark or TOO_LARGE))

    def _refuse(self, path: Path | None, reason: Message) -> None:
        self.show_error(reason, path.name[:60] if path else "")

    def _open(self, game: OpenGame) -> None:
        self._store()
        self.game, self.annotator.tree_cursor, self._is_loaded = game, game.cursor, True
        self._details.fill(game.tree.tags, game.listing.labels if game.listing else ())
        self._show_all()
        self._store()
        if not (game.listing or game.tree.root.children):
            self.notice.show_text(
                tr("Play on the board to write a record, or open, drop or paste one.")
            )

    # Changing and storing it

    def play(self, move: str) -> None:
        try:
            self.annotator.play(move)
        except GridhouseError as error:
            self.refuse(error.message)
        else:
            self.navigator.sounds.play("place")
            if not self.board.widget.hasFocus():
                self.setFocus()

    def _add_line(self, line: Sequence[str]) -> None:
        try:
            self.tree_cursor.add_line(line)
        except GridhouseError as error:
            self.refuse(error.message)
        else:
            self._edited()
            self._moved()

    def _toggle_drawing(self, start: str, end: str) -> None:
        cursor = self.tree_cursor
        if not cursor.is_editable:
            self.refuse(TOO_LARGE)
            return
        points = [self.ui.spec.stored_point(cursor.position, point) for point in (start, end)]
        cursor.toggle_value(*((CIRCLES, points[0]) if start == end else (ARROWS, ":".join(points))))
        self._edited()
        self._moved()

    def _set_tags(self, changes: dict[str, str]) -> None:
        tree = self.game.tree
        tree.tags = {name: value for name, value in (tree.tags | changes).items() if value}
        self._edited()

    def _set_labels(self, labels: list[str]) -> None:
        if self.game.listing is None:
            self._edited()
        try:
            if listing := self.game.listing:
                self.navigator.library.set_labels(listing.id, labels)
        except GridhouseError as error:
            self.show_error(error.message)

    def _edited(self) -> None:
        self._edited_for_now()
        self._store_later_changes()

    def _edited_for_now(self) -> None:
        """Note a change, which is shown and stored within a moment."""
        self.game.is_changed = self.tree_cursor.is_editable
        self._is_loaded = True
        if not self._store_timer.isActive():
            self._store_timer.start()

    def _store_later_changes(self) -> None:
        was_changed = self.game.is_changed
        self._store()
        if was_changed:
            self.annotator.rewrite()
            self._show_place()

    def _store(self) -> None:
        self._store_timer.stop()
        self.game.store()
        if self._is_loaded:
            place = self.game.place(self.board.bottom_side)
            if place != self._place_file.content.last:
                self._place_file.amend(lambda content: setattr(content, "last", place))

    # Showing it

    def _show_tool(self, tool: QWidget) -> None:
        self._tool = tool
        self._show_place()

    def _toggle_tool(self, tool: QWidget) -> None:
        self._show_tool(self.review if tool is self._tool else tool)

    def _start_review(self) -> None:
        self._show_tool(self.review)
        self.review.start()

    def _show_main_line(self, ply: int) -> None:
        self.tree_cursor.select_line((), ply)
        self._moved()

    def _moved(self) -> None:
        cursor = self.tree_cursor
        if not self._store_timer.isActive():
            self._store_timer.start()
        self.notice.clear()
        self._show_place()
        if cursor.at:
            move = self.board.describe_move(cursor.positions[cursor.at - 1], cursor.node.move)
            announce(self, f"{move} {cursor.node.comment[:300]}")
        if cursor.record.closing and cursor.at == len(cursor.line) - 1:
            self.notice.show_text(printable(" ".join(cursor.record.closing.split()), 200))

    def _show_all(self) -> None:
        self.notice.clear()
        self.annotator.rewrite()
        self._show_place()

    def _show_place(self) -> None:
        cursor, spec, setup = self.tree_cursor, self.ui.spec, self.game.tree.setup
        moves = [node.move for node in cursor.line[1 : cursor.at + 1]]
        for tool, tab in self._tabs.items():
            tab.setChecked(tool is self._tool)
            tool.setVisible(tool is self._tool)
        self.annotator.show_place()
        self.review.follow(cursor)
        self._record_actions.enable(has_mistakes=self.review.has_mistakes)
        if self._tool is self.analysis and self.isVisible():
            self.analysis.follow(cursor.position, partial(spec.request, setup, moves))
        else:
            self.analysis.stop()
        if self._tool is self._explorer:
            self._explorer.follow(setup, moves, cursor.position)
        self._show_heading([node.move for node in cursor.line[1 : 1 + _OPENING_PLIES]])
        self._draw_board()

    def _show_heading(self, moves: list[str]) -> None:
        tree, library = self.game.tree, self.navigator.library
        title, details = wording.heading(
            library, self.records.game_id, tree.tags, self.game.listing
        )
        opening = wording.opening_name(
            self.records, self.records.openings.code_of(tree.setup, moves)
        )
        self._title.set_full_text(title or tr("Study board"))
        self._subtitle.set_full_text(" · ".join(filter(None, (opening, *details))))
        self._subtitle.setVisible(bool(opening or details))

    def _draw_board(self) -> None:
        cursor, win = self.tree_cursor, self.analysis.found.win
        marks = BoardMarks(cursor.node, planned=win.line if win else ())
        following = cursor.line[cursor.at + 1 :][:1] if self._tool is self.review else []
        if following and (mistake := mistake_at(following[0])):
            with suppress(GridhouseError):  # a file may name any move as the best
                best = self.records.rules.play(cursor.position, mistake.best)[0]
                if all(map(self.ui.spec.points_of, (best, following[0].move))):
                    marks = marks._replace(suggested=best, mistaken=following[0].move)
        self.board.show(cursor.position, marks)
        self.overlay.show_marks(self._drawings(), () if win else self.analysis.scored_moves)

    def _drawings(self) -> list[Drawing]:
        node, named = (
            self.tree_cursor.node,
            partial(self.ui.spec.point_named, self.tree_cursor.position),
        )
        stored = [arrow.partition(":")[::2] for arrow in node.values(ARROWS)]
        stored += [(point, point) for point in node.values(CIRCLES)]
        pairs = ((named(start), named(end)) for start, end in stored)
        return [(start, end) for start, end in pairs if start and end]

    # Events

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.annotator.switch_variation(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() == Qt.Key.Key_Escape and self.board.widget.hasFocus():
            self.setFocus()
        elif not self.annotator.stepper.takes_key(event):
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.board.widget.geometry().contains(event.position().toPoint()):
            self.annotator.stepper.turn_wheel(event)

    def showEvent(self, _: QShowEvent) -> None:
        self._show_place()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        QGuiApplication.inputMethod().commit()  # text that an input method is still composing
        self._details.report()
        self.analysis.stop()
        self.annotator.stepper.stop()
        if not event.spontaneous():  # a review goes on in a minimised window
            self.review.stop()
        self._store()
