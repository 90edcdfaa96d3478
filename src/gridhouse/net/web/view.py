"""A room as a browser is shown it: worded, with the board, and with what may be done now."""

from typing import Any

import msgspec

from gridhouse import catalog
from gridhouse.core.game_spec import Thumbnail, TwoPlayerSpec
from gridhouse.core.web_game import Backdrop, Turn
from gridhouse.i18n.language import tr, translate
from gridhouse.net.client import wording
from gridhouse.net.client.replica import is_playing, may_switch, own_member
from gridhouse.net.client.state_machine import Snapshot
from gridhouse.net.protocol.room_state import Member, OfferKind, RoomState
from gridhouse.net.qr_code import qr_rows
from gridhouse.net.server.move_log import MoveLog
from gridhouse.net.server.room import ClientLink, Room


class Person(msgspec.Struct):
    id: str
    name: str
    note: str
    """What they are doing, in words."""
    wins: int | None
    """None for a spectator."""
    handicap: str
    seat: int | None = None
    side: str = ""
    to_move: bool = False
    clock: float | None = None
    rank: int | None = None
    standing: str = ""
    thumbnail: Thumbnail | None = None


class View(msgspec.Struct, tag="view", omit_defaults=True):
    """`page/types.d.ts` describes it to the page. What has a default is left out if unchanged."""

    code: str
    round: str
    phase: str
    game: str
    race: bool
    title: str
    terms: str
    status: str
    result: tuple[str, str] | None
    elapsed: float
    me: str
    you: int | None
    host: bool
    people: list[Person]
    actions: list[str]
    offer: str | None
    serial: int
    at: int
    has_board: bool
    choices: list[tuple[str, str]] | None = None
    """The moves that are made with a button now, and their names."""
    board: msgspec.Struct | None = None
    backdrop: Backdrop | None = None
    rules: str | None = None
    chat: list[str] | None = None
    link: str | None = None
    qr: list[str] | None = None


class ViewBuilder:
    """Makes one browser's views, and remembers what it need not send again."""

    def __init__(self) -> None:
        self._log: MoveLog[Any] | None = None
        self._state: object = None
        self._may_move = self._has_chat = self._has_link = False

    def view(self, room: Room, client: ClientLink) -> View:
        shown, seat, game = room.view(client), room.clients[client], room.game
        log = room.move_log_of(shown.you) if shown.phase in ("playing", "over") else None
        to_move = None
        if log and shown.phase == "playing" and isinstance(game, TwoPlayerSpec):
            to_move = game.to_move(log.state)
        view = View(
            code=shown.code,
            round=shown.round,
            phase=shown.phase,
            game=game.id,
            race=shown.terms.is_race,
            title=translate(game.title),
            terms=wording.describe_terms(shown.terms),
            status=_status(shown, to_move),
            result=_result(shown, log),
            elapsed=shown.elapsed,
            me=shown.me,
            you=shown.you,
            host=shown.is_host,
            people=_people(shown, log, to_move),
            actions=_actions(room, shown),
            offer=shown.offer.kind if shown.offer else None,
            serial=seat.serial if seat else 0,
            at=len(log.moves) if log else 0,
            has_board=log is not None,
        )
        is_own_turn = to_move is not None and to_move == shown.you
        if (
            log
            and is_own_turn
            and isinstance(game, TwoPlayerSpec)
            and (prompt := game.prompt(log.state))
        ):
            view.status = translate(prompt.text)
            view.choices = [(move, translate(name)) for move, name in prompt.choices.items()]
        if log:
            self._add_board(view, log, is_playing(shown) and to_move in (None, shown.you))
        if not self._has_chat:
            view.chat, self._has_chat = list(map(wording.describe_chat_line, room.chat)), True
        if shown.is_host and shown.link and not self._has_link:
            view.link, view.qr, self._has_link = shown.link, qr_rows(shown.link), True
        return view

    def _add_board(self, view: View, log: MoveLog[Any], may_move: bool) -> None:
        web, is_new = catalog.web_of(view.game), log is not self._log
        if is_new:
            view.backdrop = web.backdrop(log.state)
            view.rules = " ".join(map(translate, web.rules(log.state)))
        if is_new or log.state is not self._state or may_move != self._may_move:
            view.board = web.board(Turn(log.state, log.previous, "".join(log.moves[-1:]), may_move))
        self._log, self._state, self._may_move = log, log.state, may_move


def _status(room: RoomState, to_move: int | None) -> str:
    text, is_urgent = wording.describe_room(Snapshot("online", room=room))
    if is_urgent:
        return text
    if room.phase == "waiting":
        return wording.describe_wait(room)
    if to_move is None:
        return "" if room.you is not None else text
    if to_move == room.you:
        return tr("Your turn!")
    turn = tr("{name} is to move.", name=wording.seat_name(room, to_move))
    return turn if room.you is not None else f"{turn} {text}"


def _result(room: RoomState, log: MoveLog[Any] | None) -> tuple[str, str] | None:
    own = own_member(room)
    if not room.terms.is_race:
        return wording.describe_result(room, log.state) if log and room.outcome else None
    if own and log and not is_playing(room):
        return wording.describe_finish(room, own.seconds)
    return (wording.race_verdict(room), "") if room.phase == "over" else None


def _people(room: RoomState, log: MoveLog[Any] | None, to_move: int | None) -> list[Person]:
    game = catalog.game(room.terms.game)

    def person(one: Member) -> Person:
        name, note = wording.name_of(room, one), wording.describe_presence(room, one)
        return Person(one.id, name, note, None if one in room.watchers else one.wins, one.handicap)

    seated = []
    for seat, member in enumerate(room.members):
        if member:
            seated.append(shown := person(member))
            shown.seat, shown.to_move, shown.clock = seat, seat == to_move, member.clock
            if isinstance(game, TwoPlayerSpec):
                shown.side = translate(game.side_name(log.state, seat) if log else game.sides[seat])
            else:
                shown.rank, shown.thumbnail = member.rank, member.thumbnail
                shown.standing = wording.describe_standing(member)
    return [*seated, *map(person, (*room.bench, *room.watchers))]


def _actions(room: Room, shown: RoomState) -> list[str]:
    you, own, is_race = shown.you, own_member(shown), shown.terms.is_race
    actions = []
    if own and you is not None:
        if shown.phase == "waiting" and is_race:
            actions.append("not-ready" if own.ready else "ready")
            actions += ["start"] * (shown.is_host and len(shown.people) > 1)
        if shown.offer is None:
            kinds: tuple[OfferKind, ...] = ("rematch", "takeback", "draw")
            actions += [kind for kind in kinds if room.may_offer(you, kind)]
        elif shown.offer.seat != you:
            actions += ["accept", "decline"]
        if is_playing(shown):
            actions += ["undo", "give-up"] if is_race else ["resign"]
    return actions + ["switch"] * may_switch(shown)
