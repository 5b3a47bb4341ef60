"""The socket of a night's page."""

import re

import pytest
from django.utils import translation

from games.clubs.live import regions
from games.clubs.models import Game
from games.clubs.nights import evening
from games.realtime.sockets import NOT_ALLOWED
from games.tests.sockets import Line, post_to
from games.tests.support import person

from .support import club_of, deal, finish, members, tonight


@pytest.mark.quick
def test_only_members_watch_and_each_is_sent_only_what_changed(site):
    club = club_of(9)
    night, watcher = tonight(club, members(club)[:8]), members(club)[8]
    evening.draw(night, 1, "", at_once=True)
    game = Game.objects.first()
    for one in Game.objects.all():
        deal(one)
    for stranger in (None, person("Stranger")):
        assert Line(site, stranger, night.pk, kind="night").close_code() == NOT_ALLOWED

    ann, member = (Line(site, user, night.pk, kind="night") for user in (person(), watcher.user))
    assert ["Seat, pause or end" in line.until("Table 2") for line in (ann, member)] == [True, False]
    post_to(site, person(), f"{game.get_absolute_url()}steer/", do="pause")
    assert re.findall(r'morph" id="([\w-]+)', member.until("Paused")) == [f"game-{game.pk}"]
    post_to(site, person(), f"{club.get_absolute_url()}members/{watcher.pk}/", do="remove")
    assert member.close_code() == NOT_ALLOWED


@pytest.mark.django_db
def test_one_reading_serves_everybody(django_assert_num_queries):
    evening.draw(night := tonight(club_of(12)), 1, "", at_once=True)
    read = regions.read(night, None)
    read.parts(read.watchers[person().pk])
    with django_assert_num_queries(0):
        tables = [read.parts(watcher)["tables"] for watcher in read.watchers.values()]
    assert len(tables) == 12 and len(set(map(id, tables))) == 2  # for the organiser, and for the rest


@pytest.mark.django_db
def test_a_reading_holds_no_words_of_the_language_that_it_was_made_in():
    evening.draw(night := tonight(club_of(7, preset="classic")), 1, "deals:2", at_once=True)
    finish(night.draws.get())
    in_english = regions.read(night, None)
    with translation.override("de"):
        shared, own = (read.parts(read.watchers[person().pk]) for read in (in_english, regions.read(night, None)))
    assert (
        shared == own and "Klassisch zu dritt" in own["controls"].markup and "Matchpunkte" in own["matchpoints"].markup
    )
