"""Rate limits, counted in the shared cache.

Limits on a person are tight; limits on an address are loose, because a whole club may share one.
"""

import ipaddress
import logging
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import ngettext
from redis import RedisError

log = logging.getLogger(__name__)
MINUTE, HOUR = 60, 3600


class Throttled(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds

    def __str__(self) -> str:
        minutes = -(-self.seconds // MINUTE)
        return ngettext(
            "That was too many in a short time. Please try again in a minute.",
            "That was too many in a short time. Please try again in %(minutes)s minutes.",
            minutes,
        ) % {"minutes": minutes}


class Limit(NamedTuple):
    """While Redis is down nothing is limited: play goes on."""

    name: str
    most: int
    seconds: int

    def _key(self, who: object) -> str:
        return "throttle:" + sha256(f"{self.name}:{who}".encode(errors="replace")).hexdigest()[:32]

    def spend(self, who: object) -> None:
        """Count one use, and refuse it if it is one too many."""
        with suppress(RedisError, ValueError):  # ValueError: the count expired between the two calls
            cache.add(self._key(who), 0, self.seconds)
            used = cache.incr(self._key(who))
            if used == self.most + 1:
                log.warning("The limit on %s was reached", self.name)
            if used > self.most:
                raise Throttled(self.seconds)

    def refund(self, who: object) -> None:
        with suppress(RedisError, ValueError):
            cache.decr(self._key(who))


def address(request: HttpRequest) -> str:
    """The client's address as the nearest trusted proxy saw it. An IPv6 household is its /64."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META.get("REMOTE_ADDR", "")]
    given: str = hops[max(0, len(hops) - 1 - settings.TRUSTED_PROXIES)].strip() or hops[-1]
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(given)
        return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, 64), strict=False))
    return given


LOGINS_BY_NAME_AND_ADDRESS = Limit("failed logins to one name from one address", 10, 15 * MINUTE)
LOGINS_BY_NAME = Limit("failed logins to one name", 100, 15 * MINUTE)
LOGINS_BY_ADDRESS = Limit("failed logins from one address", 300, 15 * MINUTE)
SIGN_UPS = Limit("sign-ups from one address", 60, HOUR)
GUESTS = Limit("guests from one address", 120, HOUR)
RESETS_BY_ADDRESS = Limit("password resets from one address", 30, HOUR)
RESETS_BY_EMAIL = Limit("password resets to one e-mail address", 5, HOUR)
PASSWORD_CHECKS = Limit("password checks by one user", 10, 15 * MINUTE)
DOWNLOADS = Limit("downloads of one user's data", 10, HOUR)
GUEST_CODES = Limit("guests' codes tried from one address", 30, 15 * MINUTE)
RENAMES = Limit("changes of name by one guest", 10, HOUR)
