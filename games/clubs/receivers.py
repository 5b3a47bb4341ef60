"""How clubs hear of matches, accounts and the server."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import connection
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_closing, asking_if_met, collecting_data, guest_merging
from games.live import background, tasks
from games.models import Match
from games.play.door import table_changed
from games.play.signals import asking_if_admitted, match_ending
from games.play.table import Table

from . import accounts, calls, duplicate, reminders, results, schedule
from .models import Game, Member

_thread = ThreadPoolExecutor(1, "clubs")


@receiver(match_ending)
def count_result(table: Table, **kwargs: Any) -> None:
    if game := Game.objects.filter(match=table.match.pk, status=Game.Status.OPEN).first():
        results.credit(game, table)
        if game.draw and game.draw.deals_id:
            duplicate.close_if_over(game.draw, table.match)
        else:
            results.from_match(game, table.match)


@receiver(asking_if_admitted)
def is_in_the_club(match: Match, user: User, **kwargs: Any) -> bool:
    return user.memberships.filter(status=Member.Status.ACTIVE, club__games__match=match.pk).exists()


@receiver(table_changed)
def call_the_absent(before: Table, table: Table, **kwargs: Any) -> None:
    begun = before.match.status == Match.Status.OPEN and table.match.status in Match.UNDER_WAY
    if begun and table.match.host_id and len(table.people) > 1:
        calls.to_their_seats(seat for seat in table.people if not (seat.online or seat.ready))


@receiver(asking_if_met)
def share_a_club(user: User, other: User, **kwargs: Any) -> bool:
    return user.memberships.filter(status=Member.Status.ACTIVE, club__members__user=other).exists()


@receiver([account_closing, pre_delete], sender=User)
def account_deleted(instance: User, **kwargs: Any) -> None:
    accounts.erase(instance)


@receiver(post_save, sender=User)
def user_banned(instance: User, raw: bool, **kwargs: Any) -> None:
    if not (raw or instance.is_active):
        accounts.step_down(instance)


@receiver(guest_merging)
def guest_logged_in(guest: User, user: User, **kwargs: Any) -> None:
    accounts.merge(guest, user)


@receiver(collecting_data)
def collect(user: User, **kwargs: Any) -> dict[str, Any]:
    return accounts.personal_data(user)


def _on_a_thread(*steps: Callable[[], None]) -> Callable[[], Any]:
    """Not one of the database threads, where a slow mail server would hold up the tables."""

    def work() -> None:
        try:
            for step in steps:
                step()
        finally:
            connection.close()

    return lambda: asyncio.get_running_loop().run_in_executor(_thread, work)


@receiver(background.starting)
def start_loops(**kwargs: Any) -> None:
    tasks.repeat(_on_a_thread(schedule.extend_all, calls.clear_stale), 3600, "Planning game nights")
    tasks.repeat(_on_a_thread(reminders.send_due), 60, "Sending reminders")
