"""Time during which a server was down is not charged to anybody.

Every server process beats once a second. A silence, its own or another's, is an outage: a crash, a restart, a
stalled machine or a database out of reach. Whoever notices first adds its length to every running clock.
"""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Least
from django.utils import timezone

from games.models import Match, Server

log = logging.getLogger(__name__)

BEAT = timedelta(seconds=1)
SILENCE = timedelta(seconds=4)
TIME_TO_RECONNECT = timedelta(seconds=5)
LONGEST_CLOCK = timedelta(seconds=180)


class Pulse(NamedTuple):
    all_up_at: datetime  # the last moment at which every server was known to be up
    found_outage: bool
    servers: int


def beat(server: str, after_failure: bool = False) -> Pulse:
    """A beat that failed shows an outage however short it was: moves could not be stored either."""
    now = timezone.now()
    beats = dict(Server.objects.values_list("pk", "beat_at"))
    suspect = after_failure or any(last < now - SILENCE for last in beats.values())
    found = suspect and _credit(server if after_failure else "")
    if not Server.objects.filter(pk=server).update(beat_at=now):
        Server.objects.create(pk=server, beat_at=now)
    beats[server] = now
    return Pulse(min(beats.values()), found, len(beats))


@transaction.atomic
def _credit(failed: str) -> bool:
    now = timezone.now()
    silent = list(Server.objects.select_for_update().filter(Q(beat_at__lt=now - SILENCE) | Q(pk=failed)).order_by("pk"))
    if not silent:
        return False
    gap = now - min(server.beat_at for server in silent)
    later = Least(F("deadline") + gap, now + LONGEST_CLOCK) + TIME_TO_RECONNECT
    running = Match.objects.filter(due_at__isnull=False, deadline__isnull=False)
    count = running.update(deadline=later, version=F("version") + 1)
    Server.objects.filter(pk__in=[server.pk for server in silent]).delete()
    log.warning("After an outage of %.0f s, %d running clocks were given that time back", gap.total_seconds(), count)
    return True


def clocks_are_running() -> bool:
    return Server.objects.filter(beat_at__gte=timezone.now() - SILENCE).exists()
