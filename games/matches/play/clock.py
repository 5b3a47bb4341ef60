"""A table's clocks, and when the server must next look at it."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import Match, Seat

from ..days import turns
from ..table import Table
from ..upkeep.outages import TIME_TO_RECONNECT, TIME_TO_RETURN

CLOCKS = (30, 60, 90, 180)
DEFAULT_CLOCK = 90
ANSWER_TIME = timedelta(seconds=20)
BREAK_TIME = timedelta(seconds=30)
BREAK_OVER_DAYS = timedelta(minutes=2)  # for those who are there; the others see the sheet when they come
SHUFFLE_TIME = timedelta(seconds=10)
PROMPTLY = timedelta(seconds=1)
AFTER_A_RETURN = timedelta(seconds=15)
DESERTED_AFTER = timedelta(seconds=45)
CLOSED_AFTER = timedelta(days=14)
# Seconds before each of a bot's moves. A turn is two or more moves.
BOT_PACE = {"slow": 1.7, "normal": 0.9, "fast": 0.3}
TIME_TO_ASK_BACK = 5.5  # seconds, where a bot's move would end the chance


def run(table: Table, allowed: timedelta) -> None:
    table.match.deadline = timezone.now() + allowed if table.match.clock else None


def start_turn(table: Table) -> None:
    """No clock runs until everybody has seen the deal, or while there is nobody to play for."""
    if table.match.days:
        turns.begin(table)
    elif table.unattended:
        table.match.deadline = None
    elif table.all_ready:
        run(table, timedelta(seconds=table.match.clock or 0))


def restart(table: Table) -> None:
    """Give whoever must act their whole time, for the turn or for the answer."""
    if table.state is None or table.match.paused:
        return
    if table.state.phase != "answer":
        start_turn(table)
    elif table.match.days:
        turns.begin(table)
        start_question(table)
    elif table.all_ready:
        run(table, ANSWER_TIME)


def give_back_wait(table: Table, seat: Seat, connected_at: datetime) -> None:
    """For a player who has just been let in: the time since the server's outage, or since their socket connected.

    After an outage the player on turn may have waited for this one, and is left a moment to move.
    """
    match = table.match
    now = timezone.now()
    if not (match.deadline and match.status == Match.Status.PLAYING and table.state):
        return
    if match.outage_at and now - match.outage_at < TIME_TO_RETURN:
        connected_at = min(connected_at, match.outage_at)
        if table.state.actor != seat.index:
            match.deadline = max(match.deadline, now + AFTER_A_RETURN)
    if table.state.actor == seat.index and now - connected_at > PROMPTLY:
        whole = ANSWER_TIME if table.state.phase == "answer" else timedelta(seconds=match.clock or 0)
        match.deadline = min(match.deadline + (now - connected_at), now + whole + TIME_TO_RECONNECT)


def withdraw_readiness(table: Table, seat: Seat) -> None:
    """Somebody who leaves takes back whatever would let the others start the clock without them."""
    match = table.match
    if not match.clock or seat.away:
        return
    if match.paused:
        seat.wants_pause = True
    waiting_for_deal = match.status == Match.Status.PLAYING and not table.all_ready
    if waiting_for_deal or (match.status == Match.Status.BREAK and match.loses_on_time):
        seat.ready = False


def left(table: Table) -> timedelta | None:
    deadline = table.match.deadline
    return max(timedelta(0), deadline - timezone.now()) if deadline else None


def start_question(table: Table) -> None:
    if table.match.days:
        assert table.state is not None
        is_there = table.is_watching(table.seats[table.state.actor])
        table.match.deadline = timezone.now() + (ANSWER_TIME if is_there else timedelta(0))
        return
    table.match.turn_left = left(table)
    if table.match.deadline:
        run(table, ANSWER_TIME)


def end_question(table: Table) -> None:
    if table.match.days:
        assert table.state is not None
        table.match.deadline = None
        for seat in table.seats:
            seat.covered = seat.covered and seat.index == table.state.turn
    elif table.match.turn_left is None:
        start_turn(table)
    else:
        run(table, table.match.turn_left)
    table.match.turn_left = None


def start_break(table: Table) -> None:
    match = table.match
    match.deadline = None
    if match.days:
        turns.end(table)
        match.deadline = timezone.now() + BREAK_OVER_DAYS
        for seat in table.people:
            seat.ready = not table.is_watching(seat)
    elif len(table.people) > 1:  # Bots do not mind waiting.
        run(table, BREAK_TIME)


def bot_to_move(table: Table) -> Seat | None:
    if table.state is None or table.match.status != Match.Status.PLAYING or table.match.paused or not table.all_ready:
        return None
    seat = table.seats[table.state.actor]
    return seat if (seat.bot or seat.away or seat.covered) and not table.unattended else None


def _may_ask_discard_back(table: Table) -> bool:
    """At a club, with only bots to object: they wait, since their next move ends the chance."""
    if not table.match.policy.is_open_to_club or table.match.is_duplicate or not (table.state and table.state.log):
        return False
    last = table.state.log[-1]
    return last.kind == "discard" and table.seats[last.seat] in table.present and table.takes_back_unjudged(last.seat)


def next_due(table: Table) -> datetime | None:
    match = table.match
    if match.status == Match.Status.OPEN:
        if any(seat.online for seat in table.seats):
            return None
        return timezone.now() + (CLOSED_AFTER if match.deserted or match.days else DESERTED_AFTER)
    if bot_to_move(table) and match.take_back == Match.TakeBack.ASKED:
        return timezone.now() + ANSWER_TIME
    if bot_to_move(table):
        pace = max((BOT_PACE.get(seat.bot_pace, 0) for seat in table.people), default=0) or BOT_PACE["normal"]
        pace = max(pace, TIME_TO_ASK_BACK) if _may_ask_discard_back(table) else pace
        return timezone.now() + timedelta(seconds=pace * settings.BOT_PACE_PERCENT / 100)
    return match.deadline or turns.next_due(match)
