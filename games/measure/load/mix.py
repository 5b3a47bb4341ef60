"""A load like real use: every game, most tables one person with the cast, spectators, reviews and the sidelines."""

import asyncio
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from math import ceil
from random import Random
from typing import Any, NamedTuple

from django.conf import settings

from games.bots import cast
from games.bots.workers import pool
from games.coach import reviews
from games.engine.game import PRESETS
from games.engine.moves import DRAW
from games.engine.round import apply, deal
from games.engine.rules import STANDARD, Rules
from games.engine.view import view_of
from games.models import Move, Review, Seat
from games.ops.serving import allow_many_sockets

from ..site import Site, environment, serve_command
from . import load_run
from .mixed_players import MixedTable
from .sidelines import Sidelines
from .stored import Script, logged_in, table_of

# Of every ten tables. One of the full ones is public, and has this many watching.
ALONE, ONLOOKERS = 7, 3
# For so many tables there is one match over days, one score pad and one solver of puzzles.
TABLES_A_SIDELINE = 20
SECONDS_A_SIDELINE = 20
SECONDS_BETWEEN_REVIEWS = 20
SECONDS_TO_SIT_DOWN = 0.03
MOST_TRIES = 6


def _is_alone(number: int) -> bool:
    return number % 10 < ALONE


def _is_public(number: int) -> bool:
    return number % 10 == 9


def _clock(number: int) -> int | None:
    return None if _is_alone(number) else 180


class Seated(NamedTuple):
    match_id: str
    sessions: dict[int, str]
    onlookers: list[str]


class Mix:
    def __init__(self, site: Site, think: float, with_master: bool) -> None:
        """`think` is a person's mean time for a move."""
        self.site = site
        self.think = think
        self.rng = Random(0)
        self.mixed_tables: list[MixedTable] = []
        self.reader = ThreadPoolExecutor(1)
        self.stuck = 0
        self.presets = cycle([*PRESETS.values(), STANDARD])
        self.with_master = with_master
        self.sidelines = Sidelines(site, self._read, SECONDS_A_SIDELINE)

    async def _read(self, work: Any) -> Any:
        return await asyncio.get_running_loop().run_in_executor(self.reader, work)

    def _bots(self, rules: Rules) -> list[str]:
        offered = [name for name in cast.offered(rules) if self.with_master or cast.level_of(name) != "master"]
        return self.rng.sample(offered, rules.players - 1)

    def _onlookers(self, number: int) -> list[str]:
        return [logged_in()[1] for _ in range(ONLOOKERS * _is_public(number))]

    def table_under_way(self, number: int) -> Seated:
        """At any stage of its match."""
        script = Script(number + 1, next(self.presets))
        bots = self._bots(script.rules) if _is_alone(number) else []
        played = script.some_point(self.rng)
        match_id, sessions = script.store(_clock(number), played, bots, _is_public(number))
        return Seated(match_id, dict(enumerate(sessions)), self._onlookers(number))

    def _new_table(self, number: int) -> Seated:
        rules = next(self.presets)
        people = 1 if _is_alone(number) else rules.players
        stored = table_of(rules, people, self._bots(rules), clock=_clock(number), public=_is_public(number))
        return Seated(*stored, self._onlookers(number))

    async def _keep_a_table(self, number: int, seated: Seated) -> None:
        await asyncio.sleep(number * SECONDS_TO_SIT_DOWN)
        think = partial(self.rng.expovariate, 1 / self.think)
        while True:
            self.mixed_tables.append(mixed := MixedTable(self.site.url, *seated))
            self.stuck += not await mixed.play(self._read, think, load_run.PATIENCE, MOST_TRIES)
            seated = await self._read(partial(self._new_table, number))

    async def _ask_for_reviews(self, seats: list[Seat]) -> None:
        for seat in seats:
            await self._read(partial(reviews.request, seat))
            await asyncio.sleep(SECONDS_BETWEEN_REVIEWS)

    async def _count(self) -> Counter[str]:
        browsers = [browser for mixed in self.mixed_tables for browser in mixed.browsers]
        return Counter(
            moves=await self._read(Move.objects.count),
            frames=sum(browser.frames for browser in browsers),
            bytes=sum(browser.received for browser in browsers),
        )

    async def measure(self, tables: list[Seated], seconds: int, reviewed: list[Seat]) -> dict[str, Any]:
        work = [asyncio.create_task(self._keep_a_table(*table)) for table in enumerate(tables)]
        work.append(asyncio.create_task(self.sidelines.keep_going(ceil(len(tables) / TABLES_A_SIDELINE), lambda: True)))
        await asyncio.sleep(len(tables) * SECONDS_TO_SIT_DOWN + min(seconds, 3 * self.think))
        work.append(asyncio.create_task(self._ask_for_reviews(reviewed)))
        earlier = {mixed: len(mixed.made) for mixed in self.mixed_tables}
        before = await self._count()
        cpu = self.site.cpu_seconds()
        start = time.perf_counter()
        memory = []
        for _ in range(10):
            await asyncio.sleep(seconds / 10)
            memory.append(self.site.megabytes(with_children=True))
        during = await self._count() - before
        cpu = self.site.cpu_seconds() - cpu
        took = time.perf_counter() - start
        times = [one.seconds for mixed in self.mixed_tables for one in mixed.made[earlier.get(mixed, 0) :]]
        faults = [browser.drops + browser.notices for mixed in self.mixed_tables for browser in mixed.browsers]
        faults += [mixed.repeats for mixed in self.mixed_tables]
        for task in work:
            if not task.cancel():
                task.result()
        return {
            "sockets": sum(browser.is_in for mixed in self.mixed_tables for browser in mixed.browsers),
            "moves_per_second": round(during["moves"] / took, 1),
            "peoples_moves_per_second": round(len(times) / took, 1),
            **load_run.percentiles(times),
            "cpu_ms_per_move": round(1000 * cpu / max(1, during["moves"]), 2),
            "rss_mb": self.site.megabytes(),
            "rss_mb_with_workers": max(memory),
            "rss_mb_with_workers_over_time": memory,
            "rss_mb_by_process": self.site.megabytes_by_process(),
            **self.sidelines.done(),
            "bot_fallbacks": round(self.site.metric("canasta_bot_fallbacks_total")),
            "bytes_per_message": during["bytes"] // max(1, during["frames"]),
            "errors": self.stuck + sum(faults) + self.sidelines.hitches(),
        }


def _compile_the_master() -> None:
    """A site does that once in its life."""
    if cast.is_offered("master", STANDARD):
        deck = Random(0).sample(STANDARD.deck(), len(STANDARD.deck()))
        state = apply(deal(STANDARD, deck, 0), DRAW)
        with pool(1) as worker:
            worker.submit(cast.choose_as_master, view_of(state, state.actor), 0, 1).result()


def run(services: object, tables: int, rate: int, seconds: int, workers: int = 1, master: int = 1) -> dict[str, Any]:
    """`rate` is what the people would reach if they never waited for a bot."""
    allow_many_sockets()
    if master:
        _compile_the_master()
    script = Script(0)
    finished = [script.store(None, len(script.steps))[0] for _ in range(1 + (seconds - 1) // SECONDS_BETWEEN_REVIEWS)]
    reviewed = list(Seat.objects.filter(match__in=finished, index=0))
    site = Site(settings.DATA_DIR / "server.log", environment(), serve_command(workers))
    mix = Mix(site, tables / rate, bool(master))
    seated = [mix.table_under_way(number) for number in range(tables)]
    with mix.sidelines.office.serving(site):
        site.start()
        try:
            result = asyncio.run(mix.measure(seated, seconds, reviewed))
        finally:
            site.kill()
    result["errors"] += site.log.read_text().count("Traceback")
    result["reviews"] = {"asked": Review.objects.count(), "done": Review.objects.filter(due_at=None).count()}
    return {"tables": tables, **load_run.with_baseline(result, load_run.prepare(tables, None), rate, seconds)}
