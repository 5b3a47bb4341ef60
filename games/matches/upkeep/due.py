"""What happens to a match without anybody acting: a bot's move, a timeout, the next deal."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.engine import moves
from games.models import Match, Move, Presence, Seat

from ..changes import change, play
from ..days import turns
from ..play import clock, flow
from ..seats import presence
from ..signals import match_ending
from ..table import Table
from . import outages, polls

log = logging.getLogger(__name__)

# A claimed match is looked at again after this long, so one that fails cannot spin and one whose server died goes on.
LEASE = timedelta(seconds=5)
CLAIMED_AT_ONCE = 100
LEFT_TO_ITS_OWN = timedelta(seconds=1)


def claim(server: str = "") -> list[tuple[str, int]]:
    """The id and version of each match that is due and that no other server has claimed first.

    A `server` leaves a match to the ones that its people are connected to, for a moment: they have it in memory.
    """
    if not polls.any_due(Match):
        return []
    now = timezone.now()
    due = Match.objects.filter(due_at__lte=now).order_by("due_at")
    if server:
        here = Presence.objects.filter(match=OuterRef("pk"))
        due = due.filter(Exists(here.filter(server=server)) | ~Exists(here) | Q(due_at__lte=now - LEFT_TO_ITS_OWN))
    with transaction.atomic():
        locked = due.select_for_update(skip_locked=True, no_key=True)
        claimed = list(locked.values_list("pk", "version")[:CLAIMED_AT_ONCE])
        Match.objects.filter(pk__in=[pk for pk, _ in claimed]).update(due_at=now + LEASE)
    return claimed


def bot_move(match_id: str, at: str, move: moves.Move) -> None:
    """Dropped if the table moved on, or the person came back, while the bot was thinking."""

    def act(table: Table) -> None:
        if table.at == at and clock.bot_to_move(table):
            flow.make_move(table, move, Move.By.BOT)

    play(match_id, act)


def time_passed(match_id: str, all_up_at: datetime) -> None:
    """A deadline counts only if every server is known to have been up when it passed."""
    with change(match_id, always=True) as table:
        match = table.match
        if match.status == Match.Status.OPEN:
            if not any(seat.online for seat in table.seats):
                match.deserted = True
        elif clock.bot_to_move(table):
            return
        elif match.deadline:
            if match.deadline <= all_up_at:
                _deadline_passed(table)
        elif (due_at := turns.next_due(match)) and due_at <= all_up_at:
            turns.time_passed(table)


def _deadline_passed(table: Table) -> None:
    if table.state is None or table.match.status == Match.Status.BREAK:
        flow.next_round(table)
    elif table.match.days:
        _answer_for(table, table.seats[table.state.actor])
    elif (allowed := _time_to_return(table)) and timezone.now() < allowed:
        table.match.deadline = allowed
    elif table.state.phase == "answer":
        flow.make_move(table, moves.SILENCE, Move.By.CLOCK)
    elif table.match.on_timeout == Match.OnTimeout.BOT:
        table.seats[table.state.actor].away = True
        clock.start_turn(table)
    elif User.objects.filter(pk=table.seats[table.state.actor].user_id or 0, is_active=False).exists():
        flow.end_for_ban(table, table.seats[table.state.actor])
    else:
        flow.forfeit(table, table.seats[table.state.actor], Match.Ending.TIMEOUT)


def _answer_for(table: Table, partner: Seat) -> None:
    """Over days, "May I go out?" does not wait for the partner."""
    table.match.deadline = None
    if partner.standing_answer == Seat.Answer.BOT:
        partner.covered = True
    else:
        flow.make_move(table, moves.Move("answer", yes=partner.standing_answer == Seat.Answer.YES), Move.By.PERSON)


def _time_to_return(table: Table) -> datetime | None:
    """Until when the clock waits for whoever an outage may have cut off. The player on turn may wait for them too."""
    outage_at = table.match.outage_at
    if outage_at and not all(presence.is_connected(table.match.pk, seat.user_id) for seat in table.present):
        return outage_at + outages.TIME_TO_RETURN
    return None


def put_off(match_id: str, version: int, delay: timedelta) -> None:
    Match.objects.filter(pk=match_id, version=version).update(due_at=timezone.now() + delay)


@transaction.atomic
def give_up(match_id: str, version: int) -> None:
    """End a match that the server cannot move on. Not through `change`, since it may be the loading that fails."""
    now = timezone.now()
    stuck = Match.objects.filter(pk=match_id, version=version)
    ended = {"status": Match.Status.FINISHED, "ending": Match.Ending.FAULT, "finished_at": now, "paused": False}
    if stuck.update(**ended, deadline=None, turn_ends_at=None, due_at=None, code=None, version=version + 1):
        Seat.objects.filter(match=match_id).update(finished_at=now, away=False, wants_pause=False, on_offer=False)
        _tell_its_event(Match.objects.get(pk=match_id))


def _tell_its_event(match: Match) -> None:
    """The match ends even if this is the very thing that fails."""
    try:
        with transaction.atomic():
            if match.policy.has_event:
                match_ending.send(Table, table=Table(match, list(match.seats.all()), match.rules))
    except Exception:
        log.exception("The event of match %s… could not be told of its end", match.pk[:8])


def close(match_id: str, version: int) -> None:
    """Remove a table that has stood deserted for `clock.CLOSED_AFTER`."""
    Match.objects.filter(pk=match_id, version=version, status=Match.Status.OPEN, deserted=True).delete()
