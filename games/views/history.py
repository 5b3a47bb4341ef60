from datetime import datetime, time, timedelta

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header

from accounts.access import with_user
from accounts.models import User
from games.models import Seat
from games.review import history as matches

from .forms import HistoryFilter

PER_PAGE = 20


def _filtered(user: User, form: HistoryFilter) -> QuerySet[Seat]:
    seats = matches.finished(user)
    if not form.is_valid():
        return seats.none()
    data = form.cleaned_data
    if data["result"]:
        seats = seats.filter(won=data["result"] == "won")
    if data["rules"]:
        seats = seats.filter(match__preset=data["rules"])
    for key in ("partner", "opponent"):
        if data[key]:
            seats = matches.with_player(seats, data[key], partner=key == "partner")
    for key, lookup, days in (("since", "finished_at__gte", 0), ("until", "finished_at__lt", 1)):
        if data[key]:
            seats = seats.filter(**{lookup: timezone.make_aware(datetime.combine(data[key] + timedelta(days), time()))})
    return seats


@with_user
def history(request: HttpRequest, user: User) -> HttpResponse:
    form = HistoryFilter(request.GET)
    page = Paginator(_filtered(user, form), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "page": page,
        "entries": matches.entries(page),
        "unfinished": matches.entries(matches.unfinished(user)[:100]),
    }
    return render(request, "history/history.html", context)


@with_user
def as_csv(request: HttpRequest, user: User) -> HttpResponse:
    form = HistoryFilter(request.GET)
    if not form.is_valid():
        return history(request)
    headers = {"Content-Disposition": content_disposition_header(True, "canasta-history.csv")}
    return HttpResponse(matches.to_csv(_filtered(user, form)), content_type="text/csv; charset=utf-8", headers=headers)
