"""Who is connected to a table, across all servers."""

from contextlib import suppress

from accounts.models import User
from games.models import Match, Presence, Server

from .door import change
from .table import Table


def arrive(match_id: str, user: User, server: str) -> None:
    with suppress(Match.DoesNotExist), change(match_id) as table:
        Presence.objects.bulk_create(
            [Presence(match_id=match_id, user_id=user.pk, server=server)], ignore_conflicts=True
        )
        if seat := table.seat_of(user.pk):
            seat.online, table.match.deserted = True, False
            seat.bot_pace = user.bot_pace


def depart(match_id: str, user_id: int, server: str) -> None:
    with suppress(Match.DoesNotExist), change(match_id) as table:
        Presence.objects.filter(match_id=match_id, user_id=user_id, server=server).delete()
        _recount(table)


def _recount(table: Table) -> None:
    here = set(Presence.objects.filter(match_id=table.match.pk).values_list("user_id", flat=True))
    for seat in table.people:
        seat.online = seat.user_id in here


def stored(server: str) -> set[tuple[str, int]]:
    return set(Presence.objects.filter(server=server).values_list("match_id", "user_id"))


def left_behind() -> list[tuple[str, int, str]]:
    """What dead servers never cleared up, as arguments for `depart`."""
    orphans = Presence.objects.exclude(server__in=Server.objects.values("pk"))
    return list(orphans.values_list("match_id", "user_id", "server"))
