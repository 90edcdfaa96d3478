"""Read a line, act on it, draw the board."""

import sys
import unicodedata
from collections.abc import Iterator
from datetime import date
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gridhouse import catalog
from gridhouse.cli.inputs import STDIN, in_file, read_input
from gridhouse.cli.output import tell
from gridhouse.cli.terminal.contract import Terminal
from gridhouse.core.errors import GridhouseError, IllegalMoveError, reason_of
from gridhouse.core.message import Message
from gridhouse.core.request import Request
from gridhouse.core.rules import Game
from gridhouse.core.saved import brought_game, daily_seed, new_game
from gridhouse.play.match import Match
from gridhouse.play.session import Session
from gridhouse.storage import named
from gridhouse.storage.autosave import Autosave
from gridhouse.storage.lineup import new_match
from gridhouse.storage.store import Store, home_folder
from gridhouse.text.language import clock_text, sentence, set_language
from gridhouse.text.match import describe_ending
from gridhouse.workers.dealing import random_seed

_LONGEST_LINE = 4096


def run_terminal(request: Request) -> None:
    store = Store(home_folder(), tell)
    if store.settings.general.language != "system":
        set_language(store.settings.general.language)
    game = catalog.game(request.game)
    kind: type[Terminal] = import_module(f"gridhouse.cli.terminal.{game.id}").TERMINAL
    autosave = _open(store, game, request)
    session = autosave.session
    terminal = kind(session, store.settings)
    if session.ending is None:
        session.clock.start()
    try:
        _show(session, terminal)
        if session.ending is None:
            tell(Message("Type a move, or help."))
            _converse(session, terminal)
    finally:
        session.clock.stop()
        autosave.save_clock()
    if session.ending:
        tell(_last_words(game, session))
        print(f"result: {session.outcome or 'lost'}", flush=True)


def _last_words(game: Game[Any], session: Session[Any]) -> Message | str:
    if isinstance(session, Match):
        return "\n".join(describe_ending(game, session))
    if session.won:
        return Message("Solved in {time}.", time=clock_text(session.clock.elapsed))
    return Message("Time is up.")


def _open(store: Store, game: Game[Any], request: Request) -> Autosave[Any]:
    if request.file:
        try:
            if request.file != STDIN and named.is_saved_game(named.head_of(Path(request.file))):
                return store.begin(game, named.load(Path(request.file)))
            deal = game.read(read_input(request.file))
            return store.begin(game, brought_game(game, deal))
        except GridhouseError as error:
            raise GridhouseError(in_file(request.file, error.message)) from error
        except OSError as error:
            raise GridhouseError(in_file(request.file, reason_of(error))) from error
    if not request.new and (kept := store.in_progress(game)):
        return store.resume(game, kept)
    options = store.settings.options_for(game, request)
    day = date.today() if request.daily else None
    seed = daily_seed(day) if day else random_seed() if request.seed is None else request.seed
    deal = game.deal(options.order, seed)
    if game.duel:
        untimed = replace(options, pace=game.paces.usual)
        return store.begin(game, new_match(store.settings, game, request, untimed, deal, seed))
    return store.begin(game, new_game(game.id, options.level, deal, daily=day))


def _converse(session: Session[Any], terminal: Terminal) -> None:
    for line in _lines(session):
        before = session.state
        try:
            if line in ("quit", "exit", "q"):
                return
            if line in ("help", "?"):
                tell(terminal.help())
                tell(Message("Also: hint, undo, redo, help, quit. Every move is saved."))
            elif line == "hint":
                terminal.hint()
            elif line == "undo":
                _require(session.can_undo, Message("there is nothing to undo"))
                session.undo()
            elif line == "redo":
                _require(session.can_redo, Message("there is nothing to redo"))
                session.redo()
            elif line:
                terminal.enter(line)
        except GridhouseError as error:
            tell(sentence(error.message))
        if session.state != before:
            _show(session, terminal)


def _show(session: Session[Any], terminal: Terminal) -> None:
    print(terminal.draw(), flush=True)
    if session.ending is None:
        terminal.remark()


def _require(condition: bool, reason: Message) -> None:
    if not condition:
        raise IllegalMoveError(reason)


def _lines(session: Session[Any]) -> Iterator[str]:
    """What the player types, tidied, for as long as the game goes on."""
    while session.ending is None:
        left = session.time_left
        tell("> " if left is None else f"[{clock_text(left)}] > ", end="")
        line = rest = sys.stdin.readline(_LONGEST_LINE)
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        session.check_time()
        if not line or not sys.stdin.isatty():
            tell("")
        if not line or session.ending:
            return
        yield unicodedata.normalize("NFKC", line).strip().strip("\ufeff").lower()
