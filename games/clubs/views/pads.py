"""Sending a score pad's match to a club, and an organiser's answer."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts import names
from accounts.access import with_user
from accounts.models import User
from games.pad.models import Pad, Result

from .. import offers
from ..fields import MemberField, OfClub
from ..models import Club, Game, Member
from .access import Role, Visit, club_view
from .games import make_it_count


class WhoPlayedForm(OfClub):
    """A name on the pad that is a member's is filled in. `version` is that of the pad whose scores were shown."""

    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, club: Club, pad: Pad, result: Result, data: Any) -> None:
        super().__init__(club, data, initial={"version": pad.version})
        roster = club.members.filter(status__in=Member.CURRENT).values_list("name", flat=True)
        known = {names.fold(name): name for name in roster}
        for seat, name in enumerate(result.people):
            field = MemberField(label=name, required=False, initial=known.get(names.fold(name)))
            field.club, self.fields[f"seat_{seat}"] = club, field

    def clean(self) -> None:
        self.players = [member for key, member in self.cleaned_data.items() if key != "version"]
        members = list(filter(None, self.players))
        if len(set(members)) < len(members):
            raise forms.ValidationError(_("Somebody is named twice."))
        if not (members or self.errors):
            raise forms.ValidationError(_("Name at least one member."))


def _finished(pad_id: str) -> tuple[Pad, dict[int, Result]]:
    pad = get_object_or_404(Pad, pk=pad_id, event_path="")
    return pad, {result.number: result for result in pad.results() if result.is_over}


@with_user
def choose(request: HttpRequest, user: User, pad_id: str) -> HttpResponse:
    """The match and the club, unless there is one of each."""
    pad, finished = _finished(pad_id)
    clubs = list(Club.objects.filter(members__user=user, members__status=Member.Status.ACTIVE))
    sent = set(Game.objects.filter(pad=pad).values_list("club", "number_on_pad"))
    if len(clubs) == len(finished) == 1:
        return redirect("clubs:offer", clubs[0].pk, pad.pk, *finished)
    rows = [(result, [(club, (club.pk, number) in sent) for club in clubs]) for number, result in finished.items()]
    return render(request, "clubs/send_pad.html", {"pad": pad, "rows": rows if clubs else []})


@club_view(Role.MEMBER)
def offer(visit: Visit, pad_id: str, number: int) -> HttpResponse:
    pad, finished = _finished(pad_id)
    if number not in finished:
        return redirect("clubs:send_pad", pad.pk)
    sent = visit.club.games.filter(pad=pad, number_on_pad=number).first()
    if sent and sent.status != Game.Status.OFFERED:
        messages.info(visit.request, _("The club has that match already. An organiser can change its result."))
        return redirect(sent)
    form = WhoPlayedForm(visit.club, pad, finished[number], visit.posted)
    if form.is_valid() and form.cleaned_data["version"] != pad.version:
        form.add_error(None, _("The pad has changed meanwhile. Look at the scores, and send it again."))
    if not form.is_valid():
        return visit.page("offer", form=form, pad=pad, result=finished[number])
    game = offers.send(visit.me, pad, finished[number], form.players)
    if visit.me.organiser:
        make_it_count(visit, game)
    else:
        messages.info(visit.request, _("It is sent, and will count once an organiser accepts it."))
    return redirect("clubs:results", visit.club.pk)


@club_view(Role.ORGANISER, post_only=True)
def decide(visit: Visit, game_id: int) -> HttpResponse:
    game = offers.decide(visit.me, game_id, visit.request.POST.get("do") == "accept")
    make_it_count(visit, game)
    return redirect("clubs:results", visit.club.pk)
