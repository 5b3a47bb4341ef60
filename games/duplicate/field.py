"""How a score stands among the others."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from accounts.models import User
from games.board import charts
from games.clubs.models import Member
from games.models import DealSet

from .models import Attempt

BARS_A_TICK = 4
MOST_COMPANY = 50


class Standing(NamedTuple):
    place: int  # Equal scores share one.
    of: int
    beaten: int | None  # in 100 of the others


def ranked(deals: DealSet) -> QuerySet[Attempt]:
    return deals.attempts.filter(ranked=True).order_by("-score", "pk")


def standing(scores: Sequence[int], own: int, is_among: bool) -> Standing:
    """
    >>> standing([900, 500, 500, -20], 500, True), standing([], 500, False)
    (Standing(place=2, of=4, beaten=33), Standing(place=1, of=1, beaten=None))
    """
    others = len(scores) - is_among
    beaten = 100 * sum(score < own for score in scores) // others if others else None
    return Standing(1 + sum(score > own for score in scores), others + 1, beaten)


def listed(attempts: QuerySet[Attempt], viewer: User) -> QuerySet[Attempt]:
    shown = attempts.filter(score__isnull=False, user__is_active=True).exclude(user__in=viewer.blocked())
    return shown.select_related("user")


def company(deals: DealSet, user: User) -> list[Attempt]:
    """The results of this user's friends and of the members of their clubs."""
    active = Member.objects.filter(status=Member.Status.ACTIVE)
    clubmates = active.filter(club__in=active.filter(user=user).values("club")).values("user")
    known = Q(user__in=user.friends.values("other")) | Q(user__in=clubmates)
    return list(listed(deals.attempts.filter(known).exclude(user=user), user).order_by("-score")[:MOST_COMPANY])


def histogram(scores: Sequence[int], own: int, expert: int | None) -> dict[str, Any]:
    """Geometry for templates/duplicate/histogram.html."""
    marked = [own, *([] if expert is None else [expert])]
    ticks = charts.ticks(min([*scores, *marked]) - 1, max([*scores, *marked]) + 1)
    low, span, bars = ticks[0], ticks[-1] - ticks[0], BARS_A_TICK * (len(ticks) - 1)
    counts = Counter((score - low) * bars // span for score in scores)
    left, width, floor, room = 26, charts.WIDTH - 52, charts.HEIGHT - charts.BOTTOM, 118

    def x(score: float) -> str:
        return f"{left + width * (score - low) / span:.1f}"

    heights = {bar: max(2, room * count // max(counts.values())) for bar, count in counts.items()}
    return {
        "bar_width": f"{width / bars - 1:.1f}",
        "bars": [(x(low + bar * span / bars), floor - height, height, counts[bar]) for bar, height in heights.items()],
        "ticks": [(x(tick), tick) for tick in ticks],
        "own": x(own),
        "expert": expert is not None and x(expert),
    }
