from datetime import timedelta
from math import sqrt
from statistics import fmean

import pytest
from django.db.models import F

from accounts.guests import merging
from accounts.models import User
from games.bots import rating
from games.bots.cast import BOTS, CAST
from games.engine.game import PRESETS, game_of
from games.engine.moves import DRAW
from games.engine.rules import STANDARD
from games.matches.changes import change
from games.matches.play import actions, flow
from games.matches.upkeep import housekeeping
from games.measure.cast import errors_of_a_newcomer
from games.models import Kind, Match, Move
from games.solo import ladder
from games.tests.support import client_for, dealt, discard, downloaded_data, meld, people, person, stacked

from .support import decided, with_cast

START = round(rating.Estimate().mean)


def steps(user, game="standard"):
    return ladder.standing(user, game).steps


def later(days):
    Match.objects.update(active_at=F("active_at") - timedelta(days=days), due_at=None, version=F("version") + 1)


def in_second_round(user, totals, deck=None, moves=()):
    with change(with_cast(user).match.pk) as table:
        table.match.totals = totals
        flow.deal_round(table, deck or stacked([]), 0)
        for move in moves:
            flow.make_move(table, move, Move.By.BOT)
    return table.match


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_every_bot_has_a_rating_in_every_game(rules):
    known = rating.of_bots(rules)
    assert known.keys() == BOTS.keys() - (set() if game_of(rules).simulation else {"master", "eagle"})
    assert known["chick"] < known["beginner"] < known["club"] == rating.CLUB_LEVEL < known["expert"]


def test_twenty_matches_bring_it_near_the_truth():
    runs = [errors_of_a_newcomer("standard", 20, False, 1, number) for number in range(160)]
    at_first, at_last = (sqrt(fmean(run[count] ** 2 for run in runs)) for count in (0, 20))
    assert at_last < 0.7 * at_first
    assert abs(fmean(run[20] for run in runs)) < 30


def test_a_win_counts_more_against_stronger_bots_and_less_with_a_stronger_partner(db):
    ann, bala, cleo, dev = people()
    decided(ann, True, "chick", "puffin", "dodo")
    decided(bala, True, "raven", "puffin", "penguin")
    decided(cleo, True, "chick", "raven", "dodo")
    decided(dev, False, "chick", "puffin", "dodo")
    gains = [steps(user)[0].change for user in (bala, ann, cleo, dev)]
    assert gains[0] > gains[1] > gains[2] > 0 > gains[3]
    assert not ann.ratings.exists()


def test_each_game_has_its_own_at_any_size(db):
    decided(person(), True, "raven", rules=PRESETS["classic-two"])
    assert (len(steps(person(), "classic")), steps(person())) == (1, [])


@pytest.mark.parametrize(
    "terms",
    [
        {"helped": True},
        {"undone": True},
        {"most_rounds": 1},
        {"minutes": 30},
        {"kind": Kind.QUICK},
        {"kind": Kind.RETRY},
    ],
    ids=str,
)
def test_what_does_not_count(db, terms):
    decided(person(), True, **terms)
    assert steps(person()) == []


def test_a_match_with_another_person_does_not_count_even_when_they_have_gone(db):
    ann, bala = people(2)
    actions.resign(dealt([ann, bala]).match.pk, bala.pk)
    assert steps(ann) == []
    bala.delete()
    assert steps(ann) == []


def test_a_match_left_while_behind_is_lost_until_it_is_finished(db):
    ann = person()
    match = in_second_round(ann, [100, 900])
    assert steps(ann) == []
    later(2)
    [step] = steps(ann)
    assert step.is_left and step.change < 0
    assert "counts as lost until you finish it" in client_for(ann).get("/bots/").text
    with change(match.pk) as table:
        flow.finish(table, Match.Ending.SCORE, 0)
    assert [step.change > 0 for step in steps(ann)] == [True]


def test_starting_another_leaves_it_at_once_and_its_end_by_housekeeping_changes_nothing(db):
    ann = person()
    in_second_round(ann, [100, 900])
    with_cast(ann)
    [left] = steps(ann)
    later(100)
    housekeeping.end_abandoned()
    assert steps(ann) == [left._replace(is_left=False)]


def test_the_cards_on_the_table_count_in_being_behind(db):
    ann, bala = people(2)
    kings = "KS KS KH KH KD KD KC"
    deck = stacked([kings], draws="5S")
    in_second_round(ann, [300, 100], deck)
    in_second_round(bala, [300, 100], deck, [DRAW, meld(kings), discard("5S")])
    later(2)
    assert (len(steps(ann)), len(steps(bala))) == (0, 1)


def test_a_guest_brings_it_to_an_account_and_it_is_in_the_download(db):
    guest, ann = User.objects.create_guest("Rose"), person()
    match = decided(guest, True, "raven", "puffin", "penguin")
    [step] = steps(guest)
    merging.merge(guest, ann)
    assert steps(ann) == [step]
    assert downloaded_data(ann)["ratings_against_bots"] == [
        {"game": "standard", "match": match.pk, "rating": step.rating, "change": step.rating - START}
    ]


def test_the_suggested_opponents_grow_with_the_player_and_one_tap_seats_them(db):
    ann, known = person(), rating.of_bots(STANDARD)
    client = client_for(ann)
    at_first = client.get("/bots/").context["next_bots"]
    for _ in range(4):
        decided(ann, True, "raven", "puffin", "penguin")
    page = client.get("/bots/")
    partner, *opponents = page.context["next_bots"]
    assert sum(map(known.get, opponents)) > sum(map(known.get, at_first[1:]))
    assert "Against it you have won 4 and lost 0" in page.text and "With it you have won 4 and lost 0" in page.text
    client.post("/play/bots/", {"bots": [partner, *opponents]})
    seated = Match.objects.get(finished_at=None).seats.values_list("bot", flat=True)
    assert list(seated) == ["", opponents[0], partner, opponents[1]]


@pytest.mark.parametrize("partner", CAST)
def test_in_a_game_for_two_the_suggested_opponent_is_seated_whoever_the_usual_partner_is(db, partner):
    client = client_for(person(line_up=[partner]))
    suggested = client.get("/bots/?rules=classic-two").context["next_bots"]
    client.post("/play/bots/", {"bots": suggested, "rules": "classic-two"})
    assert Match.objects.get().seats.get(index=1).bot == suggested[1]
