"""What becomes of a person's seats when their account changes."""

from typing import Any

from django.db.models import Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import asking_if_met, collecting_data, guest_merging, guest_renamed
from games.models import ChatLine, Comment, Match, Report, Review, Seat
from games.review import history
from games.review.export import personal_data

from . import actions, company, flow, seating
from .door import change
from .table import Table, recent_chat


def _match_ids(user: User, **only: Any) -> list[str]:
    return list(Seat.objects.filter(user=user, **only).order_by("match_id").values_list("match_id", flat=True))


def _reread_chat(table: Table) -> None:
    table.chat = recent_chat(table.match.pk)
    table.match.chat_count += bool(table.match.chat_count)


def _hand_over(match_ids: list[str], old: User, new: User) -> None:
    for match_id in match_ids:
        with change(match_id) as table:
            if seat := table.seat_of(old.pk):
                seat.user_id, seat.name, seat.guest = new.pk, new.name, new.is_guest
                seating.tell_apart(table)
                _reread_chat(table)
            if table.match.host_id == old.pk:
                table.match.host_id = new.pk


def _pass_on_rooms(old: User, new: User | None) -> None:
    """Open tables remember their founder, and those who were sent away, without a seat."""
    key = str(old.pk)
    rooms = Match.objects.filter(status=Match.Status.OPEN).filter(Q(founder_id=old.pk) | Q(removed__has_key=key))
    for match_id in rooms.order_by("pk").values_list("pk", flat=True):
        with change(match_id) as table:
            match, removed = table.match, dict(table.match.removed)
            if (name := removed.pop(key, None)) and new and not table.seat_of(new.pk):
                removed[str(new.pk)] = name
            match.removed = removed
            if match.founder_id == old.pk:
                match.founder_id = new.pk if new else None


@receiver(post_save, sender=User)
def guest_signed_up(instance: User, created: bool, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    if not (created or raw or update_fields or instance.is_guest):
        _hand_over(_match_ids(instance, guest=True), instance, instance)


@receiver(guest_renamed)
def guest_took_a_name(guest: User, **kwargs: Any) -> None:
    """Finished matches keep the name that the others knew."""
    _hand_over(_match_ids(guest, finished_at=None), guest, guest)


@receiver(guest_merging)
def guest_logged_in(guest: User, user: User, **kwargs: Any) -> None:
    """The account takes over the guest's matches, except any in which it sat too."""
    ChatLine.objects.filter(user=guest).update(user=user)
    Comment.objects.filter(user=guest).update(user=user)
    Report.objects.filter(reporter=guest).update(reporter=user)
    Report.objects.filter(accused=guest).update(accused=user)
    both = set(_match_ids(user, match__seats__user=guest))
    mine = [*_match_ids(guest), *history.imports(guest).values_list("pk", flat=True)]
    _hand_over([match_id for match_id in mine if match_id not in both], guest, user)
    _pass_on_rooms(guest, user)


@receiver(post_save, sender=User)
def user_banned(instance: User, raw: bool, **kwargs: Any) -> None:
    for match_id in _match_ids(instance, finished_at=None) if not (raw or instance.is_active) else ():
        with change(match_id) as table:
            seat = table.seat_of(instance.pk)
            if seat and table.match.status == Match.Status.OPEN:
                seating.leave_seat(table, seat)
            elif seat and not table.match.is_finished:
                flow.end_for_ban(table, seat)


@receiver(pre_delete, sender=User)
def account_deleted(instance: User, **kwargs: Any) -> None:
    """Matches with other people stay whole, under no name. Those with nobody else in them go, and so do imports."""
    instance.chat_lines.all().delete()
    history.imports(instance).delete()
    Review.objects.filter(seat__user=instance).delete()
    Report.objects.filter(accused=instance, accused_name="").update(accused_name=instance.name)
    _pass_on_rooms(instance, None)
    for match_id in _match_ids(instance):
        with change(match_id) as table:
            match, seat = table.match, table.require_seat(instance.pk)
            if match.status == Match.Status.OPEN:
                seating.leave_seat(table, seat)
            elif not match.is_finished:
                actions.give_up(table, seat)
            seat.user_id, seat.name, seat.guest, seat.online = None, "", False, False
            _reread_chat(table)
        if not table.people:
            Match.objects.filter(pk=match_id).delete()


@receiver(asking_if_met)
def have_met(user: User, other: User, **kwargs: Any) -> bool:
    return bool(company.tables_of(user).filter(company.were_at(other)).exists())


@receiver(collecting_data)
def collect(user: User, **kwargs: Any) -> dict[str, Any]:
    return personal_data(user)
