"""The loop for local play in the terminal: read a line, act on it, and draw the board."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gridhouse import catalog
from gridhouse.cli.inputs import STDIN, in_file, read_input
from gridhouse.cli.output import print_message
from gridhouse.cli.terminal.base import Terminal
from gridhouse.cli.terminal.console import (
    HELP,
    QUIT,
    is_interactive,
    normalise_line,
    open_store,
    typed_lines,
)
from gridhouse.core.errors import GridhouseError, IllegalMoveError, reason_of
from gridhouse.core.game_spec import GameSpec, TwoPlayerSpec
from gridhouse.core.launch_request import LaunchRequest
from gridhouse.core.message import Message
from gridhouse.core.saved_game import imported_game, new_game
from gridhouse.i18n.language import clock_text, sentence
from gridhouse.i18n.match_text import describe_ending
from gridhouse.play.match import Match
from gridhouse.play.session import Ending, Session
from gridhouse.storage import save_as
from gridhouse.storage.autosave import Autosave
from gridhouse.storage.dailies import daily_game, daily_level, deal_daily, find_daily
from gridhouse.storage.player_settings import new_match
from gridhouse.storage.store import Store
from gridhouse.workers.jobs import random_seed


def run_terminal(request: LaunchRequest) -> None:
    """Play one game in the terminal, until it ends or the input does."""
    store, game = open_store(), catalog.game(request.game)
    opened = (
        _open_daily(store, game, request.daily, request)
        if request.daily
        else open_game(store, game, request)
    )
    session = opened.session if isinstance(opened, Autosave) else opened
    terminal = catalog.terminal_of(game.id)(session, store.settings)
    if session.ending is Ending.OUT_OF_TIME:
        print_message(Message("The challenge is lost, but you can still finish without a limit."))
        session.play_on()
    if session.ending is None:
        session.clock.start()
    try:
        _show(terminal)
        if session.ending is None:
            print_message(Message("Type a move, or help."))
            _read_commands(terminal)
    finally:
        session.clock.stop()
        if isinstance(opened, Autosave):
            opened.save_clock()
    if session.ending:
        print_message(_ending_text(game, session))
        outcome = session.outcome
        if outcome and isinstance(game, TwoPlayerSpec):
            outcome = game.result_of(session.state, outcome)
        print(f"result: {outcome or 'lost'}", flush=True)


def _ending_text(game: GameSpec[Any], session: Session[Any]) -> Message | str:
    if isinstance(session, Match):
        return "\n".join(describe_ending(game, session))
    if session.won:
        return Message("Solved in {time}.", time=clock_text(session.clock.elapsed))
    return Message("Time is up.")


def _read_commands(terminal: Terminal[Any]) -> None:
    session = terminal.session
    for line in _prompted_lines(session):
        if line in QUIT:
            return
        before = session.state
        try:
            _execute(terminal, line)
        except GridhouseError as error:
            print_message(sentence(error.message))
        if session.state != before:
            _show(terminal)


def _execute(terminal: Terminal[Any], line: str) -> None:
    session = terminal.session
    if line in HELP:
        print_message(terminal.how_to_move)
        print_message(terminal.own_commands)
        print_message(Message("Also: hint, undo, redo, help, quit. Every move is saved."))
    elif line == "hint":
        terminal.hint()
    elif line == "undo":
        if not session.can_undo:
            raise IllegalMoveError(Message("there is nothing to undo"))
        session.undo()
    elif line == "redo":
        if not session.can_redo:
            raise IllegalMoveError(Message("there is nothing to redo"))
        session.redo()
    elif line:
        terminal.enter(line)


def _show(terminal: Terminal[Any]) -> None:
    print(terminal.draw(), flush=True)
    if terminal.session.ending is None:
        terminal.comment_on_position()


def _prompted_lines(session: Session[Any]) -> Iterator[str]:
    """What the player types, for as long as the game goes on."""
    lines = typed_lines()
    while session.ending is None:
        left = session.time_left
        print_message("> " if left is None else f"[{clock_text(left)}] > ", end="")
        line = next(lines, None)
        session.check_time()
        if line is None or not is_interactive():
            print_message("")  # no echo of Enter has ended the prompt's line
        if line is None or session.ending:
            return
        yield normalise_line(line)


def open_game(store: Store, game: GameSpec[Any], request: LaunchRequest) -> Autosave[Any]:
    """The game that a request asks for: from a file, resumed, or newly dealt."""
    if request.file:
        try:
            if request.file != STDIN and save_as.is_saved_game(save_as.head_of(Path(request.file))):
                return store.begin_from_file(game, save_as.load(Path(request.file)))
            return store.begin(game, imported_game(game, game.read(read_input(request.file))))
        except GridhouseError as error:
            raise GridhouseError(in_file(request.file, error.message)) from error
        except OSError as error:
            raise GridhouseError(in_file(request.file, reason_of(error))) from error
    if not request.new and (unfinished := store.in_progress(game)):
        return store.resume(game, unfinished)
    options = store.settings.options_for(game, request)
    seed = random_seed() if request.seed is None else request.seed
    deal = game.deal(options.deal_options, seed)
    if isinstance(game, TwoPlayerSpec):
        untimed = replace(options, time_control=game.time_controls.default)
        return store.begin(game, new_match(store.settings, game, request, untimed, deal, seed))
    return store.begin(game, new_game(game.id, options.level, deal))


def _open_daily(
    store: Store, game: GameSpec[Any], day: date, request: LaunchRequest
) -> Autosave[Any] | Session[Any]:
    """The daily game: under way, solved already, or newly dealt."""
    if isinstance(game, TwoPlayerSpec) and not game.daily_start:
        raise GridhouseError(Message("this game's daily puzzle is played in the window"))
    level = request.level or daily_level(store.settings, game)
    found = find_daily(store, game, day, level, again=request.new)
    if isinstance(found, Session):
        print_message(Message("You have solved this daily. Add --new to play it again."))
        return found
    if found:
        return store.resume(game, found)
    return store.begin(game, daily_game(game, day, level, deal_daily(game, day, level)))
