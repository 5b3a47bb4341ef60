"""The fault test: matches go on through real sockets while parts of the site are killed."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from random import Random
from typing import Any, TypeVar

import psutil
from django.conf import settings
from django.db import Error, connection

from games.models import Match, Move
from games.review.audit import differences

from .players import Party, Script, bots_only
from .services import Services
from .site import COMMAND, Site, environment

T = TypeVar("T")

# The players never think, so with this short a clock only an outage could make them lose on time.
CLOCK = 10
LONG_OUTAGE = CLOCK + 2
LONG_EVERY = 23
TARGET = 1000
STUCK_AFTER = 120


async def patiently(work: Callable[[], T]) -> T:
    """The test's own database work, which meets the same outages."""

    def attempt() -> T:
        try:
            return work()
        finally:
            connection.close()

    for _ in range(STUCK_AFTER):
        with suppress(Error):
            return await asyncio.to_thread(attempt)
        await asyncio.sleep(1)
    raise TimeoutError("The database did not come back.")


class Storm:
    def __init__(self, site: Site, services: Services | None, seed: int) -> None:
        self.site, self.services, self.rng, self.seeds = site, services, Random(seed), count(1000 * seed)
        self.parties: list[Party] = []
        self.raging = True
        self.struck: Counter[str] = Counter()

    async def keep_a_table(self) -> None:
        while self.raging:
            await self._play(Script(next(self.seeds), TARGET))

    async def _play(self, script: Script) -> None:
        await patiently(lambda: bots_only("club", TARGET))
        self.parties.append(party := Party(self.site.url, script, await patiently(lambda: script.store(CLOCK))))
        tries = 0
        while not party.is_done and tries < STUCK_AFTER:
            # What went unanswered is sent again, as a player would.
            tries = 0 if await party.be_ready(1) and await party.move(1) else tries + 1
            await asyncio.sleep(0.04)
        party.leave()

    async def strike(self, faults: int) -> None:
        kinds = ["worker", "redis", "postgres", "clients"] if self.services else ["server", "server", "clients"]
        order = [kind for _ in range(faults) for kind in self.rng.sample(kinds, len(kinds))][:faults]
        for kind in order:
            await asyncio.sleep(self.rng.uniform(0.5, 2))
            self.struck[kind] += 1
            down = LONG_OUTAGE if self.struck[kind] % LONG_EVERY == 1 else self.rng.uniform(0, 1)
            await getattr(self, f"_hit_{kind}")(down)
        self.raging = False

    async def _restart(self, stop: Callable[[], object], start: Callable[[], object], down: float) -> None:
        await asyncio.to_thread(stop)
        await asyncio.sleep(down)
        await asyncio.to_thread(start)

    async def _hit_server(self, down: float) -> None:
        await self._restart(self.site.kill, self.site.start, down)

    async def _hit_redis(self, down: float) -> None:
        assert self.services
        await self._restart(self.services.stop_redis, self.services.start_redis, down)

    async def _hit_postgres(self, down: float) -> None:
        assert self.services
        await self._restart(self.services.stop_postgres, self.services.start_postgres, down)

    async def _hit_worker(self, down: float) -> None:
        with suppress(psutil.Error, IndexError):
            children = psutil.Process(self.site.process.pid).children()
            self.rng.choice([child for child in children if "--multiprocessing-fork" in child.cmdline()]).kill()

    async def _hit_clients(self, down: float) -> None:
        for browser in (browser for party in self.parties for browser in party.browsers):
            if browser.line and self.rng.random() < 0.5:
                browser.line.transport.abort()

    async def blow(self, tables: int, faults: int) -> None:
        await asyncio.gather(self.strike(faults), *(self.keep_a_table() for _ in range(tables)))
        for _ in range(STUCK_AFTER):
            if not await patiently(Match.objects.exclude(status=Match.Status.FINISHED).exists):
                return
            await asyncio.sleep(1)


def run(services: Services | None, faults: int, tables: int, seed: int) -> dict[str, Any]:
    command = (*COMMAND, "serve", "--workers", "2" if services else "1")
    site = Site(settings.DATA_DIR / "server.log", environment(CANASTA_BOT_PACE="3"), command).start()
    storm = Storm(site, services, seed)
    try:
        asyncio.run(storm.blow(tables, faults))
    finally:
        site.kill()

    mismatched = 0
    for party in storm.parties:
        stored = Move.objects.filter(round__match=party.match_id).order_by("round__number", "number")
        acknowledged = [move.to_json() for _, _, move in party.script.steps[: party.played]]
        mismatched += list(stored.values_list("data", flat=True)) != acknowledged
    wrong = {
        "matches_not_as_acknowledged": mismatched,
        "unfinished": Match.objects.exclude(status=Match.Status.FINISHED).count(),
        "lost_on_time": Match.objects.filter(ending=Match.Ending.TIMEOUT).count(),
        "differ_on_replay": sum(bool(differences(match)) for match in Match.objects.all()),
    }
    return {
        "faults": dict(storm.struck),
        "matches": Match.objects.count(),
        "acknowledged_moves": sum(party.played for party in storm.parties),
        "reconnects": sum(browser.drops for party in storm.parties for browser in party.browsers),
        **wrong,
        "errors": sum(wrong.values()),
    }
