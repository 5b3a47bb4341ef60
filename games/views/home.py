from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import user_or_new_guest, visitor
from games.models import Match
from games.play import practice, seating
from games.review import history

MOST_RESUMABLE = 12


def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    unfinished = history.entries(history.unfinished(user)[:MOST_RESUMABLE]) if user else []
    return render(request, "home/home.html", {"unfinished": unfinished})


@require_POST
def play_bots(request: HttpRequest) -> HttpResponse:
    user = user_or_new_guest(request)
    if "practice" in request.POST:
        return redirect(seating.against_bots(user, kind=Match.Kind.PRACTICE, clock=None))
    return redirect(seating.against_bots(user, clock=None))


@require_POST
def quick_match(request: HttpRequest) -> HttpResponse:
    if "again" in request.POST:
        messages.info(request, _("You were away from the table for a while, so we have found you a seat again."))
    return redirect(seating.quick_match(user_or_new_guest(request)))


def learn(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return redirect(practice.start_lesson(user_or_new_guest(request)))
    return render(request, "home/learn.html")
