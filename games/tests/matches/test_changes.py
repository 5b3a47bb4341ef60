from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.bots.levels import by_habit
from games.engine.errors import IllegalMove
from games.engine.moves import DRAW
from games.engine.rules import STANDARD
from games.engine.view import view_of
from games.matches import table as tables
from games.matches.play import actions
from games.matches.refusal import Refused, Stale
from games.matches.seats import quick
from games.matches.table import load
from games.matches.upkeep import due
from games.models import Match, Move
from games.ops.audit import differences
from games.tests.support import at_once, dealt, discard, finished, people, person, stacked

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_move_is_stored_with_its_seat_and_time():
    table = dealt(people())
    actions.move(table.match.pk, person().pk, "1.0", DRAW)
    row = Move.objects.get()
    assert (row.number, row.seat, row.data, row.by) == (1, 0, {"do": "draw"}, "person")
    assert timezone.now() - row.made_at < timedelta(minutes=1)


@pytest.mark.parametrize(
    ("name", "at", "move", "error"),
    [
        ("Ann", "1.1", DRAW, Stale),
        ("Bala", "1.0", DRAW, Refused),
        ("Stranger", "1.0", DRAW, Refused),
        ("Ann", "1.0", discard("4C"), IllegalMove),
    ],
)
def test_a_refused_move_changes_nothing(name, at, move, error):
    table = dealt(people())
    with pytest.raises(error):
        actions.move(table.match.pk, person(name).pk, at, move)
    assert load(table.match.pk).match.version == table.match.version and not Move.objects.exists()


def test_a_move_sent_many_times_at_once_is_applied_once():
    table, ann = dealt(people()), person()
    results = at_once(*[lambda: actions.move(table.match.pk, ann.pk, "1.0", DRAW)] * 4)
    assert (sum(isinstance(result, Stale) for result in results), Move.objects.count()) == (3, 1)


def test_a_move_that_races_its_timeout_has_exactly_one_outcome():
    ann = person()
    for _ in range(15):
        pk = dealt(people(), stacked(["4C"]), moves=[DRAW]).match.pk
        now = timezone.now()
        Match.objects.filter(pk=pk).update(deadline=now, version=99)
        moved, _ = at_once(
            lambda pk=pk: actions.move(pk, ann.pk, "1.1", discard("4C")),
            lambda pk=pk, now=now: due.time_passed(pk, now),
        )
        match = Match.objects.get(pk=pk)
        assert (match.ending, match.move_count) == (("timeout", 1) if isinstance(moved, Stale) else ("", 2))


def test_the_state_is_rebuilt_from_the_deck_and_moves_alone():
    table = finished(people())
    tables._cache.clear()
    again = load(table.match.pk)
    assert again is not table and again.state == table.state and differences(again.match) == []


def test_a_process_that_is_behind_catches_up_before_it_acts():
    behind = dealt(people(), stacked(["4C"]))
    actions.move(behind.match.pk, person().pk, "1.0", DRAW)
    tables._cache[behind.match.pk] = behind
    assert actions.move(behind.match.pk, person().pk, "1.1", discard("4C")).state.turn == 1


def test_resigning_loses_unless_somebody_never_came():
    for seen, outcome in ((True, ("resigned", 0)), (False, ("none", None))):
        pk = dealt(people(), seen=seen).match.pk
        actions.resign(pk, person("Bala").pk)
        assert (load(pk).match.ending, load(pk).match.winner) == outcome
        with pytest.raises(Refused):
            actions.resign(pk, person().pk)


def test_two_who_press_quick_match_together_meet():
    matches = at_once(*[lambda user=user: quick.find(user) for user in people()])
    assert len({match.pk for match in matches}) == 1 and len(load(matches[0].pk).people) == 4


def test_an_ordinary_move_is_one_statement_on_postgresql_and_reads_nothing():
    table, ann = dealt(people()), person()
    with CaptureQueriesContext(connection) as queries:
        actions.move(table.match.pk, ann.pk, "1.0", DRAW)
    verbs = [query["sql"].split()[0] for query in queries]
    assert verbs == (["WITH"] if connection.vendor == "postgresql" else ["BEGIN", "UPDATE", "INSERT"])
    assert connection.vendor == "postgresql" or not connection.connection.in_transaction
    assert Match.objects.values_list("version", "move_count").get() == (table.match.version + 1, 1)


def test_a_move_that_fits_only_an_outdated_cached_table_is_not_stored():
    behind = dealt(people())
    actions.resign(behind.match.pk, person("Bala").pk)
    tables._cache[behind.match.pk] = behind
    with pytest.raises(Stale):
        actions.move(behind.match.pk, person().pk, "1.0", DRAW)
    assert not Move.objects.exists() and Match.objects.get().ending == "resigned"


def test_a_move_that_cannot_be_stored_leaves_the_match_as_it_was():
    table = dealt(people())
    Move.objects.create(round_id=table.round_id, number=1, seat=0, data={"do": "draw"}, by="person")
    with pytest.raises(IntegrityError):
        actions.move(table.match.pk, person().pk, "1.0", DRAW)
    assert Match.objects.values_list("version", "move_count").get() == (table.match.version, 0)
    assert tables.cached(table.match.pk).at == "1.0"


def test_a_match_played_move_by_move_stores_each_round_end_once():
    users, rng = people(), Random(0)
    table = dealt(users, rules=replace(STANDARD, target=2500), secret="5eed")
    while not table.match.is_finished:
        if table.match.status == "break":
            for user in users:
                actions.press_continue(table.match.pk, user.pk, table.at)
            table = load(table.match.pk)
        seat = table.state.actor
        table = actions.move(table.match.pk, users[seat].pk, table.at, by_habit(view_of(table.state, seat), rng))
    match = Match.objects.get()
    assert differences(match) == [] and match.round_number > 1
    assert {seat.rounds for seat in match.seats.all()} == {match.round_number}
