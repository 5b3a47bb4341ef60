"""Gives what is stored already the safeguards that new guests and tables get."""

from django.db import migrations
from django.db.models import F


def name_guests(apps, schema_editor):
    User, Seat = apps.get_model("accounts", "User"), apps.get_model("games", "Seat")
    for pk, name in list(User.objects.filter(guest_name__in=["Guest", "मेहमान"]).values_list("pk", "guest_name")):
        User.objects.filter(pk=pk).update(guest_name=f"{name} {pk}")
        Seat.objects.filter(user=pk, finished_at=None).update(name=f"{name} {pk}")


def mend_tables(apps, schema_editor):
    """Whoever pressed Resume or saw a first deal, and left, must not come back to a lost match."""
    Match, Seat = apps.get_model("games", "Match"), apps.get_model("games", "Seat")
    Match.objects.filter(status="open").update(founder_id=F("host"))
    timed = Seat.objects.filter(user__isnull=False, finished_at=None, match__clock__isnull=False)
    timed.filter(match__paused=True).update(wants_pause=True)
    timed.filter(match__paused=False, match__status="playing", match__deadline=None).update(ready=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_safeguards")]
    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in (name_guests, mend_tables)]
