"""What becomes of a person's seats when their account changes."""

from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import collecting_data, guest_merging
from games.models import ChatLine, Comment, Match, Seat
from games.review.export import personal_data

from . import actions, seating
from .door import change
from .table import recent_chat


def _match_ids(user: User, **only: Any) -> list[str]:
    return list(Seat.objects.filter(user=user, **only).order_by("match_id").values_list("match_id", flat=True))


def _hand_over(match_ids: list[str], old: User, new: User) -> None:
    for match_id in match_ids:
        with change(match_id) as table:
            seat = table.require_seat(old.pk)
            seat.user_id, seat.name, seat.guest = new.pk, new.name, False
            table.chat = recent_chat(match_id)
            table.match.chat_count += bool(table.chat)
            if table.match.host_id == old.pk:
                table.match.host_id = new.pk


@receiver(post_save, sender=User)
def guest_signed_up(instance: User, created: bool, raw: bool, update_fields: Any, **kwargs: Any) -> None:
    if not (created or raw or update_fields or instance.is_guest):
        _hand_over(_match_ids(instance, guest=True), instance, instance)


@receiver(guest_merging)
def guest_logged_in(guest: User, user: User, **kwargs: Any) -> None:
    """The account takes over the guest's matches, except any in which it sat too."""
    ChatLine.objects.filter(user=guest).update(user=user)
    Comment.objects.filter(user=guest).update(user=user)
    both = set(_match_ids(user, match__seats__user=guest))
    _hand_over([match_id for match_id in _match_ids(guest) if match_id not in both], guest, user)


@receiver(pre_delete, sender=User)
def account_deleted(instance: User, **kwargs: Any) -> None:
    """Matches with other people stay whole, under no name. Those with nobody else in them go."""
    instance.chat_lines.all().delete()
    for match_id in _match_ids(instance):
        with change(match_id) as table:
            match, seat = table.match, table.require_seat(instance.pk)
            if match.status == Match.Status.OPEN:
                seating.leave_seat(table, seat)
            elif not match.is_finished:
                actions.give_up(table, seat)
            seat.user_id, seat.name, seat.guest, seat.online = None, "", False, False
            table.chat = recent_chat(match_id)
            match.chat_count += 1
        if not table.people:
            Match.objects.filter(pk=match_id).delete()


@receiver(collecting_data)
def collect(user: User, **kwargs: Any) -> dict[str, Any]:
    return personal_data(user)
