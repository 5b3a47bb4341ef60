"""Simulated people at a table, each on a real socket."""

import asyncio
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from random import random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from .stored import Point, Script

AT = re.compile(r'"at": "(\d+)\.(\d+)"')
OPEN_WITHIN, PING_EVERY, PONG_WITHIN = 10, 8, 4


class Browser:
    """One seat's socket. Like static/js/socket.js it pings, gives a silent line up and backs off."""

    def __init__(self, url: str, path: str, session: str, changed: asyncio.Event) -> None:
        self.url = url
        self.path = path
        self.session = session
        self.changed = changed
        self.at: Point = (0, 0)
        self.line: ClientConnection | None = None
        self.drops = self.notices = self.frames = self.received = self.attempts = 0
        self.is_in = False  # has been sent the table on this line
        self.is_awaited = False  # to move, or to go on after a round
        self.task = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        address = self.url.replace("http", "ws") + self.path
        cookie = {"Cookie": f"sessionid={self.session}"}
        options: dict[str, Any] = {
            "proxy": None,
            "ping_interval": None,
            "open_timeout": OPEN_WITHIN,
            "close_timeout": 0,
        }
        while True:
            with suppress(OSError, WebSocketException, TimeoutError):
                async with connect(address, origin=Origin(self.url), additional_headers=cookie, **options) as self.line:
                    await self._read_until_silent(self.line)
            self.line = None
            self.is_in = False
            self.drops = self.drops + 1
            self.attempts = self.attempts + 1
            await asyncio.sleep(min(3, 0.125 * 2 ** min(self.attempts, 9)) * (0.5 + random()))

    async def _read_until_silent(self, line: ClientConnection) -> None:
        while True:
            try:
                async with asyncio.timeout(PING_EVERY):
                    frame = await line.recv()
            except TimeoutError:
                await self.send(do="ping")
                async with asyncio.timeout(PONG_WITHIN):
                    frame = await line.recv()
            if not str(frame).startswith("<!--"):
                self.is_in, self.attempts = True, 0
                await self._read(str(frame))

    async def _read(self, frame: str) -> None:
        self.frames = self.frames + 1
        self.received = self.received + len(frame)
        self.notices += 'id="notice"' in frame
        state = frame.rpartition('id="state"')[2]
        if found := AT.search(state):
            self.at = int(found[1]), int(found[2])
            self.is_awaited = '"mine": true' in state or '"status": "playing"' not in state
            self.changed.set()
        if '"unseen": true' in state:
            await self.send(do="seen")

    async def send(self, **message: Any) -> None:
        with suppress(WebSocketException):
            if self.line:
                await self.line.send(json.dumps(message))

    def leave(self) -> None:
        self.task.cancel()
        self.is_in = False


class Party:
    def __init__(
        self, url: str, script: Script, stored: tuple[str, list[str]], played: int = 0, other_urls: Sequence[str] = ()
    ) -> None:
        """The seats go round the servers."""
        self.script = script
        self.match_id = stored[0]
        self.played = played
        self.changed = asyncio.Event()
        seats = zip(cycle([url, *other_urls]), stored[1])
        self.browsers = [Browser(server, f"/ws/table/{self.match_id}/", key, self.changed) for server, key in seats]

    @property
    def is_done(self) -> bool:
        return self.played == len(self.script.steps)

    async def all_at(self, point: Point, seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while any(browser.at < point for browser in self.browsers):
                    self.changed.clear()
                    await self.changed.wait()
                return True
        return False

    async def be_ready(self, seconds: float) -> bool:
        """Wait until all see the position before the next move, pressing Continue between rounds."""
        point = self.script.steps[self.played][0]
        if self.played and not point[1]:
            number, count = self.script.steps[self.played - 1][0]
            for browser in self.browsers:
                await browser.send(do="continue", at=f"{number}.{count + 1}")
        return await self.all_at(point, seconds)

    async def move(self, seconds: float) -> bool:
        """Send the next move. True once all four seats have the update."""
        (number, count), seat, move = self.script.steps[self.played]
        await self.browsers[seat].send(do="move", at=f"{number}.{count}", move=move.to_json())
        done = await self.all_at((number, count + 1), seconds)
        self.played += done
        return done

    def leave(self) -> None:
        for browser in self.browsers:
            browser.leave()
