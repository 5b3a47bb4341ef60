"""Simulated people who choose each move when it comes, so that they can sit at any game, and with bots."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from games.bots.levels import by_habit
from games.engine.moves import Move
from games.engine.view import view_of
from games.matches.table import Table, load
from games.models import Match

from .players import Browser
from .stored import Point

# Runs a piece of the test's own database work.
Reader = Callable[[Callable[[], Any]], Awaitable[Any]]
MOST_MOVES_A_TURN = 200


class Made(NamedTuple):
    """A move that everybody at the table has been shown."""

    point: Point  # just after it
    data: dict[str, Any]
    seconds: float


class MixedTable:
    """They read their cards from the database, and play as the beginner does."""

    def __init__(self, url: str, match_id: str, sessions: Mapping[int, str], onlookers: Sequence[str] = ()) -> None:
        self.match_id = match_id
        self.changed = asyncio.Event()
        self.rng = Random(match_id)
        path = f"/ws/table/{match_id}/"
        self.seats = {seat: Browser(url, path, session, self.changed) for seat, session in sessions.items()}
        self.browsers = [*self.seats.values(), *(Browser(url, path, session, self.changed) for session in onlookers)]
        self.made: list[Made] = []
        self.repeats = 0

    async def play(self, read: Reader, think: Callable[[], float], patience: float, most_tries: int) -> bool:
        """To the match's end, or False if it is stuck. What goes unanswered is sent again, as a player would."""
        tries, seen = 0, None
        try:
            while tries < most_tries:
                table: Table = await read(lambda: load(self.match_id))
                if table.match.is_finished:
                    return True
                tries, seen = tries + 1 if table.at == seen else 0, table.at
                if table.match.status != Match.Status.PLAYING:
                    await self._get_ready(table, patience)
                elif table.state and table.state.actor in self.seats:
                    await asyncio.sleep(think())
                    await self._move(table, patience, most_tries)
                else:
                    await self._wait_for_bots(_point(table), patience)
            return False
        finally:
            self.leave()

    async def play_a_turn(self, read: Reader, patience: float, most_tries: int) -> None:
        """Of somebody who comes for that alone."""
        try:
            for _ in range(MOST_MOVES_A_TURN):
                table: Table = await read(lambda: load(self.match_id))
                if table.state is None or table.match.status != Match.Status.PLAYING:
                    return
                if table.state.actor in self.seats:
                    await self._move(table, patience, most_tries)
                elif table.state.turn in self.seats:
                    await self._wait_for_bots(_point(table), patience)
                else:
                    return
        finally:
            self.leave()

    def leave(self) -> None:
        for browser in self.browsers:
            browser.leave()

    async def _until(self, holds: Callable[[], bool], seconds: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not holds():
                    self.changed.clear()
                    await self.changed.wait()
        return holds()

    async def _get_ready(self, table: Table, patience: float) -> None:
        await self._until(lambda: all(browser.is_in for browser in self.browsers), patience)
        for seat, browser in self.seats.items():
            if table.match.status == Match.Status.BREAK:
                await browser.send(do="continue", at=table.at)
            elif not table.seats[seat].seed:
                await browser.send(do="seed", seed=secrets.token_hex(16))
        await self._until(lambda: all(browser.at > _point(table) for browser in self.browsers), patience)

    async def _wait_for_bots(self, point: Point, patience: float) -> None:
        await self._until(lambda: any(one.at > point and one.is_awaited for one in self.seats.values()), patience)

    async def _move(self, table: Table, patience: float, most_tries: int) -> None:
        assert table.state is not None
        seat = table.state.actor
        await self.make(seat, _point(table), by_habit(view_of(table.state, seat), self.rng), patience, most_tries)

    async def make(self, seat: int, at: Point, move: Move, patience: float, most_tries: int) -> None:
        number, count = at
        after = number, count + 1
        data = move.to_json()
        await self._until(lambda: self.seats[seat].is_in, patience)
        sent = time.perf_counter()
        for _ in range(most_tries):
            await self.seats[seat].send(do="move", at=f"{number}.{count}", move=data)
            if await self._until(lambda: all(browser.at >= after for browser in self.browsers), patience):
                return self.made.append(Made(after, data, time.perf_counter() - sent))
            self.repeats += 1
        return None


def _point(table: Table) -> Point:
    return table.match.round_number, table.match.move_count
