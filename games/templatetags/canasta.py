"""Filters that every template has."""

from collections.abc import Iterable
from datetime import datetime

from django import template
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.board.cards import faces
from games.board.fragments import active_language
from games.models import Seat
from games.words import people, rules

register = template.Library()
register.filter("preset_name", rules.preset_name)
register.filter("house_rules", rules.house_rules)


@register.filter
def cards(given: str | Iterable[str]) -> SafeString:
    return faces(active_language(), given.split() if isinstance(given, str) else given)


@register.filter
def names(seats: Iterable[Seat]) -> str:
    return people.team_name(seats)


@register.filter
def level_name(level: str) -> str:
    return str(people.LEVELS.get(level, ""))


@register.filter
def when(moment: datetime) -> SafeString:
    """In the zone that the reader's cookie names. site.js corrects it on a first visit, when there is none."""
    text = formats.date_format(timezone.localtime(moment), "j M Y, H:i")
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(timespec="seconds"), text)
