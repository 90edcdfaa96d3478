"""Describes a room and its members in words."""

from gridhouse import catalog
from gridhouse.core.game_spec import TwoPlayerSpec
from gridhouse.core.match_info import EndCause
from gridhouse.core.message import Message
from gridhouse.i18n.language import clock_text, sentence, tr, translate
from gridhouse.net.client.replica import own_entry, own_member, race_winner
from gridhouse.net.client.state_machine import Snapshot
from gridhouse.net.protocol.room_state import ChatLine, Handicap, Member, RoomState, Terms

REACTIONS = (
    Message("Good move!"),
    Message("Oops!"),
    Message("Your turn!"),
    Message("Good game!"),
    Message("Again?"),
)
"""Remarks that take one tap. They are sent in English, and each reader sees them translated."""
HANDICAPS: dict[Handicap, Message] = {
    "": Message("The same board"),
    "head_start": Message("A head start"),
    "small_board": Message("An easier board"),
}


def describe_terms(terms: Terms) -> str:
    game, parts = catalog.game(terms.game), []
    if terms.is_race and terms.level in game.levels:
        parts.append(translate(game.levels[terms.level]))
    if len(game.variants.names) > 1:
        parts.append(translate(game.variants.names[game.variants.or_default(terms.variant)]))
    if terms.control:
        parts.append(f"{terms.control.seconds / 60:g}+{terms.control.increment:g}")
    return " · ".join(parts)


def name_of(room: RoomState, member: Member) -> str:
    name = member.name or tr("Player")
    return tr("{name} (you)", name=name) if member.id and member.id == room.me else name


def describe_presence(room: RoomState, member: Member) -> str:
    """What someone is doing in the room, if that is worth saying."""
    if not member.present:
        return tr("away")
    if member in room.watchers:
        return tr("watching")
    if member in room.bench:
        return tr("plays next")
    if room.phase == "waiting" and room.terms.is_race:
        return tr("ready") if member.ready else tr("not ready")
    return ""


def describe_wait(room: RoomState) -> str:
    if room.terms.is_race and len(room.people) > 1:
        return tr("The race starts when everyone is ready.")
    return tr("Waiting for players…")


def describe_score(room: RoomState) -> str:
    """Everyone's wins in this room, the leader's first."""
    ranked = sorted(room.people, key=lambda one: -one.wins)
    return " · ".join(f"{one.name or tr('Player')} {one.wins}" for one in ranked)


def describe_standing(member: Member) -> str:
    """A racer's time, or how far they have got."""
    if member.seconds is not None:
        return clock_text(member.seconds)
    return tr("gave up") if member.retired else f"{member.progress:.0%}"


def describe_result(room: RoomState, state: object) -> tuple[str, str]:
    """A headline and a reason for a game for two that has ended in this state."""
    game, winner = catalog.game(room.terms.game), room.outcome.winner if room.outcome else None
    assert isinstance(game, TwoPlayerSpec)
    reason = game.end_reason(state) if game.end_reason and room.cause is None else None
    if winner is None:
        return tr("A draw"), translate(reason or Message("Both players agreed to it."))
    loser = game.side_name(state, 1 - winner)
    if room.cause is EndCause.RESIGNATION:
        reason = Message("{side} resigned.", side=loser)
    elif room.cause is EndCause.TIME:
        reason = Message("{side} ran out of time.", side=loser)
    return _describe_win(room, winner), translate(reason) if reason else ""


def seat_name(room: RoomState, seat: int) -> str:
    member = room.members[seat]
    return (member.name if member else "") or tr("Player {number}", number=seat + 1)


def _describe_win(room: RoomState, seat: int) -> str:
    return tr("You win!") if seat == room.you else tr("{name} wins", name=seat_name(room, seat))


def describe_member(room: RoomState, seat: int) -> str:
    member = room.members[seat]
    if member is None:
        parts = [tr("A free seat")]
    else:
        name = tr("{name} (you)", name=member.name) if seat == room.you else member.name
        is_ranked = member.rank and race_winner(room) is not None
        parts = [f"{member.rank}. {name}" if is_ranked else name]
        if member.seconds is not None:
            parts.append(clock_text(member.seconds))
        elif member.retired:
            parts.append(tr("gave up"))
        elif not member.present:
            parts.append(tr("away"))
    return " · ".join(parts)


def race_verdict(room: RoomState) -> str:
    """Who has won the race. Empty while that is open, and in a game for two."""
    if not room.terms.is_race:
        return ""
    seat = race_winner(room)
    if seat is None:
        return tr("Nobody solved the puzzle.") if room.phase == "over" else ""
    return _describe_win(room, seat)


def describe_finish(room: RoomState, seconds: float | None) -> tuple[str, str]:
    """A title and a text for a racer who solved the puzzle in `seconds`, or else is out."""
    own, verdict = own_member(room), race_verdict(room)
    if seconds is None:
        if race_winner(room) is not None:
            return verdict, tr("You did not finish.")
        if room.phase == "over":
            return tr("The race is over"), verdict
        return tr("Given up"), tr("The race goes on without you.")
    time = clock_text(seconds)
    if own and own.rank and own.rank > 1:
        count = sum(member is not None for member in room.members)
        text = tr("You placed {rank} of {count}, in {time}.", rank=own.rank, count=count, time=time)
        return verdict, text
    return verdict or tr("Solved!"), tr("You took {time}, all on your own.", time=time)


def describe_chat_line(line: ChatLine) -> str:
    reaction = next((one for one in REACTIONS if one.template == line.text), None)
    return tr("{name}: {reason}", name=line.name, reason=reaction or line.text)


def describe_room(snapshot: Snapshot) -> tuple[str, bool]:
    """The room's status in one line, and whether it needs the player's attention."""
    room = snapshot.room
    if snapshot.failure:
        return sentence(snapshot.failure), True
    if room is None:
        return tr("Connecting…"), False
    if snapshot.link != "online":
        return tr("The connection was lost. Reconnecting… Your game is safe."), True
    if room.offer and room.offer.seat == room.you:
        return tr("Your offer is waiting for an answer."), True
    if room.offer and (offerer := room.members[room.offer.seat]):
        return {
            "draw": tr("{name} offers a draw.", name=offerer.name),
            "takeback": tr("{name} asks to take back a move.", name=offerer.name),
            "rematch": tr("{name} asks for a rematch.", name=offerer.name),
        }[room.offer.kind], True
    for member in filter(None, room.members):
        if not member.present and not (member.retired and len(room.members) > 2):
            if member.retired:
                return tr("{name} has left.", name=member.name), True
            return tr("{name} is away. Their seat is kept.", name=member.name), True
    parts = [tr("Room {code}", code=room.code)]
    if room.you is None:
        parts.append(tr("you are in line to play") if own_entry(room) else tr("you are watching"))
    if verdict := race_verdict(room):
        parts.append(verdict)
    if room.bench and room.you is not None:
        parts.append(tr("in line: {names}", names=tuple(one.name for one in room.bench)))
    if room.spectators:
        parts.append(tr("spectators: {count}", count=room.spectators))
    return " · ".join(parts), False
