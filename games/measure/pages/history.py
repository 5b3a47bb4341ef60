"""How fast pages answer, through a real server, with many matches stored."""

import http.client
import time
from statistics import median
from typing import Any

from django.conf import settings
from django.db import connection, models, transaction

from accounts.models import User
from games.matches.seats import seating
from games.models import Match, Move, Round, Seat

from ..load.stored import Script
from ..site import Site, environment

USERS = 200
EVERY_MOVE_OF = 5000
OPEN_TABLES = 50
REQUESTS = 30
NEW_ID = "'00000000000000000' || CAST(1000000 + numbers.n AS TEXT)"


def _clone(model: type[models.Model], source: str, **columns: str) -> None:
    """Copy the rows that `source` calls `src`, with these columns changed."""
    fields = [field for field in model._meta.concrete_fields if not isinstance(field, models.AutoField)]
    names = [connection.ops.quote_name(str(field.column)) for field in fields]
    values = [columns.get(field.attname, f"src.{name}") for field, name in zip(fields, names, strict=True)]
    table = model._meta.db_table
    copies = f"SELECT {', '.join(values)} FROM {source}"
    connection.cursor().execute(f"INSERT INTO {table} ({', '.join(names)}) {copies}")


def copy_match(match_id: str, copies: int, users: list[User]) -> None:
    """Without its moves, and with these users, whose ids follow each other, taking turns at the seats."""
    connection.cursor().execute(
        "CREATE TEMPORARY TABLE numbers AS WITH RECURSIVE counting(n) AS "
        f"(SELECT 0 UNION ALL SELECT n + 1 FROM counting WHERE n < {copies - 1}) SELECT n FROM counting"
    )
    if connection.vendor == "postgresql":
        # The copies are consistent as made. Checking each one's foreign keys would take most of the time.
        connection.cursor().execute("SET LOCAL session_replication_role = replica")
    _clone(Match, f"numbers CROSS JOIN games_match src WHERE src.id = '{match_id}'", id=NEW_ID)
    user = f'{users[0].pk} + (numbers.n + src."index") - (numbers.n + src."index") / {len(users)} * {len(users)}'
    _clone(Seat, f"numbers CROSS JOIN games_seat src WHERE src.match_id = '{match_id}'", match_id=NEW_ID, user_id=user)
    _clone(Round, f"numbers CROSS JOIN games_round src WHERE src.match_id = '{match_id}'", match_id=NEW_ID)


@transaction.atomic
def fill(matches: int, whole: int) -> tuple[str, str]:
    """Copies of one whole match, spread over the users. Returns one of the first user's, and that user's session."""
    script = Script(1)
    match_id, sessions = script.store(None, len(script.steps))
    users = [*User.objects.order_by("pk"), *(User.objects.create_user(f"Member {n}") for n in range(USERS - 4))]
    copy_match(match_id, matches, users)
    for pk, number in Round.objects.filter(match_id=match_id).values_list("pk", "number"):
        copies = Round.objects.filter(number=number).exclude(pk=pk).order_by("pk").values("id")[:whole]
        source = f"({copies.query}) copy CROSS JOIN games_move src WHERE src.round_id = {pk}"
        _clone(Move, source, round_id="copy.id")
    for host in users[-OPEN_TABLES:]:
        seating.open_table(host, public=True)
    connection.cursor().execute("ANALYZE")
    return match_id, sessions[0]


def paths(match_id: str) -> dict[str, str]:
    return {
        "lobby": "/lobby/",
        "history": "/history/",
        "history_filtered": "/history/?rules=standard&opponent=Player+2&page=3",
        "replay": f"/match/{match_id}/2/30/",
        "replay_film": f"/match/{match_id}/2/frames/",
    }


def run(services: object, matches: int, whole: int = EVERY_MOVE_OF) -> dict[str, Any]:
    match_id, session = fill(matches, whole)
    return {"matches": Match.objects.count(), "moves": Move.objects.count(), **time_pages(paths(match_id), session)}


def time_pages(pages: dict[str, str], session: str) -> dict[str, Any]:
    site = Site(settings.DATA_DIR / "server.log", environment()).start()
    result = {}
    try:
        for name, path in pages.items():
            times = sorted(fetch(site, path, session) for _ in range(REQUESTS))
            result[f"{name}_ms"] = {"median": round(median(times), 1), "worst": round(times[-1], 1)}
    finally:
        site.kill()
    return result


def fetch(site: Site, path: str, session: str) -> float:
    """How many milliseconds it took."""
    started = time.perf_counter()
    line = http.client.HTTPConnection("127.0.0.1", site.port)
    line.request("GET", path, headers={"Cookie": f"sessionid={session}", "Accept-Encoding": "gzip"})
    response = line.getresponse()
    response.read()
    line.close()
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}.")
    return 1000 * (time.perf_counter() - started)
