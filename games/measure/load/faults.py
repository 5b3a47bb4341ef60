"""The fault test: every game, club nights and the sidelines go on while parts of the site are killed."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import cycle, zip_longest
from random import Random
from typing import Any, TypeVar

import psutil
from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Letter
from games.engine.game import PRESETS
from games.models import Kind, Match, Move
from games.ops.audit import differences

from ..services import Services
from ..site import Site, environment, serve_command
from .by_post import PEOPLE, DaysMatch
from .mixed_players import Made, MixedTable
from .nights import GAMES, ClubNight
from .sidelines import Sidelines
from .stored import bots_only, table_of

T = TypeVar("T")

# The players never think, so with this short a clock only an outage could make them lose on time.
CLOCK = 10
LONG_OUTAGE = CLOCK + 2
LONG_EVERY = 23
TARGET = 1000
ROUNDS = 2
SECONDS_A_MOVE = 0.04
STUCK_AFTER = 120
BOTS = ("puffin", "swan", "dodo", "penguin", "raven")
OF_EACH_SIDELINE = 2
SECONDS_A_SIDELINE = 2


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
        self.site = site
        self.services = services
        self.rng = Random(seed)
        self.mixed_tables: list[MixedTable] = []
        self.nights: list[ClubNight] = []
        self.presets, self.clubs_presets = cycle(PRESETS.values()), cycle(PRESETS)
        self.sidelines = Sidelines(site, patiently, SECONDS_A_SIDELINE)
        self.raging = True
        self.struck: Counter[str] = Counter()
        self.struck_at: dict[datetime, str] = {}

    async def keep_a_table(self) -> None:
        while self.raging:
            rules = next(self.presets)
            people = self.rng.choice([1, rules.players, rules.players])
            await patiently(lambda: bots_only("club", TARGET))
            await self._play(*await patiently(partial(table_of, rules, people, BOTS, clock=CLOCK, most_rounds=ROUNDS)))

    async def keep_a_club(self) -> None:
        while self.raging:
            self.nights.append(night := await patiently(partial(ClubNight, next(self.clubs_presets), CLOCK)))
            for number in range(1, len(GAMES) + 1):
                for _ in range(STUCK_AFTER):
                    await asyncio.to_thread(night.press_start, self.site.port, number)
                    if tables := await patiently(partial(night.tables, number)):
                        break
                    await asyncio.sleep(1)
                await asyncio.gather(*(self._play(*table) for table in tables.items()))

    async def hasten_letters(self) -> None:
        """Each would wait half a minute for more news, and few would then be on their way when a fault strikes."""
        while self.raging:
            await patiently(lambda: Letter.objects.filter(tries=0, due_at__isnull=False).update(due_at=timezone.now()))
            await asyncio.sleep(1)

    async def _play(self, match_id: str, sessions: dict[int, str]) -> None:
        self.mixed_tables.append(mixed := MixedTable(self.site.url, match_id, sessions))
        await mixed.play(patiently, lambda: SECONDS_A_MOVE, 1, STUCK_AFTER)

    async def strike(self, faults: int) -> None:
        kinds = ["worker", "redis", "postgres", "clients"] if self.services else ["server", "server", "clients"]
        order = [kind for _ in range(faults) for kind in self.rng.sample(kinds, len(kinds))][:faults]
        for kind in order:
            await asyncio.sleep(self.rng.uniform(0.5, 2))
            self.struck[kind] += 1
            self.struck_at[timezone.now()] = kind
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
            self.rng.choice(self.site.servers()).kill()

    async def _hit_clients(self, down: float) -> None:
        for browser in (browser for mixed in self.mixed_tables for browser in mixed.browsers):
            if browser.line and self.rng.random() < 0.5:
                browser.line.transport.abort()

    async def blow(self, tables: int, faults: int) -> None:
        await asyncio.gather(
            self.strike(faults),
            self.keep_a_club(),
            self.hasten_letters(),
            self.sidelines.keep_going(OF_EACH_SIDELINE, lambda: self.raging),
            *(self.keep_a_table() for _ in range(tables)),
        )
        await patiently(_end_leases)
        for _ in range(STUCK_AFTER):
            if not await patiently(lambda: _unfinished().count() + self.letters_lost()):
                return
            await asyncio.sleep(1)

    def letters_lost(self) -> int:
        return sum(match.lacks_a_letter() for match in self.sidelines.days_matches)


def _end_leases() -> None:
    """A letter whose sender was killed is taken up again after five minutes, which the test need not sit out."""
    Letter.objects.filter(due_at__isnull=False).update(due_at=timezone.now())


def _unfinished() -> QuerySet[Match]:
    """Nobody plays a puzzle's round out, and a match over days outlasts the test."""
    return Match.objects.filter(days=None).exclude(status=Match.Status.FINISHED).exclude(kind=Kind.PUZZLE)


def _moves_of(played: MixedTable | DaysMatch) -> QuerySet[Move]:
    """Over days, "May I go out?" is answered for a partner who is not there."""
    moves = Move.objects.filter(round__match=played.match_id)
    if isinstance(played, DaysMatch):
        return moves.filter(seat__lt=PEOPLE).exclude(data__do="answer")
    return moves.filter(seat__in=played.seats)


def _first_difference(stored: QuerySet[Move], shown: Sequence[Made], struck_at: Mapping[datetime, str]) -> str:
    """Between the moves stored for its people's seats and the ones that they were shown. Empty if there is none."""
    for move, made in zip_longest(stored.select_related("round").order_by("round__number", "number"), shown):
        if move is None:
            return f"{made} was shown, and is not stored"
        point = move.round.number, move.number
        if made is None or (made.point, made.data) != (point, move.data):
            ago = [(kind, (move.made_at - at).total_seconds()) for at, kind in struck_at.items()]
            lately = [f"{kind} {seconds:.0f} s" for kind, seconds in ago if 0 < seconds < 4 * CLOCK]
            return f"{move.data} by {move.by} is stored at {point} for {made}; faults before: {', '.join(lately)}"
    return ""


def run(services: Services | None, faults: int, tables: int, seed: int) -> dict[str, Any]:
    logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # It would tell of every fault, at length.
    command = serve_command(2 if services else 1)
    site = Site(settings.DATA_DIR / "server.log", environment(CANASTA_BOT_PACE="3"), command)
    storm = Storm(site, services, seed)
    sidelines = storm.sidelines
    with sidelines.office.serving(site):
        site.start()
        try:
            asyncio.run(storm.blow(tables, faults))
        finally:
            site.kill()

    played: list[MixedTable | DaysMatch] = [*storm.mixed_tables, *sidelines.days_matches]
    mismatches = list(filter(None, (_first_difference(_moves_of(one), one.made, storm.struck_at) for one in played)))
    wrong = {
        "matches_not_as_acknowledged": len(mismatches),
        "unfinished": _unfinished().count(),
        "lost_on_time": Match.objects.filter(ending=Match.Ending.TIMEOUT).count(),
        "given_up": Match.objects.filter(ending=Match.Ending.FAULT).count(),
        "differ_on_replay": sum(bool(differences(match)) for match in Match.objects.all()),
        "wrong_club_results": sum(night.wrong_results() for night in storm.nights),
        "letters_lost": storm.letters_lost(),
        "pads_not_as_acknowledged": sum(not keeper.is_as_acknowledged() for keeper in sidelines.pads),
        "puzzles_not_as_acknowledged": sum(not solver.is_as_acknowledged() for solver in sidelines.solvers),
    }
    return {
        "faults": dict(storm.struck),
        "matches": Match.objects.count(),
        "by_rules": dict(Counter(Match.objects.values_list("preset", flat=True))),
        "club_nights": len(storm.nights),
        "acknowledged_moves": sum(len(mixed.made) for mixed in storm.mixed_tables),
        "reconnects": sum(browser.drops for mixed in storm.mixed_tables for browser in mixed.browsers),
        **sidelines.done(),
        **wrong,
        "mismatches": mismatches,
        "errors": sum(wrong.values()),
    }
