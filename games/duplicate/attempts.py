"""Beginning and ending an attempt, and sending a challenge."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import DealSet, Match
from games.play import dealsets, flow, seating
from games.play.door import change
from games.play.refusal import Refused
from games.review import secrecy

from .models import Attempt

CHALLENGE_LASTS = timedelta(days=7)
# A busy server has experts play at club level, so only this level answers a position the same way for everybody.
OTHER_SEATS = "club"


def address(deals: DealSet) -> str:
    return reverse("duplicate:deals", args=[deals.pk])


def _table(deals: DealSet, user: User | None) -> Match:
    options = {"kind": Match.Kind.DUPLICATE, "clock": None, "home": address(deals), **dealsets.options_of(deals)}
    with change(seating.new_match(user, deals.rules, **options).pk) as table:
        for seat in table.seats:
            if seat.index == deals.seat and user:
                seating.seat_unseen(table, seat, user)
            else:
                seat.bot = "expert" if seat.index == deals.seat else OTHER_SEATS
        flow.begin(table)
    return table.match


@transaction.atomic
def begin(deals: DealSet, user: User) -> Attempt:
    """Or the attempt that this user has already. The first also sets the expert playing."""
    User.objects.lock(user)
    if attempt := deals.attempts.filter(user=user).first():
        return attempt
    if secrecy.has_seen(deals, user.pk):
        raise Refused(_("You have seen these cards, so you cannot play them."))
    if deals.kind == DealSet.Kind.CHALLENGE and not deals.is_open:
        raise Refused(_("This challenge is over. Ask your friend to send it again."))
    if not deals.attempts.filter(user=None).exists():
        DealSet.objects.select_for_update(no_key=True).get(pk=deals.pk)
        if not deals.attempts.filter(user=None).exists():
            Attempt.objects.create(deals=deals, match=_table(deals, None))
    may_rank = deals.kind == DealSet.Kind.DAILY and not user.is_guest
    return Attempt.objects.create(deals=deals, user=user, match=_table(deals, user), may_rank=may_rank)


def end(match: Match) -> None:
    """An attempt that was resigned or abandoned has no score."""
    attempt = Attempt.objects.filter(match=match.pk, deals=match.deals_id or "").select_related("deals").first()
    if attempt and match.ending == Match.Ending.SCORE:
        team = match.rules.team_of(attempt.deals.seat)
        attempt.score, attempt.on_time = match.totals[team] - match.totals[1 - team], attempt.deals.is_open
        attempt.ranked = attempt.may_rank and attempt.on_time
        attempt.save()


@transaction.atomic
def challenge(match: Match, user: User, seat: int) -> DealSet:
    """The finished rounds of that match, from that seat. Asking again while it is open gives the same one."""
    User.objects.lock(user)
    if sent := DealSet.objects.still_open().filter(source=match, seat=seat, attempts__user=user).first():
        return sent
    if secrecy.is_sealed(match):
        raise Refused(_("Others may still play these deals. You can send them once that is over."))
    if (fields := dealsets.as_played_in(match)) is None:
        raise Refused(_("This match has no finished round to send."))
    seating.NEW_TABLES.spend(user.pk)
    closes_at = timezone.now() + CHALLENGE_LASTS
    deals = DealSet.objects.create(kind=DealSet.Kind.CHALLENGE, seat=seat, closes_at=closes_at, **fields)
    team, rounds = match.rules.team_of(seat), match.rounds.values_list("scores", flat=True)[: len(deals.decks)]
    lead = sum(scores[team] - scores[1 - team] for scores in rounds if scores)
    Attempt.objects.create(deals=deals, user=user, match=match, score=lead, on_time=True)
    return deals
