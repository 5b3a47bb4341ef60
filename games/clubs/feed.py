"""A club's nights as a calendar."""

from datetime import timedelta

from django.utils import timezone

from .models import Club

LENGTH = timedelta(hours=3)
PAST_SHOWN = timedelta(days=60)


def calendar(club: Club, origin: str) -> bytes:
    """Each date is an event of its own in UTC, so no calendar program has to agree about rules or daylight saving."""
    import icalendar  # Here, since most processes never need it.

    made = icalendar.Calendar({"version": "2.0", "prodid": "-//Canasta//Clubs//EN"})
    made.add("x-wr-calname", icalendar.vText(club.name))
    for night in club.nights.filter(starts_at__gt=timezone.now() - PAST_SHOWN).select_related("schedule"):
        event = icalendar.Event()
        facts = {
            "uid": f"night-{night.pk}@{club.pk}",
            "dtstamp": timezone.now(),
            "dtstart": night.starts_at,
            "dtend": night.starts_at + LENGTH,
            "sequence": night.revision,
            "status": "CANCELLED" if night.cancelled else "CONFIRMED",
            "summary": f"{club.name}: {night}",
            "url": origin + night.get_absolute_url(),
        }
        for name, value in facts.items():
            event.add(name, value)
        made.add_component(event)
    return bytes(made.to_ical())
