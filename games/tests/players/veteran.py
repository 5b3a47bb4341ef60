"""Somebody who has used every part of the site, and the parts against each other."""

from datetime import time, timedelta

from django.utils import timezone

from accounts.models import Mute, Passkey, Subscription, User
from games.clubs.models import Friend, Member, PublicGame
from games.clubs.nights import evening
from games.clubs.public import posts
from games.duplicate import attempts
from games.engine.game import PRESETS
from games.lobby import wishes
from games.matches.days import holidays
from games.matches.play import chat
from games.models import Comment, SavedRules
from games.puzzles import solving
from games.puzzles.collection import collection_of
from games.tests.clubs.support import club_of, finish, tonight
from games.tests.days.support import over_days
from games.tests.pad.support import SMALL, Scorer, start
from games.tests.post import mailable
from games.tests.support import client_for, finished, people, play_on, reviewed

NAME = "Zebedee"


def _at_a_club(user):
    """Three at a table, and then a game with real cards."""
    club = club_of(2, preset="classic")
    Member.objects.create(club=club, user=user, name=NAME, status="active")
    night = tonight(club)
    evening.draw(night, 1, "most_rounds:1", at_once=True, threes=True)
    finish(night.draws.get())
    evening.draw(night, 2, "most_rounds:1", at_once=True, threes=True, with_real_cards=True)


def _among_friends(user):
    ann, bala, cleo = people(3)
    samba = over_days([user, ann, bala, cleo], rules=PRESETS["samba"])
    chat.say(samba, user.pk, f"{NAME} here")
    play_on(samba, stop_after=30)
    tomorrow = timezone.localdate() + timedelta(days=1)
    holidays.add(user, tomorrow, tomorrow)
    match = finished([user, ann, bala, cleo]).match
    Comment.objects.create(match=match, user=user, text=f"Yours, {NAME}")
    Friend.objects.bulk_create([Friend(user=user, other=ann), Friend(user=ann, other=user)])
    Mute.objects.bulk_create([Mute(user=user, other=bala), Mute(user=cleo, other=user, known_as=NAME)])
    game = PublicGame(first_day=tomorrow, time=time(19), repeat="once", preset="standard", zone="UTC", note=NAME)
    posts.answer(posts.post(game, user), user, is_coming=True)
    wishes.make(user, "samba")


def _alone(user):
    match = finished([user], target=5000).match
    reviewed(match, rounds=1)
    attempts.challenge(match, user, 0)
    attempt = solving.begin(user, collection_of("standard").puzzles[0])
    solving.settle(user.puzzle_tries.get(match=attempt), gives_up=True)
    SavedRules.objects.create(user=user, name="Ours", preset="classic")
    client = client_for(user)
    assert Scorer(client, start(client, [NAME, "North", "East", "West"])).add(*SMALL).save() == 200
    key = client.session.session_key
    Subscription.objects.create(user=user, session_key=key, endpoint="https://example.org/", public_key="k", secret="s")
    Passkey.objects.create(user=user, credential_id="id", public_key=b"key")


def veteran():
    user = mailable(NAME)
    User.objects.filter(pk=user.pk).update(line_up=["raven", "swan", "dodo"])
    for part in (_alone, _among_friends, _at_a_club):
        part(user)
    return User.objects.get(pk=user.pk)
