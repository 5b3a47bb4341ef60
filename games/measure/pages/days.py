"""What matches that wait over days cost everybody else."""

import json
import time
from contextlib import ExitStack
from statistics import median
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from websockets.sync.client import connect
from websockets.typing import Origin

from accounts.models import User
from games.matches.changes import change
from games.matches.play import flow
from games.matches.seats import seating
from games.matches.upkeep import housekeeping

from ..load.stored import Script
from ..site import Site, environment
from .history import copy_match, fetch

USERS = 5000
REQUESTS = 100
IDLE_SECONDS = 10


def _waiting_match(users: list[User]) -> str:
    """Public, so that the lobby must pass over it."""
    match = seating.open_table(users[0], days=7, clock=None, public=True)
    for user in users[1:4]:
        seating.sit(match.pk, user)
    with change(match.pk) as table:
        flow.next_round(table)
    return match.pk


@transaction.atomic
def fill(matches: int) -> None:
    users = User.objects.bulk_create(User(username=f"Member {n}", name_key=f"member {n}") for n in range(USERS))
    copy_match(_waiting_match(users), matches, users)
    connection.cursor().execute("ANALYZE")


def _move_times(site: Site, script: Script, match_id: str, sessions: list[str]) -> list[float]:
    """Of the first round's moves, in ms, until every seat has each."""
    address = f"ws://127.0.0.1:{site.port}/ws/table/{match_id}/"
    times = []
    with ExitStack() as stack:
        lines = [
            stack.enter_context(
                connect(address, origin=Origin(site.url), additional_headers={"Cookie": f"sessionid={key}"}, proxy=None)
            )
            for key in sessions
        ]
        for (number, count), seat, move in script.steps:
            if number > 1:
                break
            started = time.perf_counter()
            lines[seat].send(json.dumps({"do": "move", "at": f"1.{count}", "move": move.to_json()}))
            for line in lines:
                while f'"at": "1.{count + 1}"' not in str(line.recv(timeout=30)):
                    pass
            times.append(1000 * (time.perf_counter() - started))
    return times


def _measure() -> dict[str, float]:
    scripts = [Script(seed) for seed in range(1, 6)]
    stored = [script.store(None) for script in scripts]
    site = Site(settings.DATA_DIR / "server.log", environment()).start()
    try:
        moves = [ms for script, match in zip(scripts, stored, strict=True) for ms in _move_times(site, script, *match)]
        session = stored[0][1][0]
        found = {"move_ms": median(moves)}
        for name, path in (("first_page_ms", "/"), ("lobby_ms", "/lobby/")):
            found[name] = median(fetch(site, path, session) for _ in range(REQUESTS))
        before = site.cpu_seconds()
        time.sleep(IDLE_SECONDS)
        found["idle_cpu_percent"] = 100 * (site.cpu_seconds() - before) / IDLE_SECONDS
        found["megabytes"] = site.megabytes()
    finally:
        site.kill()
    started = time.perf_counter()
    housekeeping.end_abandoned()
    found["housekeeping_ms"] = 1000 * (time.perf_counter() - started)
    return {name: round(value, 1) for name, value in found.items()}


def run(services: object, matches: int) -> dict[str, Any]:
    with_none = _measure()
    fill(matches)
    return {"matches": matches, "with_none": with_none, "with_them": _measure()}
