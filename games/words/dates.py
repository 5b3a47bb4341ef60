"""Dates, times and places in the reader's language, from CLDR. Times are in the current time zone."""

import re
from datetime import date, datetime, time
from functools import cache
from zoneinfo import ZoneInfo

from babel import Locale, dates
from django.utils import timezone, translation
from django.utils.translation import pgettext_lazy

# CLDR's skeletons, by the names that templates use.
STYLES = {
    "short": "MMMd",
    "long": "MMMMd",
    "weekday": "MMMMEEEEd",
    "short_with_year": "yMMMd",
    "long_with_year": "yMMMMd",
    "weekday_with_year": "yMMMMEEEEd",
}
# The site's English puts the day before the month.
DATE_LOCALES = {"en": "en_001"}
# Translators: “Hm” gives 19:30, “hm” 7:30 PM, and “Bhm” 7:30 in the evening.
CLOCK = pgettext_lazy("CLDR’s skeleton for a time", "hm")


def _language() -> str:
    return translation.get_language() or "en"


def day(when: date, style: str) -> str:
    """
    >>> day(date(2027, 2, 2), "weekday")
    'Tuesday 2 February'
    """
    if isinstance(when, datetime):
        when = timezone.localdate(when)
    locale = DATE_LOCALES.get(_language(), _language())
    return dates.format_date(when, _pattern(STYLES[style], locale), locale)


@cache
def _pattern(skeleton: str, locale: str) -> str:
    """Where a language has no such pattern, its nearest one shortens the names. They are given their length again."""
    known = Locale.parse(locale).datetime_skeletons
    pattern: str = known[dates.match_skeleton(skeleton, known)].pattern
    if "MMMM" in skeleton:
        pattern = re.sub("M{3,}", "MMMM", pattern)
    return re.sub("E+", "EEEE", pattern)


def day_and_time(moment: datetime, style: str) -> str:
    clock = dates.format_skeleton(str(CLOCK), timezone.localtime(moment), locale=_language())
    return f"{day(moment, style)}, {' '.join(clock.split())}"  # Old fonts lack CLDR's narrow space.


def hour(number: int) -> str:
    """
    >>> hour(19)
    '7 in the evening'
    """
    return dates.format_skeleton("Bh", time(number), locale=_language())


def zone_at(moment: datetime) -> str:
    return dates.get_timezone_name(timezone.localtime(moment), locale=_language())


def place(zone: str) -> str:
    """
    >>> place("America/New_York")
    'New York (Eastern Time)'
    """
    city = dates.get_timezone_location(ZoneInfo(zone), locale=_language(), return_city=True)
    return f"{city} ({dates.get_timezone_name(ZoneInfo(zone), locale=_language())})"
