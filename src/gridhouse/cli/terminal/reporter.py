"""Tells a terminal what has changed in a network room."""

from typing import Any

from gridhouse import catalog
from gridhouse.cli.output import tell
from gridhouse.cli.terminal.contract import open_terminal
from gridhouse.core.match import NETWORK_LEVEL, Cause
from gridhouse.core.message import Message, printable
from gridhouse.core.rules import Deal, Game
from gridhouse.core.saved import new_game
from gridhouse.net.invitation import Address, Invitation
from gridhouse.net.replica import is_playing, own_member, replay, shared_length
from gridhouse.net.room_state import Offer, RoomState
from gridhouse.net.snapshot import Snapshot
from gridhouse.play.match import open_session
from gridhouse.play.session import Session
from gridhouse.storage.settings import Settings
from gridhouse.text.language import clock_text, sentence, tr


class Board:
    """One round, in the game's own terminal."""

    def __init__(self, room: RoomState, settings: Settings) -> None:
        self.game: Game[Any] = catalog.game(room.terms.game)
        self.round, self.setup = room.round, room.setup or {}
        saved = new_game(self.game.id, NETWORK_LEVEL, Deal(self.setup))
        self.session: Session[Any] = open_session(self.game, saved)
        self.terminal = open_terminal(self.session, settings)
        self.moves: tuple[str, ...] | None = None
        self.has_result = self.has_ended = False

    @property
    def to_move(self) -> int | None:
        return self.game.duel.to_move(self.session.state) if self.game.duel else None


class Reporter:
    """What other people wrote goes to stderr only, so that it cannot pass for a result."""

    def __init__(self, address: Address, settings: Settings) -> None:
        self.board: Board | None = None
        self._address = address
        self._settings = settings
        self._told = Snapshot()

    def report(self, now: Snapshot) -> None:
        before, self._told = self._told, now
        if now.link == "reconnecting" != before.link:
            tell(Message("The connection was lost. Reconnecting…"))
        elif (before.link, now.link) == ("reconnecting", "online"):
            tell(Message("Connected again."))
        for notice in now.notices[len(before.notices) :]:
            tell(sentence(notice))
        if now.room is None:
            return
        if before.room is None:
            print(f"room {now.room.code}", flush=True)
            tell(Message("Invitation: {text}", text=str(Invitation(self._address, now.room.code))))
        heard = set(map(id, before.chat))
        for remark in now.chat:
            if id(remark) not in heard:
                tell(f"<{remark.name}> {remark.text}")
        if now.room is not before.room:
            self._report_people(before.room, now.room)
            self._report_phase(before.room, now.room)
            self._report_play(now.room)
            if now.room.offer and now.room.offer != (before.room and before.room.offer):
                _report_offer(now.room, now.room.offer)

    def _report_people(self, before: RoomState | None, room: RoomState) -> None:
        if before and (before.round, len(before.members)) != (room.round, len(room.members)):
            return
        is_race = catalog.game(room.terms.game).duel is None
        for seat, member in enumerate(room.members):
            was, name = before.members[seat] if before else None, _name(room, seat)
            if member is None or seat == room.you:
                continue
            if member.retired:
                if not (was and was.retired):
                    tell(Message("{name} is out of the game.", name=name))
            elif was is None or was.present != member.present:
                here, away = (
                    Message("{name} is here.", name=name),
                    Message("{name} is away.", name=name),
                )
                tell(here if member.present else away)
            if is_race and was and int(10 * was.progress) != int(10 * member.progress):
                tell(f"{name}: {member.progress:.0%}")
        own_offer = before and before.offer and before.offer.seat == room.you
        lapsed = own_offer and not room.offer
        if before and lapsed and before.phase == room.phase and before.moves == room.moves:
            tell(Message("Your offer was not taken up."))

    def _report_phase(self, before: RoomState | None, room: RoomState) -> None:
        if before is None or before.phase != room.phase:
            if room.phase == "waiting":
                tell(Message("Waiting for others to join."))
            elif room.phase == "countdown":
                tell(Message("The race starts in {seconds} s.", seconds=round(-room.elapsed)))

    def _report_play(self, room: RoomState) -> None:
        if room.setup is None or room.phase not in ("playing", "over"):
            self.board = None
            return
        if self.board is None or (self.board.round, self.board.setup) != (room.round, room.setup):
            self.board = Board(room, self._settings)
            if is_playing(room):
                tell(Message("Type a move, or help."))
        board, own = self.board, own_member(room)
        if board.moves != room.moves:
            _draw(board, room)
        if room.phase == "over" and not board.has_ended:
            board.has_ended = True
            _report_ending(board, room)
        if board.game.duel:
            result = room.outcome
        elif own is None or is_playing(room):
            result = None
        else:
            result = board.session.outcome
        if not board.has_result and (result or (own and not is_playing(room))):
            board.has_result = True
            print(f"result: {result or 'lost'}", flush=True)


def _draw(board: Board, room: RoomState) -> None:
    duel, shown = board.game.duel, board.moves or ()
    kept = shared_length(shown, room.moves)
    replay(board.session.history, room.moves)
    board.moves = room.moves
    if duel:
        if kept < len(shown):
            tell(Message("Moves were taken back."))
        for number, move in enumerate(room.moves[kept:], kept + 1):
            print(f"move {number}: {printable(move)}", flush=True)
    print(board.terminal.draw(), flush=True)
    if (
        duel
        and room.phase == "playing"
        and not board.session.outcome
        and (side := board.to_move) is not None
    ):
        name = tr("You") if side == room.you else _name(room, side)
        clocks = [one.clock for one in room.members if one and one.clock is not None]
        if clocks:
            tell(f"[{' | '.join(clock_text(max(0, one)) for one in clocks)}] ", end="")
        tell(Message("{side} to move: {name}.", side=duel.sides[side], name=name))


def _report_offer(room: RoomState, offer: Offer) -> None:
    name = _name(room, offer.seat)
    if offer.seat == room.you:
        tell(Message("Your offer was sent."))
    elif room.you is not None:
        tell(
            {
                "draw": Message("{name} offers a draw. Type draw or decline.", name=name),
                "takeback": Message(
                    "{name} asks to take back a move. Type takeback or decline.", name=name
                ),
                "rematch": Message("{name} offers a rematch. Type rematch or decline.", name=name),
            }[offer.kind]
        )


def _report_ending(board: Board, room: RoomState) -> None:
    duel = board.game.duel
    if duel is None:
        tell(Message("The race is over."))
        ranked = [
            (one.rank, seat, one) for seat, one in enumerate(room.members) if one and one.rank
        ]
        for rank, seat, one in sorted(ranked, key=lambda entry: entry[:2]):
            mark = f"{one.progress:.0%}" if one.seconds is None else clock_text(one.seconds)
            tell(f"{rank}. {_name(room, seat)}  {mark}")
        return
    winner = room.outcome.winner if room.outcome else None
    if winner is None:
        tell(Message("A draw"))
    else:
        name, loser = _name(room, winner), duel.sides[1 - winner]
        tell(Message("You win!") if winner == room.you else Message("{name} wins", name=name))
        if room.cause is Cause.RESIGNATION:
            tell(Message("{side} resigned.", side=loser))
        elif room.cause is Cause.TIME:
            tell(Message("{side} ran out of time.", side=loser))
    if room.cause is None and duel.reason and (reason := duel.reason(board.session.state)):
        tell(reason)


def _name(room: RoomState, seat: int) -> str:
    member = room.members[seat]
    return (member.name if member else "") or tr("Player {number}", number=seat + 1)
