"""Matches over days, whose players come only when a letter has told them of their turn. A lost one stops the match."""

import asyncio
import email
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from aiosmtpd.controller import Controller
from django.db import transaction

from accounts.models import User
from games.engine.rules import Rules
from games.matches.changes import change
from games.matches.play import flow
from games.matches.seats import seating
from games.matches.table import Table, load

from ..site import Site, free_port
from .mixed_players import Made, MixedTable, Reader
from .stored import seat_them, session_of
from .web import MOST_TRIES, SECONDS_FOR_A_MOVE

PEOPLE = 2
SECONDS_BETWEEN_LOOKS = 1


class PostOffice:
    """A mail server on loopback."""

    def __init__(self) -> None:
        self.letters: defaultdict[str, set[str]] = defaultdict(set)  # each address's, by their ids
        self.copies: Counter[str] = Counter()

    async def handle_DATA(self, server: object, session: object, envelope: Any) -> str:
        letter_id = email.message_from_bytes(envelope.content)["Message-ID"]
        self.letters[envelope.rcpt_tos[0]].add(letter_id)
        self.copies[letter_id] += 1
        return "250 OK"

    @contextmanager
    def serving(self, site: Site) -> Iterator[None]:
        """Before the site starts."""
        server = Controller(self, hostname="127.0.0.1", port=free_port())
        site.env |= {"EMAIL_URL": f"smtp://127.0.0.1:{server.port}", "CANASTA_URL": site.url}
        server.start()
        try:
            yield
        finally:
            server.stop()


def _member() -> User:
    name = secrets.token_hex(6)
    address = f"{name}@example.org"
    return User.objects.create_user(name, address, confirmed_email=address, quiet_from=0, quiet_until=0)


class DaysMatch:
    @transaction.atomic
    def __init__(self, site: Site, office: PostOffice, rules: Rules, bots: Sequence[str]) -> None:
        self.site = site
        self.office = office
        self.people = [_member() for _ in range(PEOPLE)]
        self.sessions = [session_of(user) for user in self.people]
        self.answered = [0] * PEOPLE  # each one's letters
        self.made: list[Made] = []
        self.repeats = 0
        with change(seating.new_match(self.people[0], rules, days=3, clock=None).pk) as table:
            seat_them(table, self.people, bots)
            flow.next_round(table)
        self.match_id = table.match.pk

    async def play(self, read: Reader, goes_on: Callable[[], bool]) -> None:
        """Until the match is over, or the test is."""
        while goes_on():
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            table: Table = await read(lambda: load(self.match_id))
            if table.match.is_finished:
                return
            if table.state and table.state.phase == "draw" and self._is_told(seat := table.state.turn):
                self.answered[seat] = len(self.office.letters[self.people[seat].email])
                visit = MixedTable(self.site.url, self.match_id, {seat: self.sessions[seat]})
                await visit.play_a_turn(read, SECONDS_FOR_A_MOVE, MOST_TRIES)
                self.made += visit.made
                self.repeats += visit.repeats

    def _is_told(self, seat: int) -> bool:
        return seat < PEOPLE and len(self.office.letters[self.people[seat].email]) > self.answered[seat]

    def lacks_a_letter(self) -> bool:
        """Whether it waits for somebody who has not been told."""
        table = load(self.match_id)
        if table.state is None or table.match.turn_ends_at is None:
            return False
        return not self._is_told(table.state.turn)
