"""What becomes of a person's seats when their account changes."""

from contextlib import suppress
from typing import Any

from django.db.models import F
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import signals
from accounts.batches import short_transaction
from accounts.models import User
from games.matches import hands
from games.matches.changes import change
from games.matches.play import actions, flow
from games.matches.seats import seating, tablemates
from games.matches.upkeep import housekeeping
from games.models import Match, Report, Review
from games.replay import export, history

from . import identity


@receiver(post_save, sender=User)
def guest_signed_up(instance: User, created: bool, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    if not (created or raw or update_fields or instance.is_guest):
        identity.pass_on_live_seats(instance, instance, instance.seats.filter(guest=True))
        identity.pass_on_finished_seats(instance, instance, instance.seats.filter(guest=True))


@receiver(post_save, sender=User)
def face_chosen(instance: User, created: bool, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    if created or raw or (update_fields and "face" not in update_fields):
        return
    for match_id in identity.match_ids(instance.seats.filter(finished_at=None).exclude(face=instance.face)):
        with suppress(Match.DoesNotExist), change(match_id) as table:
            if seat := table.seat_of(instance.pk):
                seat.face = instance.face


@receiver(signals.renamed)
def took_a_name(user: User, **kwargs: Any) -> None:
    identity.pass_on_live_seats(user, user, user.seats.all())
    if not user.is_guest:
        identity.pass_on_finished_seats(user, user, user.seats.exclude(name=user.name))


@receiver(signals.asking_if_two_people)
def sat_at_one_table(guest: User, user: User, **kwargs: Any) -> str:
    side_by_side = hands.sat_side_by_side(guest.pk, user.pk, Match.objects.all())
    return _("They have each had a seat of their own in one match.") if side_by_side else ""


@receiver(signals.merge_beginning)
def pass_on_history(guest: User, user: User, **kwargs: Any) -> None:
    identity.pass_on_finished_seats(guest, user, guest.seats.all())


@receiver(signals.guest_merging)
def pass_on_the_rest(guest: User, user: User, **kwargs: Any) -> None:
    identity.withdraw_seat_requests(guest)
    identity.pass_on(guest, user, Match.objects.all())
    Report.objects.filter(reporter=guest).update(reporter=user)
    Report.objects.filter(accused=guest).update(accused=user)
    guest.saved_rules.exclude(name__in=list(user.saved_rules.values_list("name", flat=True))).update(user=user)
    own_groups = list(user.table_groups.values_list("name_key", flat=True))
    guest.table_groups.exclude(name_key__in=own_groups).update(owner=user)
    guest.drills.exclude(review__in=list(user.drills.values_list("review", flat=True))).update(user=user)
    own_puzzles = list(user.puzzle_tries.values_list("puzzle", flat=True))
    guest.puzzle_tries.exclude(puzzle__in=own_puzzles).update(user=user)
    guest.holidays.update(user=user)
    history.imports(guest).update(host=user, version=F("version") + 1)


@receiver(post_save, sender=User)
def user_banned(instance: User, raw: bool, **kwargs: Any) -> None:
    if raw or instance.is_active:
        return
    for match_id in identity.match_ids(instance.seats.filter(finished_at=None)):
        with change(match_id) as table:
            seat = table.seat_of(instance.pk)
            if seat and table.match.status == Match.Status.OPEN:
                seating.leave_seat(table, seat)
            elif seat and not (table.match.is_finished or seat.gave_up):
                flow.end_for_ban(table, seat)


@receiver([signals.account_closing, pre_delete], sender=User)
def account_deleted(instance: User, **kwargs: Any) -> None:
    """Matches with other people stay whole, under no name. Those with nobody else in them go, and so do imports."""
    instance.chat_lines.all().delete()
    identity.hide(history.imports(instance))
    Review.objects.filter(seat__user=instance).delete()
    instance.drills.all().delete()
    instance.puzzle_tries.all().delete()
    Report.objects.filter(accused=instance, accused_name="").update(accused_name=instance.name)
    identity.pass_on_rooms(instance, None, Match.objects.all())
    identity.withdraw_seat_requests(instance)
    identity.pass_on_stints(instance, None, Match.objects.all())
    for match_id in identity.match_ids(instance.seats.filter(finished_at=None)):
        with suppress(Match.DoesNotExist), short_transaction(), change(match_id) as table:
            seat = table.seat_of(instance.pk)
            if seat and table.match.status == Match.Status.OPEN:
                seating.leave_seat(table, seat)
                identity.reread_chat(table)
                if not table.people:
                    table.match.purge_at = timezone.now()
                    table.match.code = None
            elif seat and not table.match.is_finished:
                actions.give_up(table, seat)
                if not table.match.is_finished:
                    identity.erase_from_play(table, seat)
    nobody = {"user": None, "name": "", "face": "", "guest": False, "online": False}
    identity.rewrite_finished(instance, instance.seats.all(), None, **nobody)
    instance.letters.all().delete()  # Those of the matches that have just ended, which a deletion has not collected.


@receiver(signals.account_closing)
def purge_the_first_few(**kwargs: Any) -> None:
    """Outside the transaction that deletes the user. A server's housekeeping does the rest."""
    housekeeping.purge()


@receiver(signals.asking_for_known_name)
def name_at_the_last_table(user: User, other: User, **kwargs: Any) -> str:
    match = tablemates.tables_of(user).filter(tablemates.were_at(other)).order_by("created_at").last()
    return tablemates.name_at(match, other) if match else ""


@receiver(signals.collecting_data)
def collect(user: User, **kwargs: Any) -> dict[str, Any]:
    return export.personal_parts(user)
