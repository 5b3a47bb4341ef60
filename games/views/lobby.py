from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import visitor
from accounts.models import User
from accounts.throttle import MINUTE, Limit, address
from games.board import lobby as board
from games.board.fragments import active_language
from games.play import seating

from .forms import TableForm

CODES_BY_USER = Limit("wrong table codes by one user", 10, 10 * MINUTE)
CODES_BY_ADDRESS = Limit("wrong table codes from one address", 100, 10 * MINUTE)


def lobby(request: HttpRequest, code: str = "") -> HttpResponse:
    user = visitor(request)
    tables = board.render(active_language(), board.listing(), user.blocked() if user else frozenset())
    return render(request, "lobby/lobby.html", {"tables": tables, "code": code})


def join(request: HttpRequest) -> HttpResponse:
    code, user = request.GET.get("code", "")[:40], visitor(request)
    limits: list[tuple[Limit, object]] = [(CODES_BY_USER, user.pk)] if user else []
    limits.append((CODES_BY_ADDRESS, address(request)))
    for limit, who in limits:
        limit.spend(who)
    if match := seating.by_code(code):
        for limit, who in limits:
            limit.refund(who)
        return redirect(match)
    messages.error(
        request, _("No open table has that code. It has six letters and digits; ask your host to repeat it.")
    )
    return lobby(request, code)


def new_table(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    if user is None:
        return redirect(f"{reverse('guest')}?next={reverse('new_table')}")
    form = TableForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "lobby/new_table.html", {"form": form})
    User.objects.filter(pk=user.pk).update(table_form=form.cleaned_data)
    if form.cleaned_data["asking"] not in ("", form.rules.asking):
        messages.info(request, _("With two players there is nobody to ask, so that house rule is left out."))
    if form.cleaned_data["who"] == "practice":
        return redirect(seating.against_bots(user, form.rules, form.cleaned_data["level"], **form.options))
    return redirect(seating.open_table(user, form.rules, **form.options))
