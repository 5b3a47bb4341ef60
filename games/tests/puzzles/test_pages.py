"""Solving puzzles and taking lessons, through the pages."""

import re
from datetime import date, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.guests.merging import merge
from accounts.models import User
from games.engine.presets import usual_sizes
from games.matches.play import actions
from games.matches.table import load
from games.matches.upkeep import housekeeping
from games.models import Match, PuzzleTry
from games.puzzles import progress, solving
from games.puzzles.collection import collection_of
from games.puzzles.lessons import lesson_on
from games.puzzles.words import CLAIM_SENTENCES
from games.tests.support import at_once, client_for, downloaded_data, person

pytestmark = pytest.mark.django_db


def some(number=0, preset="standard"):
    return [one for one in collection_of(preset).puzzles if not one.is_easy][number]


def address(puzzle):
    return f"/puzzles/{puzzle.preset}/{puzzle.id}/"


def position(state):
    """PostgreSQL sorts the keys of a stored move, and so the cards of an event that lays several melds."""
    log = [event._replace(cards=sorted(event.cards)) for event in state.log]
    return state.hands, state.stock, state.pile, state.melds, state.books, state.scores, state.turn, state.phase, log


def on_the_table():
    attempt = PuzzleTry.objects.get(match__isnull=False)
    return attempt, solving.puzzle_of(attempt)


def make(right):
    attempt, puzzle = on_the_table()
    for move in puzzle.plays[0 if right else puzzle.tempting].moves:
        actions.move(attempt.match_id, attempt.user_id, load(attempt.match_id).at, move)


def result(client, **fields):
    return client.post(f"/table/{on_the_table()[0].match_id}/result/", fields)


def solve(client, puzzle, right=True):
    client.post(address(puzzle))
    make(right)
    return result(client)


def rating(user):
    return progress.standing(user, "standard").rating


def a_day_later():
    PuzzleTry.objects.filter(due_at__isnull=False).update(due_at=timezone.now())


@pytest.mark.parametrize("preset", usual_sizes())
def test_a_visitor_solves_the_days_puzzle_with_no_account(client, preset):
    page = client.get(f"/puzzles/today/?rules={preset}", follow=True)
    link = page.redirect_chain[-1][0]
    assert "Today’s puzzle" in page.text and f'value="http://testserver{link}"' in page.text
    assert not User.objects.exists() and not Match.objects.exists()
    table = client.post(link, follow=True)
    attempt, puzzle = on_the_table()
    assert (
        position(load(attempt.match_id).state) == position(puzzle.state) and "What you have seen so far" in table.text
    )
    assert result(client).status_code == 204
    make(right=True)
    assert "That is the best play" in result(client).text
    assert "You solved it" in client.get(f"/puzzles/?rules={preset}").text


def test_the_table_gives_no_answer_and_no_hint_away(client):
    page = client.post(address(some()), follow=True)
    attempt, _ = on_the_table()
    assert 'id="hint"' not in page.text and "best play is better" not in page.text
    assert client.get(f"/match/{attempt.match_id}/1/0/").status_code == 404
    assert client_for(person()).post(f"/table/{attempt.match_id}/result/", {"give_up": 1}).status_code == 404


def test_the_days_puzzle_is_another_each_day_for_months():
    days = [date(2027, 1, 1) + timedelta(days) for days in range(90)]
    assert len({progress.of_the_day("standard", day).id for day in days}) == 90


def test_only_the_first_answer_is_rated():
    ann = client_for(person())
    page = solve(ann, some(), right=False).text
    after_the_miss = rating(person())
    assert "Not this time" in page and "come back" in page and f"<b>{after_the_miss}</b>" in page
    assert after_the_miss < progress.START.mean
    assert "Not this time" in result(ann).text
    again = solve(ann, some()).text
    assert "Right!" in again and "Your puzzle rating" not in again and rating(person()) == after_the_miss
    solve(ann, some(1))
    assert rating(person()) > after_the_miss


def test_a_miss_comes_back_until_it_is_solved_on_its_return():
    ann = client_for(person())
    solve(ann, some(), right=False)
    solve(ann, some())
    assert progress.due(person(), "standard") == []
    for right in (False, True):
        a_day_later()
        assert "One puzzle that you missed is back" in ann.get("/puzzles/").text
        ann.post("/puzzles/standard/next/")
        assert on_the_table()[1] == some()
        make(right)
        result(ann)
    a_day_later()
    assert progress.due(person(), "standard") == []


def test_giving_up_shows_the_answer_and_is_a_miss():
    ann = client_for(person())
    ann.post(address(some()))
    assert "Here is the answer" in result(ann, give_up=1).text
    make(right=True)
    assert "Here is the answer" in result(ann).text and rating(person()) < progress.START.mean


def test_an_answer_counts_though_its_page_never_asked_for_the_result():
    ann = client_for(person())
    ann.post(address(some()))
    make(right=False)
    ann.post(address(some()))
    assert rating(person()) < progress.START.mean


def test_the_first_are_easy_none_is_skipped_or_repeated_and_old_tables_go():
    ann = client_for(person())
    met = []
    for _ in range(6):
        assert ann.post("/puzzles/standard/next/").url == ann.post("/puzzles/standard/next/").url
        met.append(on_the_table()[1])
        make(right=True)
        result(ann)
    assert all(one.is_easy for one in met[:3]) and len({one.id for one in met}) == 6
    assert met[-1].rating > met[0].rating
    while housekeeping.purge():
        pass
    assert Match.objects.count() == 1 and progress.standing(person(), "standard").solved == 6
    assert "/table/" not in ann.get("/history/").text


def test_a_theme_is_kept_from_one_puzzle_to_the_next():
    ann = client_for(person())
    ann.post("/puzzles/standard/next/", {"theme": "pile"})
    make(right=True)
    assert on_the_table()[1].theme == "pile" and 'name="theme" value="pile"' in result(ann).text
    assert ann.post("/puzzles/standard/next/", {"theme": "unheard of"}).status_code == 404


def test_with_every_puzzle_met_the_oldest_comes_again():
    user, now = person(), timezone.now()
    puzzles = collection_of("standard").puzzles
    rows = [(one, now + timedelta(seconds=number)) for number, one in enumerate(puzzles)]
    PuzzleTry.objects.bulk_create(
        PuzzleTry(user=user, preset="standard", puzzle=one.id, first_answered_at=now, set_at=at, begins_at=0)
        for one, at in rows
    )
    assert progress.next_puzzle(user, "standard") == puzzles[0]


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_once_set_one_table():
    user = person()
    first, second = at_once(*[lambda: solving.begin(user, some())] * 2)
    assert first.pk == second.pk and Match.objects.count() == 1


def test_a_lesson_guides_its_examples_and_ends_in_puzzles(client):
    lesson, url = lesson_on("safe", "standard"), "/lessons/standard/safe/"
    assert "Start the lesson" in client.get(url).text
    step = "0"
    for number, puzzle in enumerate(lesson.steps):
        table = client.post(url, {"step": step}, follow=True).text
        assert on_the_table()[1] == puzzle
        assert any(str(advice) in table for advice in CLAIM_SENTENCES.values()) == (number < len(lesson.points))
        make(right=True)
        page = result(client).text
        assert "Right!" in page and ("Finish the lesson" in page) == (puzzle == lesson.steps[-1])
        step = re.findall(r'name="step" value="(\d+)"', page)[:1]
    assert "You have finished this lesson" in client.get(url).text and "Done" in client.get("/puzzles/").text
    assert progress.standing(User.objects.get(), "standard").tried == sum(not one.claim for one in lesson.steps)


@pytest.mark.parametrize(
    "path",
    ["/puzzles/standard/0000/", "/puzzles/nothing/0000/", "/lessons/standard/pile/", "/lessons/classic-two/safe/"],
)
def test_what_does_not_exist_is_not_found(client, path):
    assert client.get(path).status_code == client.post(path).status_code == 404


def test_a_site_by_invitation_makes_no_guest_for_a_puzzle(client, settings):
    settings.BY_INVITATION = True
    client.post(address(some())), client.post("/puzzles/standard/next/"), client.post("/lessons/standard/safe/")
    assert not User.objects.exists()


def test_results_go_with_a_guest_are_in_the_download_and_end_with_the_account():
    ann, guests = client_for(person()), Client()
    solve(ann, some(0))
    PuzzleTry.objects.update(match=None)
    solve(guests, some(0), right=False)
    solve(guests, some(1))
    merge(User.objects.exclude(pk=person().pk).get(), person())
    assert {one["puzzle"]: one["was_right_at_first"] for one in downloaded_data(person())["puzzles"]} == {
        some(0).id: True,
        some(1).id: True,
    }
    person().delete()
    assert not PuzzleTry.objects.exists()
