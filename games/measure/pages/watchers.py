"""A night's page with everybody watching it, while its tables keep changing."""

import asyncio
from itertools import cycle
from statistics import median
from typing import Any

from django.conf import settings
from django.db import connection

from games.clubs.models import Night
from games.clubs.nights import evening
from games.matches.changes import change
from games.matches.play import flow
from games.ops.serving import allow_many_sockets

from ..load.players import Browser
from ..load.stored import session_of
from ..site import Site, environment
from .history import fetch

CHANGES_A_SECOND = 5
PARTS = 4


def _sessions(night: Night) -> dict[int, str]:
    found = {}
    for member in evening.present(night).select_related("user"):
        assert member.user is not None
        found[member.user.pk] = session_of(member.user)
    return found


def _deal(night: Night) -> list[tuple[str, int]]:
    """Each table, with one of its players."""
    found = []
    for game in night.draws.get().games.all():
        with change(game.match_id or "") as table:
            flow.next_round(table)
            found.append((table.match.pk, table.people[0].user_id or 0))
    return found


async def _keep_changing(players: list[Browser]) -> None:
    """Each table in turn is paused or resumed, which the page shows."""
    for do in cycle(("pause", "resume")):
        for player in players:
            await player.send(do=do)
            await asyncio.sleep(1 / CHANGES_A_SECOND)


async def _watch(
    site: Site,
    page: str,
    sessions: dict[int, str],
    tables: list[tuple[str, int]],
    paths: dict[str, str],
    organiser: str,
    seconds: int,
) -> dict[str, Any]:
    watchers = [Browser(site.url, page, key, asyncio.Event()) for key in sessions.values()]
    players = [Browser(site.url, f"/ws/table/{pk}/", sessions[user], asyncio.Event()) for pk, user in tables]
    async with asyncio.timeout(120):
        while not all(browser.is_in for browser in watchers + players):
            await asyncio.sleep(0.1)
    changing = asyncio.create_task(_keep_changing(players))
    loop = asyncio.get_running_loop()
    times: dict[str, list[float]] = {name: [] for name in paths}
    sizes = [site.megabytes()]
    for _ in range(PARTS):
        until = loop.time() + seconds / PARTS
        while loop.time() < until:
            for name, path in paths.items():
                times[name].append(await asyncio.to_thread(fetch, site, path, organiser))
        sizes.append(site.megabytes())
    for task in (changing, *(browser.task for browser in watchers + players)):
        task.cancel()
    return {
        "watchers": len(watchers),
        "tables": len(tables),
        "least_frames": min(browser.frames for browser in watchers),
        "drops": sum(browser.drops for browser in watchers),
        "ms": {name: {"median": round(median(all_)), "worst": round(max(all_))} for name, all_ in times.items()},
        "mb": sizes,
    }


def run(night: Night, paths: dict[str, str], organiser: str, seconds: int) -> dict[str, Any]:
    sessions = _sessions(night)
    tables = _deal(night)
    connection.close()
    allow_many_sockets()
    site = Site(settings.DATA_DIR / "server.log", environment()).start()
    try:
        return asyncio.run(_watch(site, f"/ws/night/{night.pk}/", sessions, tables, paths, organiser, seconds))
    finally:
        site.kill()
