"""The lobby's list of public tables."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.engine.rules import Rules
from games.models import Match
from games.play import seating

from .fragments import Context, fragment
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
    return tuple(
        Listed(
            match.pk,
            match.rules,
            match.clock,
            match.on_timeout,
            match.look_through,
            match.rated,
            tuple(Who.of(seat) for seat in match.seats.all() if not seat.is_empty),
            frozenset(seat.user_id for seat in match.seats.all()),
        )
        for match in matches.prefetch_related("seats")
    )


def listing() -> Listing:
    under_way = Match.objects.filter(public=True, status__in=[Match.Status.PLAYING, Match.Status.BREAK])
    return Listing(_listed(seating.listed()[:MOST_OPEN]), _listed(under_way.order_by("-created_at")[:MOST_PLAYING]))


@fragment("lobby/tables.html", 16)
def render(listing: Listing, blocked: frozenset[int]) -> Context:
    return {name: [t for t in tables if blocked.isdisjoint(t.user_ids)] for name, tables in listing._asdict().items()}
