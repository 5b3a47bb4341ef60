"""Setting a table up, until its match starts."""

from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from accounts import codes
from accounts.models import User
from accounts.throttle import MINUTE, Limit
from games.bots.cast import BOTS, is_offered
from games.engine.rules import STANDARD, Rules
from games.engine.shuffle import new_secret
from games.models import Match, Seat

from .. import notices
from ..changes import change
from ..play import flow
from ..play.clock import DEFAULT_CLOCK
from ..refusal import Refused
from ..table import Table, tell_apart
from . import line_up

CODE_LENGTH = 6
DEFAULT_LEVEL = "club"
THE_CAST = "cast"  # in the place of a level
NO_MASTER = _("The master does not play this game here. Choose the expert.")
NEW_TABLES = Limit("new tables by one user", 40, 10 * MINUTE)


def new_match(host: User | None, rules: Rules, **options: Any) -> Match:
    """An open match with empty seats. Call it in a transaction that goes on to seat somebody."""
    if host:
        NEW_TABLES.spend(host.pk)
    secret = new_secret()
    totals = [0] * rules.teams
    defaults = {"clock": DEFAULT_CLOCK, "secret": secret, "totals": totals, "founder_id": host and host.pk}
    while True:
        code = codes.draw(CODE_LENGTH)
        try:
            with transaction.atomic():
                match = Match.objects.create(
                    host=host, preset=rules.name, rule_set=rules.to_json(), code=code, **defaults | options
                )
            break
        except IntegrityError:
            if not Match.objects.filter(code=code).exists():
                raise
    Seat.objects.bulk_create(Seat(match=match, index=index) for index in range(rules.players))
    return match


@transaction.atomic
def open_table(host: User, rules: Rules = STANDARD, **options: Any) -> Match:
    with change(new_match(host, rules, **options).pk, always=True) as table:
        if not table.match.host_stays:
            seat_person(table, table.seats[0], host)
    return table.match


@transaction.atomic
def against_bots(host: User, rules: Rules = STANDARD, level: str = DEFAULT_LEVEL, **options: Any) -> Match:
    return start(open_table(host, rules, **options).pk, host, level, keeps_clock=True)


def seat_person(table: Table, seat: Seat, user: User) -> None:
    seat_unseen(table, seat, user)
    seat.online = table.match.presences.filter(user_id=user.pk).exists()


def seat_unseen(table: Table, seat: Seat, user: User) -> None:
    """At a table that nobody can have open yet."""
    if table.match.rated and user.is_guest:
        raise Refused(_("This table is rated, so it is for people who have signed up."))
    seat.user_id = user.pk
    seat.name = user.name
    seat.guest = user.is_guest
    seat.bot_pace = user.bot_pace
    seat.face = user.face
    tell_apart(table)


def vacate(table: Table, seat: Seat) -> None:
    seat.user_id = None
    seat.bot = ""
    seat.name = ""
    seat.guest = False
    seat.bot_pace = ""
    seat.seed = ""
    seat.online, seat.face = False, ""
    forget_habits(seat)


def forget_habits(seat: Seat) -> None:
    """What a seat knows of its person over days."""
    seat.looking = seat.covered = seat.agrees = False
    seat.missed = seat.read_chat = 0
    seat.standing_answer = seat.seen_at = ""


def leave_seat(table: Table, seat: Seat) -> None:
    """A host who leaves hands the table on, unless they host without a seat. With nobody left it is deserted."""
    leaver = seat.user_id
    vacate(table, seat)
    if not table.people:
        table.match.deserted = True
    elif table.match.host_id == leaver and not table.match.host_stays:
        table.match.host_id = table.people[0].user_id


def require_open(table: Table, host: User | None = None) -> None:
    if table.match.status != Match.Status.OPEN:
        raise Refused(_("This match has started already."))
    if host and table.match.host_id != host.pk:
        raise Refused(_("Only the host can do that."))


def place(table: Table, index: int) -> Seat:
    if not 0 <= index < len(table.seats):
        raise Refused(_("This table has no such seat."))
    return table.seats[index]


def _require_unrated(table: Table) -> None:
    if table.match.rated:
        raise Refused(_("A rated table needs a person in every seat."))


def _seat_bot(table: Table, seat: Seat, bot: str) -> None:
    _require_unrated(table)
    if bot not in BOTS:
        raise Refused(_("There is no such bot."))
    if not is_offered(bot, table.rules):
        raise Refused(NO_MASTER)
    seat.bot = bot
    tell_apart(table)


def _fill_with_bots(table: Table, host: User, level: str) -> None:
    """The host's own line-up may be lopsided, so it is only for playing alone."""
    empty = [seat for seat in table.seats if seat.is_empty]
    if level != THE_CAST:
        for seat in empty:
            _seat_bot(table, seat, level)
    elif empty:
        _require_unrated(table)
        line_up.fill(table, line_up.LineUp.of(host.line_up if len(table.people) == 1 else ()))


def sit(match_id: str, user: User, index: int | None = None) -> None:
    """Take this seat, or with no index the first that is free."""
    with change(match_id) as table:
        _sit(table, user, index)


def _sit(table: Table, user: User, index: int | None) -> None:
    require_open(table)
    match = table.match
    old = table.seat_of(user.pk)
    free = [seat for seat in table.seats if seat.is_empty]
    seat = place(table, index) if index is not None else old or next(iter(free), table.seats[0])
    if seat is old:
        return
    if str(user.pk) in match.removed:
        raise Refused(_("The host has removed you from this table."))
    if seat not in free:
        raise Refused(_("That seat has just been taken."))
    if not old and user.blocked().intersection(other.user_id for other in table.people):
        raise Refused(_("You cannot sit at this table."))
    if not (table.people or match.host_stays) or match.founder_id == user.pk:
        match.host_id = user.pk
    if old:
        seat.seed = old.seed
        vacate(table, old)
    seat_person(table, seat, user)
    match.deserted, match.purge_at = False, None
    _begin_if_full(table)


def _begin_if_full(table: Table) -> None:
    """The host of a match over days is seldom there to start it."""
    if table.match.days and table.people and not any(seat.is_empty for seat in table.seats):
        flow.begin(table)


def stand(match_id: str, user: User) -> None:
    with change(match_id) as table:
        require_open(table)
        leave_seat(table, table.require_seat(user.pk))


def free_seat(match_id: str, host: User, index: int) -> None:
    """A person who is sent away stays away until the host relents."""
    with change(match_id) as table:
        require_open(table, host)
        seat = place(table, index)
        if seat.user_id not in (None, host.pk):
            table.match.removed = table.match.removed | {str(seat.user_id): seat.name}
        leave_seat(table, seat)


def readmit(match_id: str, host: User, user_id: int) -> None:
    with change(match_id) as table:
        require_open(table, host)
        table.match.removed = {key: name for key, name in table.match.removed.items() if key != str(user_id)}


def add_bot(match_id: str, host: User, index: int, bot: str) -> None:
    with change(match_id) as table:
        require_open(table, host)
        seat = place(table, index)
        if seat.user_id:
            raise Refused(_("That seat has just been taken."))
        _seat_bot(table, seat, bot)
        _begin_if_full(table)


def start(match_id: str, user: User, level: str = DEFAULT_LEVEL, keeps_clock: bool = False) -> Match:
    """Bots fill the empty seats."""
    with change(match_id) as table:
        require_open(table, user)
        if not table.match.host_stays:
            table.require_seat(user.pk)
        if not table.people:
            raise Refused(_("Somebody must sit down first."))
        _fill_with_bots(table, user, level)
        match = table.match
        # The clock that a table for friends comes with is there for the friends' sake.
        if match.policy.is_for_friends and len(table.people) == 1 and not (match.loses_on_time or keeps_clock):
            match.clock = match.days = None
        flow.begin(table)
    return match


def listed() -> QuerySet[Match]:
    """Without rematches, whose free seats are for those who played the match before."""
    waiting = Match.objects.filter(status=Match.Status.OPEN, public=True, deserted=False)
    return waiting.exclude(Exists(Match.objects.filter(rematch=OuterRef("pk")))).order_by("created_at")


def by_code(typed: str) -> Match | None:
    code = codes.tidy(typed)
    return Match.objects.filter(code=code).first() if len(code) == CODE_LENGTH else None


def rematch(match_id: str, user: User) -> str:
    """The id of a table with the same options and bots. Each who asks gets their old seat, and the first is host."""
    with change(match_id) as old:
        match = old.match
        index = old.require_seat(user.pk).index
        if not match.is_finished or not match.policy.rematch:
            raise Refused(_("This match cannot have a rematch now."))
        if not (match.rematch_id and Match.objects.filter(pk=match.rematch_id).exists()):
            match.rematch_id = _set_up_rematch(old, user)
            notices.of_rematch(old, old.seats[index])
        with change(match.rematch_id) as table:
            if table.seat_of(user.pk):
                return table.match.pk
            if table.match.status != Match.Status.OPEN:
                raise Refused(_("The rematch has started without you."))
            if not any(seat.is_empty for seat in table.seats):
                raise Refused(_("The rematch has no free seat."))
            _sit(table, user, index if table.seats[index].is_empty else None)
            is_open = table.match.status == Match.Status.OPEN
            if is_open and len(old.people) == 1 and not any(seat.is_empty for seat in table.seats):
                flow.begin(table)
    return table.match.pk


def options_of(match: Match) -> dict[str, Any]:
    """For another table like it."""
    terms = ("public", "rated", "clock", "days", "on_timeout", "look_through", "minutes")
    kept = (*terms, "name", "group_id", "call_link")
    return {key: getattr(match, key) for key in kept} | {"most_rounds": None if match.minutes else match.most_rounds}


def _set_up_rematch(old: Table, host: User) -> str:
    options = options_of(old.match)
    with change(new_match(host, old.rules, kind=old.match.policy.rematch, **options).pk) as table:
        for was, seat in zip(old.seats, table.seats, strict=True):
            seat.bot, was.missed_rematch = was.bot, False
    return table.match.pk
