"""Matches that begin from given cards: the lesson, a puzzle, and a position from a replay."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine import moves as engine
from games.engine.cards import Card
from games.engine.history import History
from games.engine.rules import STANDARD, Rules
from games.engine.state import State
from games.models import Kind, Match, Move

from .. import lesson
from ..changes import change
from ..lesson import lesson_of
from ..play import flow
from ..rounds import Playback
from ..table import Table
from . import seating


def _solo(table: Table, user: User, index: int) -> None:
    table.match.code = None
    for seat in table.seats:
        seat.bot = "" if seat.index == index else seating.DEFAULT_LEVEL
    seating.seat_person(table, table.seats[index], user)


@transaction.atomic
def start_lesson(user: User, rules: Rules = STANDARD) -> Match:
    """The guided round of that rule set's game."""
    chosen = lesson_of(rules)
    with change(seating.new_match(user, chosen.rules, kind=Kind.LESSON, clock=None, secret="").pk) as table:
        _solo(table, user, 0)
        flow.deal_round(table, chosen.deck(), lesson.DEALER)
    return table.match


@transaction.atomic
def set_position(
    user: User, start: State, deck: Sequence[Card], moves: Iterable[engine.Move], seat: int, kind: Kind
) -> Match:
    """That deal with those moves made, and bots in the other seats."""
    options: dict[str, object] = {"kind": kind, "clock": None, "secret": "", "totals": list(start.scores)}
    with change(seating.new_match(user, start.rules, first_round=start.number, **options).pk) as table:
        _solo(table, user, seat)
        flow.deal_round(table, deck, start.dealer)
        for move in moves:
            flow.make_move(table, move, Move.By.BOT)
    return table.match


def try_from(user: User, playback: Playback, move_count: int, seat: int, kind: Kind = Kind.RETRY) -> Match:
    start = playback.states[0]
    moves = [playback.moves[number - 1] for number in History(start, playback.moves[:move_count]).standing]
    return set_position(user, start, playback.round.deck.split(), moves, seat, kind)


def clear_table(match_id: str) -> None:
    with suppress(Match.DoesNotExist), change(match_id) as table:
        if not table.match.is_finished:
            flow.finish(table, Match.Ending.ABANDONED)
        table.match.purge_at = timezone.now()


def playable_from(playback: Playback, move_count: int, seat: int) -> int:
    """That position, unless the round would end before `seat` has a turn. Then, the start of its last turn."""
    turns = [number for number, state in enumerate(playback.states) if state.turn == seat and state.phase == "draw"]
    coming = playback.states[move_count:]
    if coming[-1].phase != "over" or any(state.turn == seat and state.phase in ("draw", "play") for state in coming):
        return move_count
    return turns[-1] if turns else 0
