"""The load test: real matches over real sockets against the site, and then against a bare consumer."""

import asyncio
import gc
import socket
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from random import Random
from typing import Any

from django.conf import settings

from games.models import Move
from games.ops.serving import allow_many_sockets

from ..site import Site, environment, serve_command, wait_until
from .players import Party
from .stored import Script, bots_only

PATIENCE = 10
WARM_UP_SECONDS = 3
BASELINE_SECONDS = 60
# A match's script, its id and its players' sessions, and the moves played.
Prepared = list[tuple[Script, tuple[str, list[str]], int]]


def percentiles(seconds: list[float]) -> dict[str, float]:
    times = sorted(seconds) or [0.0]
    places = {"p50_ms": len(times) // 2, "p99_ms": len(times) * 99 // 100, "worst_ms": -1}
    return {name: round(1000 * times[place], 1) for name, place in places.items()}


class Run:
    """Moves arrive at random moments, at the given mean rate, whether or not earlier ones are through."""

    def __init__(
        self, site: Site, rate: int, clock: int | None, bare: bool = False, sharing: Sequence[Site] = ()
    ) -> None:
        """The servers in `sharing` take their share of each table's seats, and their CPU counts too."""
        self.site = site
        self.rate = rate
        self.clock = clock
        self.bare = bare
        self.sharing = sharing
        self.parties: list[Party] = []
        self.idle: deque[Party] = deque()
        self.latencies: list[float] = []
        self.errors = 0
        self.rng = Random(1)

    async def seat(self, script: Script, stored: tuple[str, list[str]], played: int) -> None:
        self.parties.append(party := Party(self.site.url, script, stored, played, [s.url for s in self.sharing]))
        if self.bare:
            while not all(browser.line for browser in party.browsers):
                await asyncio.sleep(0.002)
        elif not await party.all_at(script.steps[played][0], PATIENCE):
            self.errors += 1
        self.idle.append(party)

    async def _move(self, party: Party) -> None:
        sent = time.perf_counter()
        if not await party.move(PATIENCE):
            self.errors += 1
            return
        self.latencies.append(time.perf_counter() - sent)
        if party.is_done:
            party.leave()
            stored = await asyncio.to_thread(party.script.store, self.clock)
            await self.seat(party.script, stored, 0)
        elif self.bare or await party.be_ready(PATIENCE):
            self.idle.append(party)
        else:
            self.errors += 1

    async def keep_moving(self, is_over: Callable[[], bool]) -> None:
        due = time.perf_counter()
        async with asyncio.TaskGroup() as moves:
            while not is_over():
                while not self.idle and not is_over():
                    await asyncio.sleep(0.001)
                if self.idle:
                    moves.create_task(self._move(self.idle.popleft()))
                await asyncio.sleep((due := due + self.rng.expovariate(self.rate)) - time.perf_counter())

    async def play(self, seconds: float) -> dict[str, Any]:
        self.latencies, cpu, memory, start = [], self._cpu_seconds(), list[float](), time.perf_counter()
        moving = asyncio.create_task(self.keep_moving(lambda: time.perf_counter() > start + seconds))
        for tenth in range(10):
            await asyncio.sleep(start + tenth * seconds / 10 - time.perf_counter())
            memory.append(self.site.megabytes())
        await moving
        return {
            "moves_per_second": round(len(self.latencies) / max(seconds, time.perf_counter() - start), 1),
            **percentiles(self.latencies),
            "cpu_ms_per_move": round(1000 * (self._cpu_seconds() - cpu) / max(1, len(self.latencies)), 2),
            "rss_mb": max([*memory, self.site.megabytes()]),
            "rss_mb_over_time": memory,
            "rss_mb_with_workers": self.site.megabytes(with_children=True),
        }

    async def measure(self, tables: Prepared, seconds: int) -> dict[str, Any]:
        try:
            for table in tables:
                await self.seat(*table)
            await self.play(min(WARM_UP_SECONDS, seconds))
            gc.freeze()
            before = self._traffic()
            result = await self.play(seconds)
            size = (self._traffic() - before) // (4 * max(1, len(self.latencies)))
            faults = sum(browser.drops + browser.notices for party in self.parties for browser in party.browsers)
            if not self.bare:
                result["bot_fallbacks"] = round(self.site.metric("canasta_bot_fallbacks_total"))
            return result | {"bytes_per_message": size, "errors": self.errors + faults}
        finally:
            for party in self.parties:
                party.leave()
            self.site.kill()

    def _cpu_seconds(self) -> float:
        return sum(site.cpu_seconds() for site in (self.site, *self.sharing))

    def _traffic(self) -> int:
        return sum(browser.received for party in self.parties for browser in party.browsers)


def _listening(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def prepare(tables: int, clock: int | None, last_round: int = 0) -> Prepared:
    """Matches at any stage, or anywhere in their last round. No two have the same deals."""
    allow_many_sockets()
    rng = Random(0)
    prepared = []
    for number in range(tables):
        script = Script(number)
        played = script.some_point(rng, script.last_round_starts * last_round)
        prepared.append((script, script.store(clock, played), played))
    return prepared


def run(
    services: object,
    tables: int,
    rate: int,
    seconds: int,
    experts: int,
    last_round: int,
    servers: int = 1,
    spread: int = 0,
    workers: int = 1,
) -> dict[str, Any]:
    # A table that moves seldom would run out of time while it waits for the test, not for the server.
    clock = 180 if tables / rate < 10 else None
    prepared = prepare(tables, clock, last_round)
    for _ in range(experts):
        bots_only("expert", target=10**6)

    log = settings.DATA_DIR / "server.log"
    with ExitStack() as stack:
        site, *others = [Site(log, environment(CANASTA_BOT_PACE="33"), serve_command(workers)) for _ in range(servers)]
        for server in (site, *others):
            stack.callback(server.start().kill)
        result = asyncio.run(Run(site, rate, clock, sharing=others if spread else ()).measure(prepared, seconds))
    result["errors"] += log.read_text().count("Traceback")
    result["expert_moves"] = Move.objects.filter(by=Move.By.BOT).count()
    return {"tables": tables, **with_baseline(result, prepared, rate, seconds)}


def with_baseline(result: dict[str, Any], prepared: Prepared, rate: int, seconds: int) -> dict[str, Any]:
    env = environment(BASELINE_BYTES=str(result["bytes_per_message"]))
    bare = Site(settings.DATA_DIR / "server.log", env, (sys.executable, "-m", "games.measure.load.baseline")).start(
        wait=False
    )
    wait_until(lambda: _listening(bare.port), "the baseline server")
    from_the_start = [(script, stored, 0) for script, stored, _ in prepared]
    baseline = asyncio.run(Run(bare, rate, None, bare=True).measure(from_the_start, min(seconds, BASELINE_SECONDS)))
    cost, errors = baseline["cpu_ms_per_move"], result["errors"] + baseline["errors"]
    ratio = round(result["cpu_ms_per_move"] / cost, 2) if cost else None
    return result | {"errors": errors, "baseline_cpu_ms_per_move": cost, "ratio": ratio}
