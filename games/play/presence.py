"""Who is connected to a table, across all servers."""

from contextlib import suppress

from accounts.models import User
from games.models import Match, Presence, Server

from .clock import withdraw_readiness
from .door import change
from .seating import leave_seat


def arrive(match_id: str, user: User, server: str) -> None:
    with suppress(Match.DoesNotExist), change(match_id) as table:
        Presence.objects.bulk_create(
            [Presence(match_id=match_id, user_id=user.pk, server=server)], ignore_conflicts=True
        )
        if seat := table.seat_of(user.pk):
            seat.online, table.match.deserted = True, False
            seat.bot_pace = user.bot_pace


def depart(match_id: str, user_id: int, server: str, on_purpose: bool = True) -> None:
    """`on_purpose` is false where the line dropped, and the person may well be back in a moment."""
    with suppress(Match.DoesNotExist), change(match_id) as table:
        Presence.objects.filter(match_id=match_id, user_id=user_id, server=server).delete()
        match, seat = table.match, table.seat_of(user_id)
        if seat and not Presence.objects.filter(match_id=match_id, user_id=user_id).exists():
            seat.online = False
            withdraw_readiness(table, seat)
            # Strangers should not be dealt in with somebody who has stopped waiting.
            if on_purpose and match.kind == Match.Kind.QUICK and match.status == Match.Status.OPEN:
                leave_seat(table, seat)


def stored(server: str) -> set[tuple[str, int]]:
    return set(Presence.objects.filter(server=server).values_list("match_id", "user_id"))


def left_behind() -> list[tuple[str, int, str]]:
    """What dead servers never cleared up, as arguments for `depart`."""
    orphans = Presence.objects.exclude(server__in=Server.objects.values("pk"))
    return list(orphans.values_list("match_id", "user_id", "server"))
