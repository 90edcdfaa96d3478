"""One visit to one room, kept up through lost links by a thread of its own."""

import asyncio
import random
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from gridhouse.core.errors import GridhouseError
from gridhouse.core.match import tidy_name
from gridhouse.core.message import Message
from gridhouse.net import dialing, tickets
from gridhouse.net import messages as wire
from gridhouse.net.holder import Holder
from gridhouse.net.invitation import Address
from gridhouse.net.messages import Problem
from gridhouse.net.outbox import Outbox
from gridhouse.net.replica import NOT_PLAYING, ONLY_WATCHING, Replica, tidy_chat
from gridhouse.net.room_state import OfferKind, RoomState, Terms
from gridhouse.net.snapshot import Link, Snapshot

LINES_A_SECOND, BURST = 50.0, 100  # well within what a server allows
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 3.0  # seconds between attempts to connect
_ENTRY_SECONDS = 4.0  # for trying again when a link breaks before the room is seen
_PARTING_SECONDS = 3.0  # for delivering what is unsent, on closing
_MOST_NOTICES = 10_000

_PASSING = {Problem.FLOOD, Problem.IDLE, Problem.BUSY, Problem.GUESSING}
_NO_SEAT = {Problem.EXPIRED, Problem.NO_ROOM, Problem.ROOM_FULL}
_FINAL = {Problem.VERSION, Problem.MALFORMED, Problem.REPLACED, *_NO_SEAT}


class Client:
    """Every method may be called from any thread, and returns at once."""

    def __init__(
        self,
        folder: Path,
        address: Address,
        wish: Terms | str,
        name: str,
        wake: Callable[[], None],
        *,
        watch: bool = False,
        hosted: bool = False,
        trust: Path | None = None,
    ) -> None:
        self.address = address._replace(tls=address.tls or trust is not None)
        self.room_was_full = False
        self._terms = wish if isinstance(wish, Terms) else None
        self._code = "" if isinstance(wish, Terms) else wish.strip().upper()
        self._name, self._wake, self._trust = tidy_name(name), wake, trust
        self._lock = threading.RLock()
        self._snapshot = Snapshot()
        self._replica, self._outbox = Replica(), Outbox()
        self._holder = None
        if self._terms or not watch:
            self._holder = Holder(folder, self.address, self._code, hosted, self._notice)
        self._closing = self._leaving = self._has_left = False
        self._loop = asyncio.new_event_loop()
        self._stirred, self._parting = asyncio.Event(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="gridhouse-client", daemon=True)
        self._thread.start()

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def move(self, text: str) -> None:
        with self._acting():
            self._replica.play(text)

    def follow(self, moves: Sequence[str]) -> None:
        """A racer's moves in force are now these."""
        with self._acting():
            self._replica.follow(moves)

    def offer(self, kind: OfferKind) -> None:
        with self._acting():
            room = self._seated()
            if room.offer and room.offer.kind == kind and room.offer.seat != room.you:
                self._outbox.add(wire.Answer(room.round, kind, accept=True))
            else:
                self._outbox.add(wire.Propose(room.round, kind))

    def decline(self) -> None:
        with self._acting():
            room = self._seated()
            if room.offer is None:
                raise GridhouseError(Message("nothing has been offered"))
            self._outbox.add(wire.Answer(room.round, room.offer.kind, accept=False))

    def resign(self) -> None:
        with self._acting():
            self._outbox.add(wire.Resign(self._seated().round))

    def start(self) -> None:
        with self._acting():
            self._seated()
            self._outbox.add(wire.Start())

    def chat(self, text: str) -> None:
        with self._acting():
            if text := tidy_chat(text):
                self._outbox.add(wire.Chat(text))

    def leave(self) -> None:
        if self._holder:
            self._leaving = True
            self._holder.give_up()
        self.close()

    def close(self) -> None:
        """What is unsent is still delivered, if that takes no more than a moment."""
        self._closing = True
        self._call(self._parting.set)
        self._call(self._stirred.set)

    def wait_closed(self, seconds: float = _PARTING_SECONDS + 1) -> None:
        """Blocks, for a program that is about to exit."""
        self._thread.join(seconds)

    def _seated(self) -> RoomState:
        room = self._replica.room
        if room is None or room.you is None:
            raise GridhouseError(ONLY_WATCHING if room else NOT_PLAYING)
        return room

    @contextmanager
    def _acting(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except GridhouseError as error:
                self._notice(error.message)
            self._snapshot = self._snapshot._replace(
                moves=self._replica.moves, settled=self._is_settled()
            )
        self._call(self._stirred.set)
        self._call(self._wake)

    def _is_settled(self) -> bool:
        return self._replica.settled and self._outbox.settled

    def _notice(self, message: Message) -> None:
        with self._lock:
            if len(notices := self._snapshot.notices) < _MOST_NOTICES:
                self._snapshot = self._snapshot._replace(notices=(*notices, message))

    def _call(self, function: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the visit is over
            self._loop.call_soon_threadsafe(function)

    # The rest runs in the client's thread.

    def _run(self) -> None:
        failure: Message | None = Message("the connection failed unexpectedly")
        try:
            self._loop.run_until_complete(self._visit())
            failure = None
        except GridhouseError as error:
            failure = None if self._closing else error.message
        finally:
            if self._leaving and self._holder and self._replica.room:
                self._holder.concede(self._replica.room)
            self._loop.run_until_complete(asyncio.sleep(0))  # lets the socket close
            self._loop.close()
            self._set_link("closed", failure)

    def _set_link(self, link: Link, failure: Message | None = None) -> None:
        with self._lock:
            self._snapshot = self._snapshot._replace(link=link, failure=failure)
        self._wake()

    async def _visit(self) -> None:
        async def part() -> None:
            await self._parting.wait()
            if self._replica.room and (self._leaving or not self._snapshot.settled):
                await asyncio.sleep(_PARTING_SECONDS)

        await dialing.first_of(self._stay(), part())

    async def _stay(self) -> None:
        context = dialing.tls_context(self._trust) if self.address.tls else None
        pause, lost = _FIRST_PAUSE, time.monotonic()
        while True:
            try:
                return await self._connect(context)
            except OSError as error:
                if self._has_left:
                    return
                if self._snapshot.link == "online":
                    pause, lost = _FIRST_PAUSE, time.monotonic()
                    self._set_link("reconnecting")
                if time.monotonic() - lost >= self._patience(error):
                    raise GridhouseError(dialing.describe_failure(self.address, error)) from error
            await asyncio.sleep(pause * random.uniform(0.5, 1))  # so that clients return spread out
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _patience(self, error: OSError) -> float:
        if isinstance(error, ssl.SSLCertVerificationError):
            return 0
        if self._replica.room:
            return tickets.LIFETIME
        was_cut = isinstance(error, ConnectionError) and type(error) is not ConnectionRefusedError
        return _ENTRY_SECONDS if was_cut else 0

    async def _connect(self, context: ssl.SSLContext | None) -> None:
        reader, writer = await dialing.dial(self.address, context)
        try:
            token = self._holder.token() if self._holder else None
            entry: wire.Request = wire.Join(self._code[:64], token)
            if self._terms and token and not self._code:
                entry = wire.Create(self._terms, token)
            writer.write(wire.encode(wire.Hello(wire.VERSION, self._name)) + wire.encode(entry))
            await dialing.first_of(self._listen(reader), self._speak(writer))
        finally:
            writer.transport.abort()

    async def _speak(self, writer: asyncio.StreamWriter) -> None:
        allowance, then = float(BURST), time.monotonic()
        while True:
            self._stirred.clear()
            lines: list[wire.Request] = []
            with self._lock:
                if self._snapshot.link == "online":
                    move = self._replica.move_to_send()
                    lines = [move] if move else self._outbox.take()
                    if self._closing and self._snapshot.settled and not (lines or self._has_left):
                        if not self._leaving:
                            return
                        lines, self._has_left = [wire.Leave()], True
            if lines:
                writer.write(b"".join(map(wire.encode, lines)))
                now = time.monotonic()
                allowance = min(BURST, allowance + (now - then) * LINES_A_SECOND) - len(lines)
                then = now
                await asyncio.sleep(max(0.0, -allowance / LINES_A_SECOND))
                continue
            try:
                async with asyncio.timeout(max(0.1, then + wire.PING_SECONDS - time.monotonic())):
                    await self._stirred.wait()
            except TimeoutError:
                with self._lock:
                    if self._snapshot.link == "online":
                        self._outbox.add(wire.Ping())

    async def _listen(self, reader: asyncio.StreamReader) -> None:
        while True:
            online = self._snapshot.link == "online"
            reply = await dialing.read(reader, self.address, online=online)
            with self._lock:
                self._receive(reply, online=online)
                if self._holder and self._replica.room:
                    self._holder.note(self._replica.room)
                self._publish(reply)
            self._stirred.set()
            self._wake()

    def _receive(self, reply: wire.Reply, *, online: bool) -> None:
        replica = self._replica
        match reply:
            case wire.Welcome(version) if version != wire.VERSION:
                raise GridhouseError(dialing.wrong_version(version))
            case wire.Whole():
                if (reply.room.you is None) != (self._holder is None):
                    raise GridhouseError(Message("the server sent a game that cannot be true"))
                missed = replica.replace(reply)
                self._code = reply.room.code
                if not online:
                    self._outbox.resume(reply.room, missed)
            case wire.Changed() | wire.Moved() | wire.Progress():
                replica.amend(reply)
            case wire.Said(remark):
                replica.hear(remark)
            case wire.Pong():
                self._outbox.confirm()
            case wire.Refused():
                self._refused(reply, online=online)

    def _publish(self, reply: wire.Reply) -> None:
        replica, before = self._replica, self._snapshot
        self._snapshot = before._replace(
            link="online" if isinstance(reply, wire.Whole) else before.link,
            room=replica.room,
            received=before.received if replica.room is before.room else time.monotonic(),
            moves=replica.moves,
            chat=replica.chat,
            settled=self._is_settled(),
        )

    def _refused(self, refused: wire.Refused, *, online: bool) -> None:
        reason, problem = dialing.describe_refusal(refused, self._code), refused.problem
        if problem in _PASSING and self._replica.room:
            raise ConnectionResetError
        if problem in _FINAL or not online:
            self.room_was_full = problem == Problem.ROOM_FULL
            if self._holder and (problem in _NO_SEAT or not self._code):
                self._holder.give_up()
            raise GridhouseError(reason)
        if not refused.serial or self._replica.withdraw(refused.serial):
            self._notice(reason)
