"""Matches that begin from given cards: the lesson, a position from a replay, and an imported record."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games.engine.record import Played
from games.engine.rules import STANDARD
from games.engine.scoring import round_scores
from games.models import Match, Move, Round
from games.review.rounds import Reel
from games.words.people import LEVELS

from . import flow, lesson, seating
from .door import change
from .table import Table


def _solo(table: Table, user: User, index: int) -> None:
    table.match.code = None
    for seat in table.seats:
        seat.bot = "" if seat.index == index else seating.DEFAULT_LEVEL
    seating.seat_person(table, table.seats[index], user)


@transaction.atomic
def start_lesson(user: User) -> Match:
    with change(seating.new_match(user, STANDARD, kind=Match.Kind.LESSON, clock=None, secret="").pk) as table:
        _solo(table, user, 0)
        flow.deal_round(table, lesson.deck(), lesson.DEALER)
    return table.match


@transaction.atomic
def try_from(user: User, reel: Reel, move_count: int, seat: int) -> Match:
    """The same deal with its first moves made, and bots in the other seats."""
    start = reel.states[0]
    options = {"kind": Match.Kind.RETRY, "clock": None, "secret": "", "totals": list(start.scores)}
    with change(seating.new_match(user, start.rules, **options).pk) as table:
        _solo(table, user, seat)
        flow.deal_round(table, reel.round.deck.split(), reel.round.dealer)
        for move in reel.moves[:move_count]:
            flow.make_move(table, move, Move.By.BOT)
    return table.match


@transaction.atomic
def import_record(user: User, played: Played, record: dict[str, Any]) -> Match:
    """Store a checked record as a finished match that belongs to `user` and seats nobody."""
    secret = played.seeds.secret if played.seeds and len(played.seeds.players) == played.rules.players else ""
    match = seating.new_match(user, played.rules, kind=Match.Kind.IMPORT, clock=None, secret=secret)
    now = timezone.now()
    for number, one in enumerate(played.rounds, 1):
        row = Round.objects.create(
            match=match,
            number=number,
            dealer=one.dealer,
            deck=" ".join(one.deck),
            start_scores=list(one.end.scores),
            scores=list(round_scores(one.end)) if one.end.phase == "over" else None,
        )
        Move.objects.bulk_create(
            Move(round=row, number=place, seat=seat, data=move.to_json(), by=Move.By.PERSON, made_at=now)
            for place, (move, seat) in enumerate(zip(one.moves, one.actors, strict=True), 1)
        )
    with change(match.pk) as table:
        for seat in table.seats:
            seat.name, seat.bot = _player(record, seat.index)
            seat.seed = played.seeds.players[seat.index] if played.seeds and secret else ""
        match = table.match
        match.code, match.totals = None, list(played.totals)
        match.round_number, match.move_count = len(played.rounds), len(played.rounds[-1].moves)
        table.round_id, table.state = row.pk, played.rounds[-1].end
        forfeit = record.get("forfeit")
        by, how = (forfeit.get("seat"), forfeit.get("how")) if isinstance(forfeit, dict) else (None, None)
        if played.winner is not None:
            flow.finish(table, Match.Ending.SCORE, played.winner)
        elif type(by) is int and 0 <= by < len(table.seats) and how in (Match.Ending.RESIGNED, Match.Ending.TIMEOUT):
            flow.forfeit(table, table.seats[by], Match.Ending(how))
        else:
            flow.finish(table, Match.Ending.NO_RESULT)
    return match


def _player(record: dict[str, Any], index: int) -> tuple[str, str]:
    """A seat's name and bot level. These are extras, so odd ones are passed over."""
    players = record.get("players")
    given = players[index] if isinstance(players, list) and index < len(players) else None
    name, bot = (given.get("name"), given.get("bot")) if isinstance(given, dict) else (given, None)
    name = names.tidy("".join(filter(str.isprintable, name[:200])))[: names.MAX_LENGTH] if isinstance(name, str) else ""
    return name or _("Player %(number)s") % {"number": index + 1}, bot if isinstance(bot, str) and bot in LEVELS else ""
