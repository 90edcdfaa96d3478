"""The editor: a puzzle is typed, pasted, chosen from a file, or set with constraints."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication, QHideEvent

from gridhouse.core.errors import at_line
from gridhouse.core.message import Message
from gridhouse.core.saved_game import OWN_LEVEL, new_game
from gridhouse.games.sudoku.coach.wording import UNKNOWN_RULES
from gridhouse.games.sudoku.formats.entry import NO_PUZZLE
from gridhouse.games.sudoku.gui import sharing
from gridhouse.games.sudoku.gui.draft import Draft, EditorState, examined
from gridhouse.games.sudoku.gui.findings import describe_findings, uneven_regions, with_findings
from gridhouse.games.sudoku.gui.pad import Pad
from gridhouse.games.sudoku.gui.print_page import print_page
from gridhouse.games.sudoku.gui.puzzle_list import PuzzleList, difficulty
from gridhouse.games.sudoku.gui.scene import Scene
from gridhouse.games.sudoku.gui.setting_board import SettingBoard
from gridhouse.games.sudoku.gui.setting_tools import SettingTools
from gridhouse.games.sudoku.imported_puzzles import (
    SAMPLES,
    CheckedPuzzle,
    deal_of,
    marked_position,
    rated,
)
from gridhouse.games.sudoku.puzzle import Puzzle
from gridhouse.games.sudoku.rules import counted_digits, position_of
from gridhouse.games.sudoku.variants import editing
from gridhouse.games.sudoku.variants.setting import Findings
from gridhouse.gui.pages.navigator import ImportSource, Navigator
from gridhouse.gui.pages.tool_page import ToolPage
from gridhouse.gui.widgets.buttons import ActionButton, Button, MenuButton
from gridhouse.gui.widgets.commands import REDO, UNDO, Command
from gridhouse.gui.widgets.labels import label
from gridhouse.gui.widgets.layouts import STRETCH, framed, row
from gridhouse.gui.widgets.png_text import text_of
from gridhouse.i18n.language import tr, translate

_ANALYSE = Command(Message("Analyse while I set"), ("Ctrl+Shift+A",))
_FEWEST_GIVENS = 17


class EditorPage(ToolPage):
    """Edits and checks a puzzle. It opens as it was left, and then reads any `source`."""

    panel_widths = (264, 330)

    def __init__(self, navigator: Navigator, source: ImportSource) -> None:
        super().__init__(navigator, navigator.go_back)
        self._draft = Draft(navigator.store)
        self._refused = False
        """Whether the notice says why a source was refused. It stays until the next change."""
        self._checked: CheckedPuzzle | None = None
        self._findings: Findings | None = None
        puzzle = self._draft.state.whole
        self.board = SettingBoard(Scene(position_of(puzzle)))
        self._tools = SettingTools(self.board, puzzle, self._edit)
        self._pad = Pad(puzzle.variant.size, is_compact=True)
        self._puzzle_list = PuzzleList()
        self._report_text = label(role="notice-text", wrap=True)
        self._play = Button(tr("Play this puzzle"), self._play_draft, "primary", "play")
        self._build_layout()
        self.board.select(self._draft.cell)
        self.board.selection_changed.connect(self._draw)
        self.board.digit_typed.connect(self._type)
        self.board.entered.connect(lambda: self._play.click())
        self._tools.tool_chosen.connect(self._follow_tool)
        self._pad.pressed.connect(self._toggle)
        self._puzzle_list.failed.connect(self.show_error)
        self._puzzle_list.currentRowChanged.connect(self._choose_row)
        self._puzzle_list.row_rated.connect(self._row_rated)
        self._puzzle_list.itemActivated.connect(lambda: self._play.click())
        if source is None:
            self._refresh()
        else:
            self._read(source)

    def _build_layout(self) -> None:
        self._undo = self.add_command(UNDO, partial(self._move, -1))
        self._redo = self.add_command(REDO, partial(self._move, 1))
        self._analyse = self.add_command(_ANALYSE, self._switch_analysis, toggle=True)
        self.menu_actions.append(None)
        self._copies = {
            one: self.add_command(one, partial(self._copy, one)) for one in sharing.COPY_COMMANDS
        }
        self._print = Button(tr("Print"), self._print_draft, "step")
        self.build_layout(
            self.board,
            tr("Own puzzle"),
            row(
                Button(tr("Paste"), self._paste, "step"),
                Button(tr("Open…"), self.navigator.choose_file, "step"),
                Button(tr("Samples"), partial(self._read, SAMPLES), "step"),
                gap=4,
            ),
            row(
                ActionButton(self._undo, tr("Undo"), "step"),
                ActionButton(self._redo, tr("Redo"), "step"),
                Button(tr("Clear"), self._clear, "step"),
                gap=4,
            ),
            *(self._tools, self._pad, self._puzzle_list, self.notice, self._report_text, STRETCH),
            framed(
                row(
                    ActionButton(self._analyse, tr("Analyse"), "step"),
                    self._print,
                    MenuButton(tr("Share"), list(self._copies.values()), "step"),
                    gap=4,
                )
            ),
            self._play,
            expanding=[self._puzzle_list],
        )

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._draft.set_cell(self.board.current)
        if not event.spontaneous():
            self._puzzle_list.close_workers()

    # Reading

    def _paste(self) -> None:
        self._read(text_of(QGuiApplication.clipboard().mimeData()))

    def _read(self, source: Path | str) -> None:
        self._show_state()
        self.notice.show_text(tr("Reading…"))
        self._puzzle_list.read(
            source, 0, partial(self._take, source), partial(self._refuse, source)
        )

    def _take(self, source: Path | str, puzzles: list[CheckedPuzzle]) -> None:
        first = puzzles[0] if puzzles else CheckedPuzzle(0, None, NO_PUZZLE)
        if len(puzzles) > 1:
            self._draft.set_source(source)
            self._puzzle_list.fill(source, puzzles)
            self._choose_row(next((at for at, one in enumerate(puzzles) if not one.fault), 0))
            self._puzzle_list.setFocus()
        elif first.puzzle is None:
            self._refuse(source, _fault_of(first) or NO_PUZZLE)
        elif isinstance(source, Path) and not first.fault:
            self._begin(first)
        else:
            self._change(EditorState.of(first.puzzle, first.marks), first)
            self.board.select(0)
            self.board.setFocus()

    def _refuse(self, source: Path | str, reason: Message) -> None:
        """Say why the source gives no puzzle, and leave the draft as it is."""
        self._refused = True
        self.show_error(reason, source.name[:60] if isinstance(source, Path) else "")
        self._refresh()

    def _reopen_list(self, index: int) -> None:
        source = self._draft.source

        def fail(reason: Message) -> None:
            self._draft.forget_list()
            self._refuse(source, reason)

        def fill(puzzles: list[CheckedPuzzle]) -> None:
            if index < len(puzzles):
                self._puzzle_list.fill(source, puzzles)
                self._refresh()
                self._puzzle_list.setFocus()
            else:
                fail(Message("the list of puzzles has changed"))

        self._puzzle_list.read(source, index, fill, fail)

    # Editing

    def _choose_row(self, index: int) -> None:
        if 0 <= index < len(self._puzzle_list.puzzles):
            checked = self._puzzle_list.puzzles[index]
            self._change(_state_of(checked, index))

    def _type(self, digit: int) -> None:
        self._tools.forget_typing()
        self._edit(editing.with_given(self._draft.state.whole, self.board.current, digit), False)

    def _toggle(self, digit: int) -> None:
        self._type(0 if self._draft.state.whole.givens[self.board.current] == digit else digit)

    def _edit(self, puzzle: Puzzle, amends: bool) -> None:
        old = self._draft.state
        is_same_grid = len(puzzle.givens) == len(old.puzzle)
        state = (
            EditorState.of(puzzle, old.marks, old.row) if is_same_grid else EditorState.of(puzzle)
        )
        if state.whole == old.whole:
            self._tools.forget_typing()
        else:
            self._change(replace(state, edited=True), amends=amends)

    def _clear(self) -> None:
        self._change(EditorState.of(editing.blank(self._draft.state.whole.variant.size)))
        self.board.select(0)
        self.board.setFocus()

    def _follow_tool(self) -> None:
        """Whoever draws constraints is setting, and so is not kept from the solution."""
        if not self._tools.types_givens:
            self._draft.set_analysing(True)
        self._refresh()

    def _switch_analysis(self) -> None:
        self._draft.set_analysing(not self._draft.is_analysing)
        self._refresh()

    def _change(
        self, state: EditorState, checked: CheckedPuzzle | None = None, *, amends: bool = False
    ) -> None:
        self._refused = False
        if state.row is None:
            self._puzzle_list.stop_reading()
        if not state.edited:  # it was read, and may be one that the player wants to solve
            self._tools.forget_typing()
            if any(state.whole.givens) or state.whole.variant.constraints:
                self._draft.set_analysing(False)
        self._draft.push(state, amends=amends)
        self._refresh(checked)

    def _move(self, steps: int) -> None:
        before, self._refused = self._draft.state.puzzle, False
        self._puzzle_list.stop_reading()
        self._draft.move(steps)
        self._tools.forget_typing()
        self._refresh()
        cells = enumerate(zip(before, self._draft.state.puzzle, strict=False))
        if len(changed := [at for at, (old, new) in cells if old != new]) == 1:
            self.board.select(changed[0])
        self.board.setFocus()

    # Showing

    def _refresh(self, checked: CheckedPuzzle | None = None) -> None:
        """Show the draft and check it, unless its `checked` is known."""
        self._show_state()
        state, listed = self._draft.state, self._puzzle_list.puzzles
        if state.row is not None and state.row >= len(listed):
            self._reopen_list(state.row)
        elif state.row is not None and self._is_on_show(listed[state.row]):
            checked = listed[state.row]
        puzzle, is_analysing = state.whole, self._draft.is_analysing
        clues = sum(map(bool, puzzle.givens)) + len(puzzle.variant.constraints)
        is_begun = clues >= (
            _FEWEST_GIVENS if puzzle.variant.is_classic and not is_analysing else 1
        )
        if checked:
            self._report(checked)
        if (uneven := uneven_regions(puzzle)) and state.edited:
            self.show_error(uneven)
        elif checked and not is_analysing:
            if checked.pending and checked not in listed:  # the list rates its own rows
                self.worker.submit(partial(rated, checked), self._report, self.show_error)
        elif is_begun or state.marks or self.board.scene.conflicts or checked:
            job = partial(examined, state, is_analysing)
            self.worker.stream(job, self._receive, lambda: None, self.show_error)
        elif not self._tools.types_givens:
            self.notice.clear()
        elif not self._refused:
            self.notice.show_text(
                tr(
                    "Type the givens row by row, with 0 or Space for an empty cell. "
                    "Or paste a puzzle, or drop a file here."
                )
            )

    def _show_state(self) -> None:
        self.worker.cancel()
        self._checked = self._findings = None
        index, puzzle = self._draft.state.row, self._draft.state.whole
        has_list = index is not None and index < len(self._puzzle_list.puzzles)
        self._puzzle_list.setVisible(has_list)
        self._pad.set_size(puzzle.variant.size)
        self._pad.setVisible(index is None and self._tools.types_givens)
        self._tools.show_puzzle(puzzle)
        if index is not None and has_list:
            self._puzzle_list.select_quietly(index)
        self._undo.setEnabled(self._draft.can_move(-1))
        self._redo.setEnabled(self._draft.can_move(1))
        self._analyse.setChecked(self._draft.is_analysing)
        for command, action in self._copies.items():
            action.setEnabled(sharing.can_copy(command, position_of(puzzle)))
        for button in (self._play, self._print):
            button.setEnabled(False)
        self._report_text.setText(tr("Thinking…"))
        self._report_text.setVisible(self._draft.is_analysing and self._report_text.isVisible())
        self._draw()

    def _is_on_show(self, checked: CheckedPuzzle) -> bool:
        return self._draft.state == _state_of(checked, self._draft.state.row)

    def _row_rated(self, index: int) -> None:
        checked = self._puzzle_list.puzzles[index]
        if index == self._draft.state.row and self._is_on_show(checked):
            self._report(checked)

    def _receive(self, item: CheckedPuzzle | Findings) -> None:
        if isinstance(item, CheckedPuzzle):
            self._report(item)
        else:
            self._findings = item
            self._report_text.setText(describe_findings(self._draft.state.whole, item))
            self._report_text.show()
            self._draw()

    def _report(self, checked: CheckedPuzzle) -> None:
        self._checked = checked
        for button in (self._play, self._print):
            button.setEnabled(checked.fault is None)
        if self._refused:
            return
        if fault := _fault_of(checked):
            self.show_error(fault)
        elif checked.puzzle and checked.puzzle.variant.unknown:
            self.notice.show_text(translate(UNKNOWN_RULES), "hint")
        elif checked.level or checked.pending:
            self.notice.show_text(tr("It has exactly one solution."), "good", difficulty(checked))
        else:
            text = tr("It has exactly one solution, but needs techniques beyond the hints.")
            self.notice.show_text(text, "good", difficulty(checked))

    def _draw(self) -> None:
        state, board = self._draft.state, self.board
        position = marked_position(state.whole, state.marks)
        cursor = min(board.current, len(position.digits) - 1)
        selected = frozenset({cursor, *board.path, *self._tools.path})
        clashing = position.variant.conflicts(position.digits)
        scene = Scene(position, selected, cursor, conflicts=clashing, coordinates=True)
        board.show_scene(with_findings(scene, self._findings) if self._findings else scene)
        entries = position_of(editing.blank(position.variant.size), position.givens)
        self._pad.show_digits(counted_digits(entries))

    # Playing and sharing

    def _play_draft(self) -> None:
        """A classic grid is cleared for the next, since the game keeps it. A set puzzle stays."""
        if checked := self._checked:
            if self._draft.state.row is None and not self._draft.state.fpuzzles:
                self._clear()
            self._begin(checked, is_seen=self._draft.is_analysing)

    def _begin(self, checked: CheckedPuzzle, *, is_seen: bool = False) -> None:
        if checked.puzzle:
            saved = new_game(
                "sudoku", OWN_LEVEL, deal_of(checked.puzzle, checked.marks, checked.rating)
            )
            self.navigator.start_saved(replace(saved, hints=int(is_seen)))

    def _print_draft(self) -> None:
        if self._checked:
            back = partial(
                self.navigator.show_game_page, "sudoku", partial(EditorPage, self.navigator, None)
            )
            self.navigator.show_game_page(
                "sudoku", partial(print_page, self.navigator, self._checked.puzzle, back)
            )

    def _copy(self, command: Command) -> None:
        """With the solution if it is known, by which other programs check a solver's answer."""
        state = self._draft.state
        puzzle = (self._checked and self._checked.puzzle) or state.whole
        self.notice.show_text(sharing.copy(command, marked_position(puzzle, state.marks)), "good")


def _state_of(checked: CheckedPuzzle, index: int | None) -> EditorState:
    return EditorState.of(checked.puzzle or editing.blank(9), checked.marks, index)


def _fault_of(checked: CheckedPuzzle) -> Message | None:
    return at_line(checked.line, checked.fault) if checked.fault and checked.line else checked.fault
