"""What every socket of the site has: a viewer, limits on what it may send, and an end when its login ends."""

import json
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, ClassVar
from urllib.parse import parse_qs

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest
from django.utils import timezone

from accounts import proxies
from accounts.models import User
from accounts.sessions import SessionStore
from games.matches.upkeep import polls

from . import collecting, db, hub, metrics, tasks
from .receivers import HAS_NEWS, user_topic

# Close codes. The page reconnects after any but these.
SIGNED_OUT, NOT_ALLOWED = 4401, 4403
TOO_FAST, TOO_LARGE, TRY_AGAIN = 4429, 4413, 4503
DROPPED = 1006
GOODBYES = (1000, 1001, SIGNED_OUT)

BURST, PER_SECOND = 60, 20
SOCKETS_PER_USER = 20
VISITORS_PER_ADDRESS = 500
LOGINS_AT_ONCE = polls.AT_ONCE
BEHIND = timedelta(milliseconds=30)
PONG = "<!--pong-->"
NEWS = "<!--news-->"  # The page should fetch its invitations again.

# When each socket's oldest unfinished piece of work came in.
_backlog: dict["Socket", datetime] = {}


def waiting_since() -> datetime | None:
    """No clock may strike after this moment: its player may be the one who is waiting."""
    return min(_backlog.values(), default=None)


def are_behind() -> bool:
    since = waiting_since()
    return since is not None and timezone.now() - since > BEHIND


class Socket(AsyncWebsocketConsumer):
    """It is accepted at once, and all that needs the database is done in order on a task of its own. However long
    that takes, the handshake does not time out, pings are answered, and a browser that leaves is noticed.
    """

    signed_in: ClassVar[dict[int, set["Socket"]]] = {}
    visitors: ClassVar[Counter[str]] = Counter()  # the sockets with no login, by address

    longest_message: int = settings.MAX_SOCKET_MESSAGE

    user: User | None = None
    session_key = ""
    visiting_from = ""
    is_open = False
    left_on_purpose = True  # rather than by a line that dropped

    async def send(self, *args: Any, **kwargs: Any) -> None:
        with suppress(Disconnected):  # The browser is leaving, and Daphne has yet to say so.
            await super().send(*args, **kwargs)

    async def close(self, code: Any = None, reason: str | None = None) -> None:
        with suppress(Disconnected):
            await super().close(code, reason)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels would start a task for each message, and hop to its one sync thread.

        Neither is needed: the hub listens to the channel layer, and `db.run` looks after connections.
        """
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            await self.disconnect(DROPPED)

    async def connect(self) -> None:
        asked = parse_qs(self.scope["query_string"].decode(errors="replace")).get("language", [""])[0]
        self.language = asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.allowance = float(BURST)
        self.heard_at = time.monotonic()
        self.connected_at = timezone.now()
        self._work: deque[tuple[datetime, Callable[[], Awaitable[None]]]] = deque()
        await self.accept()
        self.is_open = True
        metrics.SOCKETS.inc()
        self._do(self._let_in)

    def _do(self, work: Callable[[], Awaitable[None]]) -> None:
        self._work.append((timezone.now(), work))
        if self not in _backlog:
            _backlog[self] = self._work[0][0]
            tasks.spawn(self._work_through(), "A socket's work")

    async def _work_through(self) -> None:
        try:
            while self._work:
                _backlog[self], work = self._work.popleft()
                await work()
        finally:
            del _backlog[self]

    async def _let_in(self) -> None:
        try:
            async with db.low_priority:
                user = await db.run(self.look_up) if self.is_open else None
            if not self.is_open:
                return self._work.clear()
            if user and len(self.signed_in.get(user.pk, ())) >= SOCKETS_PER_USER:
                return await self.end(TOO_FAST)
            if user:
                self.user = user
                self.signed_in.setdefault(user.pk, set()).add(self)
                hub.listen(user_topic(user.pk), self._user_changed)
            elif not self._count_visitor():
                return await self.end(TOO_FAST)
            await self.opened()
        except Exception as error:
            tasks.report("Opening a socket", error)
            await self.end(TRY_AGAIN)

    def _count_visitor(self) -> bool:
        """Whether there is room. This machine's own address may stand for everybody, behind a proxy."""
        peer, _port = self.scope.get("client") or ("", 0)
        forwarded_for = b",".join(value for name, value in self.scope["headers"] if name == b"x-forwarded-for")
        self.visiting_from = proxies.client_address(peer, forwarded_for.decode("latin-1"))
        self.visitors[self.visiting_from] += 1
        return self.visitors[self.visiting_from] <= VISITORS_PER_ADDRESS or proxies.is_this_machine(self.visiting_from)

    async def disconnect(self, code: int) -> None:
        if not self.is_open:
            return
        self.is_open, self.left_on_purpose = False, code in GOODBYES
        metrics.SOCKETS.dec()
        collecting.note_closed_socket()
        if self.user:
            hub.ignore(user_topic(self.user.pk), self._user_changed)
            self.signed_in[self.user.pk].discard(self)
            if not self.signed_in[self.user.pk]:
                del self.signed_in[self.user.pk]
        if self.visiting_from:
            self.visitors[self.visiting_from] -= 1
            if not self.visitors[self.visiting_from]:
                del self.visitors[self.visiting_from]
        self.closed()

    async def end(self, code: int) -> None:
        self._work.clear()
        if self.is_open:
            await self.disconnect(code)
            await self.close(code)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return None
        now = time.monotonic()
        self.allowance = min(BURST, self.allowance + (now - self.heard_at) * PER_SECOND) - 1
        self.heard_at = now
        if self.allowance < 0 or len(self._work) > BURST:
            return await self.end(TOO_FAST)
        if len(text_data or bytes_data or "") > self.longest_message:
            return await self.end(TOO_LARGE)
        try:
            message = json.loads(text_data or "")
        except (ValueError, RecursionError):
            message = None
        if message == {"do": "ping"}:
            return await self.send(PONG)
        return self._do(partial(self.heard, message if isinstance(message, dict) else {}))

    def _user_changed(self, version: int) -> None:
        async def look() -> None:
            await end_lapsed([self])
            if self.is_open:
                await self.refresh_viewer()

        tasks.spawn(self.send(NEWS) if version == HAS_NEWS else look(), "Telling a user")

    def look_up(self) -> User | None:
        """On a database thread. A subclass reads here what else it needs, to save a second wait."""
        request = HttpRequest()
        request.session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        user = get_user(request)
        self.session_key = request.session.session_key or ""
        return user if isinstance(user, User) else None

    async def opened(self) -> None: ...

    async def heard(self, message: dict[str, Any]) -> None: ...

    async def refresh_viewer(self) -> None: ...

    def closed(self) -> None: ...


def _still_valid(logins: list[tuple[str, int, str]]) -> set[tuple[str, int, str]]:
    live = polls.live_sessions([key for key, _, _ in logins])
    passwords = polls.passwords([pk for _, pk, _ in logins])
    return {(key, pk, password) for key, pk, password in logins if key in live and passwords.get(pk) == password}


async def end_lapsed(sockets: Iterable[Socket]) -> None:
    """Close those whose user has logged out, changed the password, been banned or left."""
    logins = [(s, (s.session_key, s.user.pk, s.user.password)) for s in sockets if s.user]
    for start in range(0, len(logins), LOGINS_AT_ONCE):
        batch = logins[start : start + LOGINS_AT_ONCE]
        valid = await db.run(_still_valid, [login for _, login in batch])
        for socket, login in batch:
            if login not in valid:
                await socket.end(SIGNED_OUT)


async def end_all_lapsed() -> None:
    await end_lapsed([socket for sockets in Socket.signed_in.values() for socket in sockets])
