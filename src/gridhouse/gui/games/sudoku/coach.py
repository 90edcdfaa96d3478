"""Everything that helps the player: hints in three presses, checking, and the solution."""

from collections.abc import Callable, Iterable

from gridhouse.games.sudoku import checking
from gridhouse.games.sudoku.hints import Hint, Remedy, Trouble, find_hint
from gridhouse.games.sudoku.rules import Position, edit_of
from gridhouse.gui.common.notice import Notice, Offer
from gridhouse.gui.common.sound import Sounds
from gridhouse.gui.games.sudoku.scene import Marks, marks_for
from gridhouse.play.session import Session
from gridhouse.text.language import say, tr
from gridhouse.text.sudoku import hints as wording


class Coach:
    """What it shows lasts until the position changes or the player dismisses it."""

    def __init__(
        self,
        session: Session[Position],
        notice: Notice,
        sounds: Sounds,
        play: Callable[[str], object],
        redraw: Callable[[], object],
    ) -> None:
        self._session = session
        self._notice = notice
        self._sounds = sounds
        self._play = play
        self._redraw = redraw
        self._hint: Hint | None = None
        self._explained = False
        self.marks: Marks | None = None
        self.wrong: frozenset[int] = frozenset()
        self.shows_solution = False

    def forget(self) -> None:
        self._hint, self._explained = None, False
        self.marks, self.wrong, self.shows_solution = None, frozenset(), False
        self._notice.clear()

    def dismiss(self) -> None:
        self.forget()
        self._redraw()

    def hint(self) -> None:
        hint, position = self._hint, self._session.state
        close: Offer = (tr("Close"), self.dismiss)
        if hint is None:
            self._begin()
            hint = self._hint = find_hint(position)
            self.marks = Marks(base=hint.region)
            offers = [(tr("Tell me more"), self.hint), close]
            self._notice.say(say(wording.where_to_look(hint)), "hint", offers=offers)
            self._sounds.play("hint")
        elif not self._explained:
            self._explained = True
            self.marks = marks_for(hint, position)
            if isinstance(hint.advice, Remedy) and hint.advice.trouble is Trouble.WRONG_ENTRY:
                self.wrong = frozenset({hint.advice.cell})
            title, text = say(wording.hint_title(hint)), say(wording.explain_hint(hint))
            self._notice.say(text, "hint", title, [(tr("Apply"), self.hint), close])
        else:
            self._play(hint.move)
        self._redraw()

    def check(self) -> None:
        self._begin()
        wrong = checking.wrong_entries(self._session.state)
        self.wrong = frozenset(wrong)
        offers = [(tr("Back to my first mistake"), self.go_back)] if wrong else []
        self._notice.say(say(wording.check_report(wrong)), "error" if wrong else "good", "", offers)
        self._sounds.play("refuse" if wrong else "hint")
        self._redraw()

    def reveal(self, cells: Iterable[int]) -> None:
        position = self._session.state
        solution = checking.solution_of(position.givens)
        self._begin()
        edits = [edit_of([cell], "=", [solution[cell]]) for cell in cells]
        self._play(" ".join(edits))
        if self._session.state is position:
            self._notice.say(tr("That is already right."), "good")
            self._redraw()

    def go_back(self) -> None:
        self._begin()
        history = self._session.history
        cursor = checking.before_first_mistake(history.states)
        undone = history.cursor - cursor
        if undone:
            self._session.go_to(cursor)
            self._notice.say(tr("Back before the mistake. Moves undone: {count}.", count=undone))
        else:
            self._notice.say(tr("There is no mistake on the board."), "good")
        self._redraw()

    def toggle_solution(self) -> None:
        """Only a view: the player's own entries stay as they are beneath it."""
        if self.shows_solution:
            self.forget()
        else:
            self._begin()
            self.shows_solution = True
            offers = [(tr("Hide it"), self.dismiss), (tr("Give up"), self._session.give_up)]
            self._notice.say(tr("Your own entries are kept."), "hint", tr("The solution"), offers)
        self._redraw()

    def _begin(self) -> None:
        self.forget()
        self._session.count_help()
