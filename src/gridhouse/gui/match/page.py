"""The base class of the pages of two-player games."""

from contextlib import suppress
from functools import partial
from typing import Generic, NamedTuple, cast

from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication, QHideEvent, QPainter, QShowEvent
from PySide6.QtWidgets import QWidget

from gridhouse.core.engine import Assessment
from gridhouse.core.errors import GridhouseError
from gridhouse.core.message import Message
from gridhouse.core.rules import State
from gridhouse.gui.match import commands
from gridhouse.gui.match.analyser import Analyser
from gridhouse.gui.match.commentary import Commentary
from gridhouse.gui.match.computer_players import ComputerPlayers
from gridhouse.gui.match.draw_and_resign import DrawAndResign
from gridhouse.gui.match.evaluation_graph import EvaluationGraph
from gridhouse.gui.match.history_view import HistoryView
from gridhouse.gui.match.move_list import MoveList
from gridhouse.gui.match.scoreboard import PaintSide, Scoreboard
from gridhouse.gui.pages.game_page import GamePage
from gridhouse.gui.pages.navigator import Navigator, StudyRequest
from gridhouse.gui.pages.session_controller import SessionController
from gridhouse.gui.widgets.accessibility import announce
from gridhouse.gui.widgets.buttons import ToolButton
from gridhouse.gui.widgets.commands import HINT
from gridhouse.gui.widgets.layouts import Item, framed, row
from gridhouse.gui.widgets.notice import Notice, NoticeAction
from gridhouse.i18n.language import tr, translate
from gridhouse.i18n.match_text import describe_hint, player_names
from gridhouse.play.match import Match


class DisplayedPosition(NamedTuple, Generic[State]):
    """What the board should show."""

    state: State
    playable: bool = False
    """Whether a person may move in it now."""
    suggested: str | None = None
    """A hint, or a review's better move."""
    mistaken: str | None = None
    """The move that a review calls a mistake."""


class MatchPage(GamePage[State]):
    """A match's panel, hints and review. A game adds its board, and the methods below."""

    undo_command = commands.TAKE_BACK
    has_study_board = False
    """If so, reviews take place there."""

    def __init__(
        self, navigator: Navigator, controller: SessionController[State], paint_side: PaintSide
    ) -> None:
        super().__init__(navigator, controller)
        self.match = match = cast(Match[State], controller.session)
        self._history_view = history_view = HistoryView(self)
        self._hint: str | None = None
        self._seen = (match.moves, match.ending)
        self._notice_key: object = None
        self._computers = ComputerPlayers(self, controller.game, match, navigator.store.settings)
        self._computers.changed.connect(self.refresh)
        self._analyser = Analyser(self, match, navigator.store.settings, self._on_analysis_failed)
        self._analyser.reviewed.connect(self._on_review_progress)
        self._draw_and_resign = DrawAndResign(
            match, self.notice, self._analyser, self.refresh_notice
        )
        self._commentary = Commentary(
            self.notice,
            controller.game,
            match,
            self.format_move,
            history_view.show_position,
            self._play_on,
            self.review,
            self._rematch,
        )
        self._scoreboard = Scoreboard(match, paint_side)
        self._prompt = Notice()  # apart from `notice`, so that a refusal leaves its buttons there
        self._graph, self._moves = EvaluationGraph(paint_side), MoveList()
        self._graph.position_selected.connect(history_view.show_position)
        self._moves.position_selected.connect(history_view.show_position)
        self._build_commands()

    # What a game's page provides

    def update_board(self, view: DisplayedPosition[State]) -> None:
        """Bring the board up to date."""
        raise NotImplementedError

    def paint_picture(self, painter: QPainter, area: QRectF) -> None:
        """Paint the position being shown, with no hints or pointer."""
        raise NotImplementedError

    def comment_on_position(self) -> None:
        """Show any notice that the person to move should see, such as a check."""

    def format_move(self, cursor: int, move: str) -> str:
        """A move at that cursor, as players write it."""
        return move

    def is_numbered(self, cursor: int) -> bool:
        """Whether the list shows a number before the move at that cursor."""
        return not cursor or self.match.number_of(cursor) != self.match.number_of(cursor - 1)

    def moves_text(self) -> str:
        """The moves for the clipboard."""
        return self.match.game.move_list(self.match.transcript(("", "")))

    def describe_move(self, before: State, move: str, after: State) -> str:
        side = self.match.game.side_name(before, self.match.game.to_move(before))
        return tr("{name}: {reason}", name=side, reason=move)

    def move_sound(self) -> str:
        return "place"

    # The panel

    def build_match_layout(
        self, board: QWidget, *controls: Item, in_place_of_moves: QWidget | None = None
    ) -> None:
        """A page without the list of moves also counts draws apart, and not as half points."""
        self.progress_bar.hide()
        self._lists_moves = self._scoreboard.counts_halves = in_place_of_moves is None
        last = in_place_of_moves or self._moves
        if in_place_of_moves:
            self._moves.setParent(self)  # so that it is deleted with the page
            self._moves.hide()
        panel = (self._scoreboard, self._tools, self._graph, *controls, self._steps, last)
        self.build_layout(board, *panel, self._prompt, expanding=last)

    def _build_commands(self) -> None:
        match, command = self.match, self.add_command
        any_time = partial(command, any_time=True)
        hint = command(HINT, self._ask_for_hint, lambda: self._playable)
        draw = command(commands.DRAW, self._draw_and_resign.offer_draw, lambda: self._playable)
        resign = command(
            commands.RESIGN,
            self._draw_and_resign.ask_to_resign,
            lambda: bool(match.info.human_sides),
        )
        command(
            commands.HAND_OVER, self._computers.take_over, lambda: len(match.info.human_sides) == 2
        )
        self.menu_actions.append(None)
        self._steps = framed(self._history_view.buttons())
        any_time(commands.PLAY_ON, self._play_on, lambda: self._history_view.active)
        any_time(commands.REVIEW, self.review, lambda: bool(match.ending and match.moves))
        if self.has_study_board:
            any_time(commands.STUDY, self._study)
        any_time(commands.REMATCH, self._rematch, lambda: match.can_rematch)
        self.menu_actions.append(None)
        any_time(commands.COPY, self._copy, lambda: bool(match.moves))
        any_time(commands.PICTURE, lambda: self.navigator.save_picture(self.paint_picture))
        self.menu_actions.append(None)
        self.redo.setVisible(match.can_restart)  # a move taken back over the network is gone
        tools = (
            ToolButton(hint, tr("Hint"), "bulb"),
            ToolButton(self.undo, tr("Take back"), "undo"),
            ToolButton(self.redo, tr("Redo"), "redo"),
            ToolButton(draw, tr("Draw"), "equal"),
            ToolButton(resign, tr("Resign"), "flag"),
        )
        buttons = row(gap=0)
        for tool in tools:
            buttons.addWidget(tool, max(5, len(tool.text())))  # a longer word gets more room
        self._tools = framed(buttons)

    # Showing the match

    @property
    def _playable(self) -> bool:
        return (
            self.controller.is_playable
            and self.match.player_to_move.is_person
            and not self._history_view.active
        )

    def refresh(self) -> None:
        match = self.match
        if (match.moves, match.ending) != self._seen:
            advanced = len(match.moves) > len(self._seen[0])
            self._seen, self._hint = (match.moves, match.ending), None
            self._analyser.cancel()
            if not advanced or match.ending:
                self._history_view.stop()
            if advanced:
                self.navigator.sounds.play(self.move_sound())
        self._computers.follow(live=self.controller.is_playable and self.isVisible())
        super().refresh()

    def show_state(self) -> None:
        match, shown, review = self.match, self._history_view.shown, self._analyser.review
        names = player_names(self.controller.game, match)
        self._scoreboard.show_players(names, thinking=self._computers.thinking)
        if self._lists_moves:
            self._moves.show_moves([self._entry(*one) for one in enumerate(match.moves)], shown)
        self._steps.setVisible(self._lists_moves or self._history_view.active or bool(review))
        self._graph.setVisible(review is not None)
        if review:
            marked = [one.cursor for one in review.turning_points]
            self._graph.plot(review.advantages, marked, len(match.moves), shown)
        is_spectator = not (match.can_restart or match.info.human_sides)
        self._tools.setVisible(review is None and not is_spectator)
        playable = self._playable
        view = DisplayedPosition(
            match.history.state_at(shown), playable, self._hint if playable else None
        )
        if turning := review.turning_point_at(shown) if review else None:
            view = view._replace(suggested=turning.better, mistaken=turning.played)
        self.update_board(view)
        reviewed = review and (shown in review.advantages, review.next_cursor is None)
        situation = (
            shown,
            self._seen,
            self.controller.is_playable,
            self._computers.error,
            reviewed,
        )
        if situation != self._notice_key:
            self._notice_key = situation
            self._update_notice()
            self._update_prompt()

    def _entry(self, cursor: int, move: str) -> str:
        match, review = self.match, self._analyser.review
        number = f"{match.number_of(cursor)}.  " if self.is_numbered(cursor) else ""
        is_mistake = bool(review and review.turning_point_at(cursor))
        return number + self.format_move(cursor, move) + " ?" * is_mistake

    def show_time(self) -> None:
        super().show_time()
        self._scoreboard.show_clocks()

    def refresh_notice(self) -> None:
        """Put the notice back to what the position itself calls for."""
        self._notice_key = None
        self.refresh()

    def _update_notice(self) -> None:
        match, computers, had_focus = self.match, self._computers, self.notice.has_action_focus
        self.notice.clear()
        if self._history_view.active:
            self._commentary.on_position(self._history_view.shown, self._analyser.review)
        elif match.ending:
            self._commentary.on_ending(self._analyser.review)
        elif computers.error:
            actions: list[NoticeAction] = [(tr("Try again"), computers.try_again)]
            actions += [(tr("Use our own"), computers.take_over)] * bool(
                match.player_to_move.engine
            )
            self.notice.show_text(translate(computers.error), "error", actions=actions)
        elif self.controller.paused and not self.controller.hides_board:
            resume = partial(self.controller.set_paused, False)
            self.notice.show_text("", title=tr("Paused"), actions=[(tr("Resume"), resume)])
        elif self._playable:
            self.comment_on_position()
        if had_focus:
            self.notice.focus_action()

    def _update_prompt(self) -> None:
        had_focus = self._prompt.has_action_focus
        self._prompt.clear()
        if prompt := self.match.game.prompt(self.match.state) if self._playable else None:
            choices = prompt.choices.items()
            actions = [(translate(name), partial(self.play, move)) for move, name in choices]
            self._prompt.show_choices(translate(prompt.text), actions)
        if had_focus:
            self._prompt.focus_action()

    def announce_ending(self) -> None:
        match = self.match
        if match.outcome and self.isVisible():
            beaten = len(match.info.human_sides) == 1 and not match.won
            drawn = match.outcome.winner is None
            self.navigator.sounds.play("complete" if drawn else "lose" if beaten else "win")
            self.notice.focus_action()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._analyser.review:
            self._analyser.start_review()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._computers.close()
        self._analyser.close()

    def dismiss(self) -> None:
        self._hint = None
        self._history_view.stop()
        if self.match.ending is None:
            self._analyser.cancel()
        self.refresh_notice()

    # The player's actions

    def play(self, move: str) -> None:
        if self._playable:
            try:
                self.match.play(move)
            except GridhouseError as error:
                self.refuse(error.message)
        else:
            self.show_current_position()

    def show_current_position(self) -> None:
        if self.match.ending is None and self._history_view.active:
            self._history_view.show_position(self.match.history.cursor)

    def can_undo_move(self) -> bool:
        """Whether undo is possible. After the end it is, and starts a new game from there."""
        can_branch = self.match.ending is not None and self.match.can_restart
        return (self.controller.is_playable or can_branch) and self.match.last_turn is not None

    def undo_move(self) -> None:
        if (cursor := self.match.last_turn) is not None:
            self._go_back_to(cursor)

    def _play_on(self) -> None:
        self._go_back_to(self._history_view.shown)

    def _go_back_to(self, cursor: int) -> None:
        if self.match.ending:
            self.navigator.start_saved(self.match.branch(cursor))
        else:
            self.match.go_to(cursor)

    def _rematch(self) -> None:
        if saved := self.match.rematch():
            self.navigator.start_saved(saved)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.moves_text())
        if self.match.ending is None:
            self.notice.show_text(tr("The moves are on the clipboard."))

    # Hints and the review

    def _ask_for_hint(self) -> None:
        if self._hint is None:
            self.notice.show_text(tr("Thinking…"), "hint")
            self._analyser.assess(self._show_hint)
        else:
            self.play(self._hint)

    def _show_hint(self, assessment: Assessment) -> None:
        self._hint = assessment.move
        self.match.count_help()
        if self._playable:
            written = self.format_move(self._history_view.shown, assessment.move)
            if written != assessment.move and self.match.game.prompt(self.match.state):
                written = f"“{written}”"  # the name of a step, which is no noun
            actions = [(tr("Play it"), partial(self.play, assessment.move))]
            self.notice.show_text(
                describe_hint(written, assessment.advantage), "hint", actions=actions
            )
            self.navigator.sounds.play("hint")
            if written != assessment.move:  # notation is hard to follow by ear
                state, move = self.match.state, assessment.move
                announce(self, self.describe_move(state, move, self.match.rules.apply(state, move)))

    def review(self) -> None:
        """Go to the next turning point, or to the end after the last."""
        if self.has_study_board:
            self._study(review=True)
            return
        end = self.match.history.cursor
        stops = [one.cursor for one in self._analyser.start_review().turning_points] + [end]
        self._history_view.show_position(
            next((cursor for cursor in stops if cursor > self._history_view.shown), stops[0])
        )

    def count_analysis_as_help(self) -> None:
        if self.match.ending is None and self.match.moves:
            self.match.record_check(help_taken=True, mistake=False)

    def _study(self, *, review: bool = False) -> None:
        """Open the game as the library has it, or a copy of it if it is not there."""
        self.count_analysis_as_help()
        library, match, source = self.navigator.library, self.match, None
        if match.ending:
            with suppress(OSError):  # which was reported when the game ended
                source = library.played(match.snapshot())
        if records := library.catalog.records_of(match.game.id):
            tree = records.tree_of(match.transcript(player_names(match.game, match)))
            request = StudyRequest(source or tree, match.plies_at(self._history_view.shown), review)
            self.navigator.show_study(match.game.id, request)

    def _on_review_progress(self) -> None:
        review = self._analyser.review
        if review and review.next_cursor is None and not self._history_view.active:
            self.review()
        else:
            self.refresh()

    def _on_analysis_failed(self, reason: Message) -> None:
        actions = [(tr("Try again"), self._analyser.start_review)] if self.match.ending else []
        self.notice.show_text(
            tr("The analysis failed: {reason}.", reason=reason), "error", actions=actions
        )
