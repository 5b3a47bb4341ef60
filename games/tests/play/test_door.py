import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.engine.errors import IllegalMove
from games.engine.moves import DRAW
from games.models import Match, Move
from games.play import actions, due
from games.play import table as tables
from games.play.refusal import Refused, Stale
from games.play.seating import quick_match
from games.play.table import load
from games.review.audit import differences
from games.tests.support import dealt, discard, finished, people, person, stacked

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*jobs):
    barrier = threading.Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))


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
    matches = at_once(*[lambda user=user: quick_match(user) for user in people()])
    assert len({match.pk for match in matches}) == 1 and load(matches[0].pk).match.status == "shuffling"
