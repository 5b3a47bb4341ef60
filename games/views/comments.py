"""Comments on a finished match, and reports on a player."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import visitor, with_user
from accounts.models import User
from accounts.throttle import HOUR, MINUTE, Limit, Throttled
from games.models import Comment, Move, Report

from .access import Reader, reader
from .forms import CommentForm, ReportForm

COMMENTS = Limit("comments by one user", 20, 5 * MINUTE)
REPORTS = Limit("reports by one user", 10, HOUR)
TRANSCRIPT_LINES = 200


def context(request: HttpRequest, who: Reader) -> dict[str, Any]:
    user = visitor(request)
    silenced = user.silenced() if user else frozenset()
    return {"comments": who.match.comments.exclude(user__in=silenced).select_related("user")}


@require_POST
@with_user
def comment(request: HttpRequest, user: User, match_id: str) -> HttpResponse:
    """A refusal is plain text, which the page shows beside the box that still holds the comment."""
    who, form = reader(request, match_id, finished=True), CommentForm(request.POST)
    if not form.is_valid():
        return _refusal(" ".join(str(error) for errors in form.errors.values() for error in errors))
    data = form.cleaned_data
    number, move = (data["round"], data["move"]) if data["on_move"] else (None, None)
    if data["on_move"]:
        made = Move.objects.filter(round__match=who.match, round__number=number or 0).count()
        if not number or move is None or number > who.match.round_number or move > made:
            return _refusal(_("This match has no such move."))
    try:
        COMMENTS.spend(user.pk)
    except Throttled as error:
        return _refusal(str(error), 429)
    Comment.objects.create(match=who.match, user=user, round=number, move=move, text=data["text"])
    return render(request, "replay/comments.html", {"base": who.url("start")} | context(request, who))


def _refusal(text: str, status: int = 400) -> HttpResponse:
    return HttpResponse(text, status=status, content_type="text/plain; charset=utf-8")


@with_user
def report(request: HttpRequest, user: User, match_id: str, index: int) -> HttpResponse:
    who = reader(request, match_id)
    accused = who.seats[index].user if index < len(who.seats) else None
    if accused is None or accused == user:
        raise Http404
    form = ReportForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "table/report.html", {"form": form, "accused": accused, "match": who.match})
    REPORTS.spend(user.pk)
    said: list[Any] = [*who.match.chat.select_related("user"), *who.match.comments.select_related("user")]
    lines = sorted(said, key=lambda line: line.sent_at)[-TRANSCRIPT_LINES:]
    transcript = "\n".join(f"{line.sent_at:%Y-%m-%d %H:%M} {line.user}: {line}" for line in lines)
    Report.objects.create(
        reporter=user, accused=accused, match=who.match, reason=form.cleaned_data["reason"], transcript=transcript
    )
    messages.success(request, _("Thank you. Your report has gone to those who run this site."))
    return redirect(who.match)
