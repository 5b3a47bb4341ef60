"""The roster, and the ways into and out of a club."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access import user_or_new_guest, visitor
from accounts.downloads import as_text
from accounts.forms import GuestForm
from games.models.match import unguessable
from games.play.refusal import Refused
from games.views.addresses import for_others

from .. import forms, limits, membership
from ..models import Club, Member
from .access import Role, Visit, club_view
from .parts import csv_file

Status = Member.Status
KNOWN_NAMED = 10


def _link(request: HttpRequest, name: str, token: str | None) -> str:
    return for_others(request, reverse(f"clubs:{name}", args=[token])) if token else ""


@club_view(Role.MEMBER)
def members(visit: Visit) -> HttpResponse:
    club, request = visit.club, visit.request
    form = forms.RosterForm(visit.posted, request.FILES or None) if visit.role == Role.ORGANISER else None
    if form and form.is_valid():
        try:
            added, known = membership.add_to_roster(club, form.names)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            text = ngettext("One name was added.", "%(count)s names were added.", added) % {"count": added}
            listed = ", ".join(known[:KNOWN_NAMED]) + "…" * (len(known) > KNOWN_NAMED)
            messages.success(
                request, text + (" " + _("The club had these already: %(names)s") % {"names": listed}) * bool(known)
            )
            return redirect(request.path)
    shown = Status.values if form else Member.CURRENT
    rows = list(
        club.members.filter(status__in=shown)
        .exclude(name="")
        .values("pk", "name", "status", "organiser", "partner__name")
    )
    groups = {status: [row for row in rows if row["status"] == status] for status in Status.values}
    return visit.page("members", form=form, groups=groups, invitation=_link(request, "join", club.join_token))


@club_view(Role.ORGANISER, post_only=True)
def change_link(visit: Visit) -> HttpResponse:
    """A withdrawn link never works again."""
    token = None if "withdraw" in visit.request.POST else visit.club.join_token or unguessable()
    Club.objects.filter(pk=visit.club.pk).update(join_token=token)
    return redirect("clubs:members", visit.club.pk)


@club_view(Role.ORGANISER)
def links(visit: Visit) -> HttpResponse:
    """Every unclaimed name's personal link, as a page or a CSV file."""
    unclaimed = visit.club.members.filter(claim_token__isnull=False).values_list("name", "claim_token")
    stem = _link(visit.request, "claim", "0" * 24).removesuffix("0" * 24 + "/")
    rows = [(name, f"{stem}{token}/") for name, token in unclaimed]
    if "csv" not in visit.request.GET:
        return visit.page("links", rows=rows)
    return csv_file("links.csv", [(_("Name"), _("Link")), *((as_text(name), link) for name, link in rows)])


@club_view(Role.ORGANISER)
def member(visit: Visit, member_id: int) -> HttpResponse:
    one = get_object_or_404(visit.club.members.exclude(name=""), pk=member_id)
    acts = {
        "admit": membership.admit,
        "remove": lambda one: membership.part(one, Status.REMOVED),
        "promote": lambda one: membership.set_organiser(one, True),
        "demote": lambda one: membership.set_organiser(one, False),
        "link": membership.renew_claim,
    }
    if (do := visit.request.POST.get("do")) in acts:
        acts[do](one)
        if one == visit.me:
            return redirect("clubs:list")
        return redirect(visit.request.path if do == "link" else reverse("clubs:members", args=[visit.club.pk]))
    form = forms.MemberForm(visit.club, visit.posted, initial={"name": one.name, "partner": one.partner})
    if not form.is_valid():
        return visit.page("member", one=one, form=form, invitation=_link(visit.request, "claim", one.claim_token))
    membership.rename(one, form.cleaned_data["name"])
    membership.set_partner(one, form.cleaned_data["partner"])
    return redirect("clubs:members", visit.club.pk)


@club_view(Role.MEMBER)
def leave(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return visit.page("leave")
    membership.part(visit.me, Status.LEFT)
    return redirect("clubs:list")


def _dead_link(request: HttpRequest) -> HttpResponse:
    text = _("It has been used or withdrawn. If you have joined, the club is under Clubs. Otherwise ask its organiser.")
    return render(request, "error.html", {"title": _("This link no longer works"), "text": text}, status=404)


def join(request: HttpRequest, token: str) -> HttpResponse:
    club, user = Club.objects.filter(join_token=token).first(), visitor(request)
    if club is None:
        return _dead_link(request)
    if user and membership.active(club).filter(user=user).exists():
        return redirect(club)
    form = None if user else GuestForm(request.POST if request.method == "POST" else None)
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "clubs/join.html", {"joining": club, "form": form})
    user = user_or_new_guest(request, form.cleaned_data["name"] if form else "", invited=True)
    limits.JOINS.spend(user.pk)
    try:
        return redirect(club if membership.join(club, user).status == Status.ACTIVE else "clubs:list")
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("clubs:list")


def claim(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a press of a button, so that a mail program's look at the link does not use it up."""
    one = Member.objects.filter(claim_token=token).select_related("club").first()
    if one is None:
        return _dead_link(request)
    if request.method != "POST":
        return render(request, "clubs/join.html", {"joining": one.club, "name": one.name})
    try:
        membership.claim(one, user_or_new_guest(request, one.name, invited=True))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("clubs:list")
    return redirect(one.club)
