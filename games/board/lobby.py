"""The lobby's list of public tables."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.engine.rules import Rules
from games.models import Match, Seat
from games.play import seating

from .fragments import Context, active_language, fragment, joined
from .regions import Who

MOST_OPEN, MOST_PLAYING = 50, 10


class Listed(NamedTuple):
    id: str
    rules: Rules
    clock: int | None
    on_timeout: str
    look_through: bool
    rated: bool
    players: tuple[Who, ...]
    user_ids: frozenset[int | None]

    @property
    def free(self) -> int:
        return self.rules.players - len(self.players)


class Listing(NamedTuple):
    open: tuple[Listed, ...]
    playing: tuple[Listed, ...]


def _listed(matches: QuerySet[Match]) -> tuple[Listed, ...]:
    """From plain values: a full lobby would otherwise build some 300 wide models."""
    rows = list(matches.values_list("pk", "rule_set", "clock", "on_timeout", "look_through", "rated"))
    players: dict[str, dict[Who, int | None]] = {row[0]: {} for row in rows}
    taken = Seat.objects.filter(match_id__in=players).exclude(user=None, bot="")
    for pk, index, name, bot, user_id in taken.values_list("match_id", "index", "name", "bot", "user_id"):
        players[pk][Who(index, name, bot)] = user_id
    return tuple(
        Listed(
            pk,
            Rules.from_json(rule_set),
            clock,
            on_timeout,
            look_through,
            rated,
            tuple(players[pk]),
            frozenset(players[pk].values()),
        )
        for pk, rule_set, clock, on_timeout, look_through, rated in rows
    )


def _under_way() -> QuerySet[Match]:
    """One status at a time: asked for both, SQLite passes over the index and reads every match."""
    newest: list[str] = []
    public = Match.objects.filter(public=True).order_by("-created_at")
    for status in (Match.Status.PLAYING, Match.Status.BREAK):
        newest += public.filter(status=status).values_list("pk", flat=True)[:MOST_PLAYING]
    return public.filter(pk__in=newest)


def listing() -> Listing:
    return Listing(_listed(seating.listed()[:MOST_OPEN]), _listed(_under_way()[:MOST_PLAYING]))


@fragment("lobby/table_row.html", 4 * (MOST_OPEN + MOST_PLAYING))
def _row(table: Listed, is_open: bool) -> Context:
    """Cached by itself, because a busy lobby changes all the time, one row at a time."""
    return {"table": table, "is_open": is_open}


@fragment("lobby/tables.html", 16)
def render(listing: Listing, blocked: frozenset[int]) -> Context:
    language = active_language()
    return {
        name: joined(_row(language, table, name == "open") for table in tables if blocked.isdisjoint(table.user_ids))
        for name, tables in listing._asdict().items()
    }
