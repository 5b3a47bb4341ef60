"""Browsers in the lobby. One query serves them all, at most a few times a second."""

import asyncio
from typing import ClassVar

from games.board import lobby

from . import db, hub, tasks
from .receivers import LOBBY
from .sockets import Socket

SECONDS_BETWEEN_PUSHES = 0.3
SECONDS_BETWEEN_CHECKS = 5


class LobbySocket(Socket):
    everybody: ClassVar[set["LobbySocket"]] = set()

    blocked: frozenset[int] = frozenset()
    sent = ""

    async def opened(self) -> None:
        self.everybody.add(self)
        await self.refresh_viewer()

    def closed(self) -> None:
        self.everybody.discard(self)

    async def refresh_viewer(self) -> None:
        if self.user:
            self.blocked = await db.run(self.user.blocked)
        await self.show(await db.run(lobby.listing))

    async def show(self, listing: lobby.Listing) -> None:
        markup = lobby.render(self.language, listing, self.blocked)
        if markup != self.sent:
            self.sent = markup
            await self.send(markup)


def start() -> None:
    changed = asyncio.Event()

    async def push() -> None:
        if LobbySocket.everybody:
            listing = await db.run(lobby.listing)
            for socket in list(LobbySocket.everybody):
                await socket.show(listing)
            await asyncio.sleep(SECONDS_BETWEEN_PUSHES)

    hub.listen(LOBBY, lambda version: changed.set())
    tasks.repeat(push, SECONDS_BETWEEN_CHECKS, "Pushing the lobby", changed)
