"""The people and matches that a measurement puts straight into the database."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from itertools import cycle
from random import Random
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.db import transaction

from accounts.models import User
from games.bots.levels import by_habit
from games.engine import moves
from games.engine.round import apply, deal
from games.engine.rules import STANDARD, Rules
from games.engine.scoring import is_last_deal, totals_after, winner
from games.engine.shuffle import shuffled
from games.engine.view import view_of
from games.matches.changes import change
from games.matches.play import flow
from games.matches.seats import seating
from games.matches.table import Table
from games.models import Move

# A round's number, and the moves made in it.
Point = tuple[int, int]


def session_of(user: User) -> str:
    session = import_module(settings.SESSION_ENGINE).SessionStore()
    session.update({SESSION_KEY: str(user.pk), HASH_SESSION_KEY: user.get_session_auth_hash()})
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session.create()
    return str(session.session_key)


def logged_in() -> tuple[User, str]:
    user = User.objects.create_guest("Player")
    return user, session_of(user)


def seat_them(table: Table, people: Sequence[User], bots: Sequence[str]) -> None:
    """The bots take turns to fill the seats that the people leave."""
    next_bot = cycle(bots)
    for seat in table.seats:
        if seat.index < len(people):
            seating.seat_unseen(table, seat, people[seat.index])
            seat.name = f"Player {people[seat.index].pk}"
        else:
            seat.bot = next(next_bot)


class Script:
    """A whole match worked out beforehand, so that the clients spend no time thinking. Knows the secret."""

    def __init__(self, seed: int, rules: Rules = STANDARD) -> None:
        self.rules = rules
        self.secret = f"{seed:064x}"
        self.steps: list[tuple[Point, int, moves.Move]] = []
        self.totals: tuple[int, ...] = (0,) * rules.teams
        rng = Random(seed)
        number = 0
        while not number or (winner(rules, self.totals, number) is None and not is_last_deal(rules, number)):
            number += 1
            self.last_round_starts = len(self.steps)
            deck = shuffled(rules, self.secret, [""] * rules.players, number)
            state = deal(rules, deck, (number - 2) % rules.players, self.totals, number)
            while state.phase != "over":
                move = by_habit(view_of(state, state.actor), rng)
                self.steps.append(((number, len(self.steps) - self.last_round_starts), state.actor, move))
                state = apply(state, move)
            self.totals = totals_after(state)

    def some_point(self, rng: Random, earliest: int = 0) -> int:
        """A number of moves. Not at a question to the partner, whose time would run out while others sit down."""
        played = rng.randrange(earliest, len(self.steps))
        return played - 1 if self.steps[played][2].do == "answer" else played

    @transaction.atomic
    def store(
        self, clock: int | None, played: int = 0, bots: Sequence[str] = (), public: bool = False
    ) -> tuple[str, list[str]]:
        """A match that is `played` moves in, and its people's sessions. With `bots`, only the first is a person."""
        users, sessions = zip(*(logged_in() for _ in range(1 if bots else self.rules.players)), strict=True)
        match = seating.new_match(users[0], self.rules, secret=self.secret, clock=clock, public=public)
        with change(match.pk) as table:
            table.match.code = None
            seat_them(table, users, bots)
            for (_, count), _, move in self.steps[: played + 1]:
                if not count:
                    flow.next_round(table)
                if played:
                    flow.make_move(table, move, Move.By.PERSON)
                    played -= 1
        return table.match.pk, list(sessions)


@transaction.atomic
def table_of(rules: Rules, people: int, bots: Sequence[str], **options: Any) -> tuple[str, dict[int, str]]:
    """A match that is about to be dealt, and its people's sessions by seat."""
    users, sessions = zip(*(logged_in() for _ in range(people)), strict=True)
    with change(seating.new_match(users[0], rules, **options).pk) as table:
        seat_them(table, users, bots)
        flow.begin(table)
    return table.match.pk, dict(enumerate(sessions))


@transaction.atomic
def bots_only(level: str, target: int) -> str:
    with change(seating.new_match(logged_in()[0], replace(STANDARD, target=target)).pk) as table:
        seat_them(table, [], [level])
        flow.begin(table)
    return table.match.pk
