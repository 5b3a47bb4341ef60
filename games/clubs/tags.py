"""What friends and clubs add to other pages."""

from datetime import datetime
from typing import Any

from django import template
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import User
from games.models import Match

from . import calls, friends

register = template.Library()


@register.inclusion_tag("clubs/inbox.html", takes_context=True)
def inbox(context: template.Context) -> dict[str, Any]:
    """A call to the table whose page this is has done its work."""
    user, match = context.get("user"), context.get("match")
    if not isinstance(user, User):
        return {}
    waiting = calls.waiting(user)
    for call in [call for call in waiting if isinstance(match, Match) and call.match_id == match.pk]:
        waiting.remove(call)
        call.delete()
    return {"signed_in": True, "calls": waiting}


@register.inclusion_tag("clubs/friends_to_invite.html", takes_context=True)
def friends_to_invite(context: template.Context, match: Match) -> dict[str, Any]:
    user = context.get("user")
    return {"match": match, "friends": friends.listed(user) if isinstance(user, User) else []}


@register.filter
def of_match(by_match: dict[str, list[str]], match_id: str) -> list[str]:
    return by_match.get(match_id, []) if by_match else []


@register.filter
def day_and_time(moment: datetime) -> SafeString:
    """In the reader's zone, like `when`."""
    text = formats.date_format(timezone.localtime(moment), "l j F, g:i A")
    return format_html('<time datetime="{}" data-style="full">{}</time>', moment.isoformat(timespec="seconds"), text)
