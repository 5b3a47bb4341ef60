"""A server is killed and started again under full tables on a short clock, and every browser comes back at once."""

import asyncio
import time
from typing import Any

from django.conf import settings
from django.db.models import F

from games.engine.moves import TURN_STARTS
from games.models import Match, Seat

from ..site import Site, environment
from . import load_run
from .players import Party

CLOCK = 30
SECONDS_DOWN = 5
THINKING = 10
PATIENCE = 90


async def _play_regardless(party: Party) -> None:
    """Whoever is on turn thinks, and then makes a move a second, as long as their own page shows the table."""
    while not party.is_done:
        point, seat, move = party.script.steps[party.played]
        player = party.browsers[seat]
        if player.at > point:
            party.played += 1
            if not party.is_done and party.script.steps[party.played][2].do in TURN_STARTS:
                await asyncio.sleep(THINKING)
        elif player.is_in and player.at == point:
            await player.send(do="move", at=f"{point[0]}.{point[1]}", move=move.to_json())
            await asyncio.sleep(1)
        elif await party.be_ready(1):
            await asyncio.sleep(1)


async def _play_together(party: Party) -> None:
    """Likewise, but nobody moves on before the whole table has seen the last move."""
    while not party.is_done:
        if party.browsers[party.script.steps[party.played][1]].is_in and await party.be_ready(1):
            await party.move(1)
        starts_turn = party.is_done or party.script.steps[party.played][2].do in TURN_STARTS
        await asyncio.sleep(THINKING if starts_turn else 1)


async def _storm(site: Site, parties: list[Party], seconds: float) -> dict[str, Any]:
    browsers = [browser for party in parties for browser in party.browsers]

    async def keep_playing(party: Party, place: int) -> None:
        await asyncio.sleep(THINKING * place / len(parties))
        await (_play_regardless if place % 2 else _play_together)(party)

    async def all_in() -> float:
        started = time.monotonic()
        while not all(browser.is_in for browser in browsers) and time.monotonic() - started < PATIENCE:
            await asyncio.sleep(0.05)
        return round(time.monotonic() - started, 1)

    playing = [asyncio.create_task(keep_playing(party, place)) for place, party in enumerate(parties)]
    await all_in()
    await asyncio.sleep(SECONDS_DOWN)
    site.kill()
    await asyncio.sleep(SECONDS_DOWN)
    site.start(wait=False)
    seconds_to_return = await all_in()
    result = {"sockets": len(browsers), "back": sum(browser.is_in for browser in browsers)}
    await asyncio.sleep(seconds)
    for task in playing:
        task.cancel()
    for party in parties:
        party.leave()
    return result | {"seconds_from_start_to_all_back": seconds_to_return}


def run(services: object, tables: int, after: int) -> dict[str, Any]:
    prepared = load_run.prepare(tables, CLOCK)
    # The clocks start when the browsers have seen the deal, not while the tables are being stored.
    Seat.objects.update(ready=False)
    Match.objects.update(deadline=None, due_at=None, version=F("version") + 1)
    site = Site(settings.DATA_DIR / "server.log", environment()).start()

    async def measure() -> dict[str, Any]:
        return await _storm(site, [Party(site.url, *table) for table in prepared], after)

    try:
        result = asyncio.run(measure())
        lost = Match.objects.filter(ending=Match.Ending.TIMEOUT).count()
        running = Match.objects.filter(deadline__isnull=False).count()
    finally:
        site.kill()
    errors = lost + result["sockets"] - result["back"] + site.log.read_text().count("Traceback")
    return {"tables": tables, **result, "clocks_running": running, "lost_on_time": lost, "errors": errors}
