from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import user_or_new_guest, visitor, with_user
from accounts.models import User
from games.engine.rules import STANDARD
from games.models import DealSet
from games.play.refusal import Refused
from games.review import secrecy
from games.views import choice
from games.views.access import number_in, reader
from games.views.addresses import for_others
from games.views.study import subject

from . import attempts, comparing, days, field
from .models import Attempt

LEADERS, RESULTS_A_PAGE, DAYS_A_PAGE = 10, 50, 30


def _set(deals_id: str) -> DealSet:
    deals = get_object_or_404(DealSet.objects.exclude(kind=DealSet.Kind.CLUB), pk=deals_id)
    if deals.day and deals.day > days.today():
        raise Http404
    return deals


def _own(deals: DealSet, user: User | None) -> Attempt | None:
    """Everybody who played in a challenge's match looks on from the challenger's side."""
    found = deals.attempts.select_related("match")
    own = found.filter(user=user).first() if user else None
    if user and not own and deals.source and secrecy.took_part(deals.source, user.pk):
        return found.filter(match=deals.source).first()
    return own


def _finished(deals: DealSet, user: User) -> Attempt:
    """Results and comparisons are for those who have had their turn, also after the day."""
    own = _own(deals, user)
    if not (own and own.match.is_finished):
        raise Http404
    return own


def daily(request: HttpRequest, preset: str = "") -> HttpResponse:
    if preset and preset not in days.DEALS_A_DAY:
        raise Http404
    remembered = choice.remembered(request)
    usual = next((game for game in days.DEALS_A_DAY if remembered.startswith(game)), STANDARD.name)
    return _page(request, days.deals_of(preset or usual, days.today()))


def deals_page(request: HttpRequest, deals_id: str) -> HttpResponse:
    return _page(request, _set(deals_id))


def _page(request: HttpRequest, deals: DealSet) -> HttpResponse:
    user = visitor(request)
    own = _own(deals, user)
    context: dict[str, Any] = {"deals": deals, "rules": deals.rules, "own": own}
    if user and own and own.match.is_finished:
        context["expert"] = expert = deals.attempts.filter(user=None).first()
        if deals.day:
            context |= _of_the_day(request, deals, own, user, expert)
        else:
            context["others"] = field.listed(deals.attempts.exclude(pk=own.pk), user).order_by("-score")[
                :RESULTS_A_PAGE
            ]
    if deals.day:
        tomorrow = days.deals_of(deals.preset, deals.day + days.DAY) if deals.is_open else None
        context |= {"games": days.DEALS_A_DAY, "streak": user and days.streak(user), "tomorrow": tomorrow}
        return render(request, "duplicate/daily.html", context)
    context["sender"] = deals.attempts.filter(match=deals.source_id or "").select_related("user").first()
    return render(request, "duplicate/challenge.html", context | {"link": for_others(request, attempts.address(deals))})


def _of_the_day(
    request: HttpRequest, deals: DealSet, own: Attempt, user: User, expert: Attempt | None
) -> dict[str, Any]:
    found = {"leaders": field.listed(field.ranked(deals), user)[:LEADERS], "company": field.company(deals, user)}
    if own.score is None:
        return found
    scores = field.tally(deals)
    return found | {
        "standing": field.standing(scores, own.score, own.ranked),
        "histogram": field.histogram(scores, own.score, expert.score if expert else None),
        "link": for_others(request, attempts.address(deals)),
    }


@require_POST
def play(request: HttpRequest, deals_id: str) -> HttpResponse:
    deals = _set(deals_id)
    try:
        attempt = attempts.begin(deals, user_or_new_guest(request, invited=deals.kind == DealSet.Kind.CHALLENGE))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(attempts.address(deals))
    return redirect(attempts.address(deals) if attempt.match.is_finished else attempt.match)


@with_user
def results(request: HttpRequest, user: User, deals_id: str) -> HttpResponse:
    deals = _set(deals_id)
    own = _finished(deals, user)
    everybody = field.ranked(deals).values_list("pk", flat=True)
    page = Paginator(everybody, RESULTS_A_PAGE).get_page(request.GET.get("page"))
    shown = field.listed(field.ranked(deals).filter(pk__in=list(page)), user)
    return render(request, "duplicate/results.html", {"deals": deals, "own": own, "page": page, "shown": shown})


def archive(request: HttpRequest, preset: str) -> HttpResponse:
    if preset not in days.DEALS_A_DAY:
        raise Http404
    past = DealSet.objects.filter(preset=preset, day__lt=days.today()).order_by("-day").only("day")
    page, user = Paginator(past, DAYS_A_PAGE).get_page(request.GET.get("page")), visitor(request)
    own = {one.deals_id: one for one in user.attempts.filter(deals__in=list(page))} if user else {}
    context = {"preset": preset, "page": page, "rows": [(deals, own.get(deals.pk)) for deals in page]}
    return render(request, "duplicate/archive.html", context)


@with_user
def compare(request: HttpRequest, user: User, deals_id: str, attempt_id: int, number: int) -> HttpResponse:
    deals = _set(deals_id)
    own, others = _finished(deals, user), deals.attempts.filter(score__isnull=False).exclude(user__in=user.blocked())
    other = get_object_or_404(others.select_related("match", "user"), pk=attempt_id)
    count = min(own.match.round_number, len(deals.decks))
    if not (1 <= number <= count and secrecy.may_see(other.match, user.pk)):
        raise Http404
    sides = comparing.Side(own.match, number), comparing.Side(other.match, number)
    parting, last = comparing.parting(sides), max(len(side.turn_ends) for side in sides) - 1
    asked = number_in(request.GET.get("turn"), last + 1)
    turn = (parting.turn if parting else 0) if asked is None else asked
    context = {
        "deals": deals,
        "own": own,
        "other": other,
        "number": number,
        "numbers": range(1, count + 1),
        "parting": parting,
        "parter": parting and parting.seat != deals.seat and sides[0].seats[parting.seat],
        "turn": turn,
        "last": last,
        "sides": [(str(one), side.after(turn, deals.seat)) for one, side in zip((own, other), sides, strict=True)],
    }
    return render(request, "duplicate/compare.html", context)


@require_POST
@with_user
def challenge(request: HttpRequest, user: User, match_id: str) -> HttpResponse:
    who = reader(request, match_id, finished=True)
    try:
        return redirect(attempts.address(attempts.challenge(who.match, user, subject(request, who).index)))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(reverse("match:start", args=[match_id]))
