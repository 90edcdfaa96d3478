"""The Sudoku page: turns what the player does into moves, and the position into a scene."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent

from gridhouse.core.errors import GridhouseError, IllegalMoveError
from gridhouse.core.message import Message
from gridhouse.games.sudoku import checking, gestures, rules
from gridhouse.games.sudoku.grid import HOUSES, HOUSES_OF, PEERS, conflicts, to_text
from gridhouse.games.sudoku.preferences import SudokuPreferences
from gridhouse.games.sudoku.referee import judge
from gridhouse.games.sudoku.rules import Position
from gridhouse.gui.common.commands import HINT
from gridhouse.gui.common.game_page import GamePage
from gridhouse.gui.common.host import Host
from gridhouse.gui.common.table import Table
from gridhouse.gui.common.widgets import Tool, action_button, row
from gridhouse.gui.games.sudoku import commands
from gridhouse.gui.games.sudoku.board import Board
from gridhouse.gui.games.sudoku.coach import Coach
from gridhouse.gui.games.sudoku.pad import Pad
from gridhouse.gui.games.sudoku.scene import Scene
from gridhouse.play.session import Ending
from gridhouse.text.language import say, sentence, tr
from gridhouse.text.sudoku.hints import FULL_BUT_WRONG, describe_cell


class SudokuPage(GamePage[Position]):
    def __init__(self, host: Host, table: Table[Position]) -> None:
        super().__init__(host, table)
        if self._preferences.start_with_notes and not self.session.history.length:
            self.session.play(rules.FILL_NOTES)
        self.board = Board(Scene(self.session.state))
        self.pad = Pad()
        self._coach = Coach(self.session, self.notice, host.sounds, self._play, self.show_state)
        self._shown = self.session.state
        self._held = 0
        """The digit in hand, when digits are chosen first."""
        self._refused: frozenset[int] = frozenset()
        self.board.selection_changed.connect(self.show_state)
        self.board.digit_typed.connect(self._choose_digit)
        self.board.cell_pressed.connect(self._place_held)
        self.pad.pressed.connect(self._choose_digit)
        self._build_controls()

    def _build_controls(self) -> None:
        coach = self._coach
        self._notes = self.command(commands.NOTES, self.show_state, toggle=True)
        self._digit_first = self.command(commands.DIGIT_FIRST, self._switch_input, toggle=True)
        self.command(commands.FILL_NOTES, lambda: self._play(rules.FILL_NOTES))
        erase = self.command(commands.ERASE, lambda: self._enter(0, as_note=False))
        self.command(commands.CLEAR, lambda: self._play(rules.CLEAR))
        self.menu_actions.append(None)
        hint = self.command(HINT, coach.hint)
        check = self.command(commands.CHECK, coach.check)
        self._reveal = self.command(
            commands.REVEAL,
            lambda: coach.reveal(self._own_cells()),
            lambda: bool(self._own_cells()),
        )
        self.command(commands.FIRST_MISTAKE, coach.go_back)
        self._solution = self.command(commands.SOLUTION, coach.toggle_solution, toggle=True)
        self.menu_actions += [None, commands.COPY.action(self, self._copy)]
        tools = row(
            Tool(self.undo, tr("Undo"), "undo"),
            Tool(self.redo, tr("Redo"), "redo"),
            Tool(erase, tr("Erase"), "erase"),
            Tool(self._notes, tr("Notes"), "pencil"),
            Tool(self._digit_first, tr("Stamp"), "stamp"),
            gap=2,
        )
        helpers = row(
            action_button(hint, tr("Hint"), icon="bulb"),
            action_button(check, tr("Check"), icon="check"),
        )
        self.furnish(self.board, self.pad, tools, helpers)

    @property
    def _preferences(self) -> SudokuPreferences:
        return self.host.store.settings.section("sudoku", SudokuPreferences)

    def show_state(self) -> None:
        position, preferences, coach = self.session.state, self._preferences, self._coach
        if position is not self._shown:
            self._shown, self._refused = position, frozenset()
            coach.forget()
        if not preferences.digit_first:
            self._held = 0
        self._digit_first.setChecked(preferences.digit_first)
        self._solution.setChecked(coach.shows_solution)
        self._reveal.setEnabled(self.table.live and bool(self._own_cells()))
        self.pad.setEnabled(self.table.live)
        self.pad.show_digits(position.digits, self._held, notes=self._notes.isChecked())
        self.board.show_scene(self._scene(position, preferences))
        self.board.setAccessibleDescription(say(describe_cell(position, self.board.current)))

    def _scene(self, position: Position, preferences: SudokuPreferences) -> Scene:
        board, coach, ending = self.board, self._coach, self.session.ending
        if ending is Ending.GAVE_UP or (coach.shows_solution and not ending):
            return Scene(position, solution=checking.solution_of(position.givens))
        if ending:
            return Scene(position)
        against_solution = preferences.checking == "solution"
        wrong = frozenset(checking.wrong_entries(position) if against_solution else ())
        if wrong and not self.session.facts.hints:  # the setting was changed in mid-game
            self.session.count_help()
        calm = coach.marks is None  # a hint is easier to read with nothing else lit
        lone = calm and len(board.selected) == 1
        digit = self._held or (position.digits[board.current] if lone else 0)
        return Scene(
            position,
            selected=board.selected if calm else frozenset(),
            cursor=board.current,
            related=frozenset(
                PEERS[board.current] if lone and preferences.highlight_houses else ()
            ),
            digit=digit if calm and preferences.highlight_equals else 0,
            conflicts=self._refused
            | (frozenset() if preferences.checking == "none" else conflicts(position.digits)),
            wrong=wrong | coach.wrong,
            marks=coach.marks,
            coordinates=preferences.coordinates or not calm or bool(coach.wrong),
        )

    def celebrate(self) -> None:
        self.board.ripple(range(81), self.board.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.table.live:
            self._held, self._refused = 0, frozenset()
            self._coach.forget()
            self.board.select(self.board.current)
            self.board.setFocus()
        else:
            event.ignore()

    def _own_cells(self) -> list[int]:
        return sorted(cell for cell in self.board.selected if not self.session.state.givens[cell])

    def _switch_input(self) -> None:
        digit_first = self._digit_first.isChecked()
        self.host.store.settings.change("sudoku", digit_first=digit_first)
        self._coach.dismiss()
        if digit_first:
            self.notice.say(tr("Choose a digit, then the cells that take it."))

    def _choose_digit(self, digit: int, as_note: bool) -> None:
        if digit and self._preferences.digit_first and not as_note:
            self._held = 0 if digit == self._held else digit
            self.show_state()
        else:
            self._enter(digit, as_note=as_note)

    def _place_held(self, as_note: bool) -> None:
        position, cell = self.session.state, self.board.current
        if self._held and position.givens[cell]:
            self._held = position.givens[cell]
            self.show_state()
        elif self._held:
            self._enter(0 if position.digits[cell] == self._held else self._held, as_note=as_note)

    def _enter(self, digit: int, *, as_note: bool) -> None:
        if self.table.live:
            as_note = as_note or self._notes.isChecked()
            move = gestures.move_for(
                self.session.state, self.board.selected, digit, as_note=as_note
            )
            self._play(move)

    def _play(self, move: str) -> None:
        session, before = self.session, self.session.state
        self._coach.forget()
        self._refused = frozenset()
        try:
            verdict = judge(before, session.rules.apply(before, move), self._preferences.checking)
            session.count(help_taken=verdict.helped, mistake=bool(verdict.fault))
            if verdict.fault and verdict.refused:
                self._refused = frozenset(verdict.cells[1:])
                self.board.swell(self._refused)
                raise IllegalMoveError(verdict.fault)
            session.play(move)
        except GridhouseError as error:
            self._complain(error.message)
        else:
            self._acknowledge(before, verdict.fault)
        self.show_state()

    def _complain(self, reason: Message) -> None:
        if self.session.ending is None:
            self.notice.say(sentence(reason), "error")
            self.host.sounds.play("refuse")

    def _acknowledge(self, before: Position, fault: Message | None) -> None:
        after = self.session.state
        entered = checking.entered_cells(before, after)
        self.board.swell(entered)
        if self.session.ending or after is before:
            return
        houses = [HOUSES[house] for cell in entered for house in HOUSES_OF[cell]]
        full = [cells for cells in houses if len({after.digits[c] for c in cells} - {0}) == 9]
        if fault:
            self._complain(fault)
        elif full:
            self.board.ripple([cell for cells in full for cell in cells], entered[0])
            self.host.sounds.play("complete")
        else:
            erased = after.digits != before.digits
            self.host.sounds.play("place" if entered else "erase" if erased else "note")
        if all(after.digits):
            self.notice.say(say(FULL_BUT_WRONG), "error", offers=[(tr("Check"), self._coach.check)])

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(to_text(self.session.state.givens))
        if self.session.ending is None:
            self._coach.dismiss()
            self.notice.say(tr("The puzzle was copied as one line of text."))
