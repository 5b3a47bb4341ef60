"""Time during which a server was down is not charged to anybody.

Every server process beats once a second. A silence, its own or another's, is an outage: a crash, a restart, a
stalled machine or a database out of reach. Whoever notices first adds its length to the running clocks of the tables
that it may have cut off. A beat that lies in the future shows that the machine's clock was set back.
"""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Least
from django.utils import timezone

from games.models import Match, Presence, Review, Seat, Server

log = logging.getLogger(__name__)

BEAT = timedelta(seconds=1)
SILENCE = timedelta(seconds=4)
TIME_TO_RECONNECT = timedelta(seconds=5)
# After an outage, the clock of a table whose players are not all back yet stands still this long.
TIME_TO_RETURN = timedelta(seconds=60)
LONGEST_CLOCK = timedelta(seconds=180)
LONG_OUTAGE = timedelta(hours=1)


class Pulse(NamedTuple):
    all_up_at: datetime  # the last moment at which every server was known to be up, and to have kept nobody waiting
    found_outage: bool
    servers: int


def beat(server: str, after_failure: bool = False, waiting_since: datetime | None = None) -> Pulse:
    """Work that failed since the last beat shows an outage however short it was: moves could not be stored."""
    now = timezone.now()
    beats = {name: (last, since) for name, last, since in Server.objects.values_list("pk", "beat_at", "waiting_since")}
    suspect = after_failure or any(abs(last - now) > SILENCE for last, _ in beats.values())
    found = suspect and _credit(server if after_failure else "")
    if found:
        now = timezone.now()  # The credit may have waited for a lock, and has counted that wait.
    if not Server.objects.filter(pk=server).update(beat_at=now, waiting_since=waiting_since):
        Server.objects.create(pk=server, beat_at=now, waiting_since=waiting_since)
    beats[server] = now, waiting_since
    return Pulse(min(time for times in beats.values() for time in times if time), found, len(beats))


@transaction.atomic
def _credit(failed: str) -> bool:
    now = timezone.now()
    odd = ~Q(beat_at__range=(now - SILENCE, now + SILENCE)) | Q(pk=failed)
    beats = dict(Server.objects.select_for_update().filter(odd).order_by("pk").values_list("pk", "beat_at"))
    if not beats:
        return False
    if max(beats.values()) > now + SILENCE:
        _follow_the_clock_back(now, max(beats.values()))
    if min(beats.values()) <= now:
        _give_back(now, now - min(beats.values()), beats.keys())
    Server.objects.filter(pk__in=beats).delete()
    return True


def _unharmed(down: Collection[str]) -> Q:
    """Tables whose people are all connected, and only to servers that kept running."""
    here = Presence.objects.filter(match=OuterRef("pk"))
    running = Server.objects.exclude(pk__in=down).values("pk")
    absent = Seat.objects.filter(match=OuterRef("pk"), user__isnull=False, online=False)
    return Q(Exists(here), ~Exists(here.exclude(server__in=running)), ~Exists(absent))


def _give_back(now: datetime, gap: timedelta, down: Collection[str]) -> None:
    later = Least(F("deadline") + gap, now + LONGEST_CLOCK) + TIME_TO_RECONNECT
    running = Match.objects.filter(due_at__isnull=False, deadline__isnull=False).exclude(_unharmed(down))
    count = running.update(deadline=later, outage_at=now, version=F("version") + 1)
    if gap > LONG_OUTAGE:  # Nobody abandoned a match while the site was off, or lay in a backup.
        Match.objects.filter(status__in=Match.UNDER_WAY).update(active_at=Least(F("active_at") + gap, now))
        began, ends = F("turn_began_at") + gap, F("turn_ends_at") + gap
        over_days = Match.objects.filter(turn_ends_at__isnull=False)
        over_days.update(turn_began_at=began, turn_ends_at=ends, version=F("version") + 1)
    log.warning("After an outage of %.0f s, %d running clocks were given that time back", gap.total_seconds(), count)


def _follow_the_clock_back(now: datetime, was: datetime) -> None:
    """Cutting each clock to a whole turn is fair also to one that was started after the change."""
    waiting = Match.objects.filter(due_at__range=(now, was + 2 * LONGEST_CLOCK), status__in=Match.UNDER_WAY)
    for seconds in set(waiting.values_list("clock", flat=True)):
        whole = now + timedelta(seconds=seconds or 0) + TIME_TO_RECONNECT
        waiting.filter(clock=seconds, deadline__gt=whole).update(deadline=whole)
    waiting.update(due_at=now, outage_at=None, version=F("version") + 1)
    Review.objects.filter(due_at__gt=now).update(due_at=now)
    log.warning("This machine's clock went back by %.0f s. The tables have followed it", (was - now).total_seconds())


def clocks_are_running() -> bool:
    now = timezone.now()
    return Server.objects.filter(beat_at__range=(now - SILENCE, now + SILENCE)).exists()
