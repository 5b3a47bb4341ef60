from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import User
from games.clubs.models import Game
from games.matches.upkeep import housekeeping
from games.models import Match
from games.tests.support import PASSWORD, client_for, downloaded_data, person

from .veteran import NAME, veteran

pytestmark = pytest.mark.django_db

# What each table that names a user is called in the download.
DOWNLOADED_AS = {
    "accounts.Letter": "messages",
    "accounts.Mute": "muted_or_blocked",
    "accounts.Passkey": "passkeys",
    "accounts.Subscription": "logins",
    "clubs.Coming": "coming_to_public_games",
    "clubs.Friend": "friends",
    "clubs.FriendLink": "has_friend_link",
    "clubs.Member": "clubs",
    "clubs.PublicGame": "public_games",
    "clubs.Showing": "shows_online",
    "duplicate.Attempt": "duplicate",
    "games.ChatLine": "chat",
    "games.Comment": "comments",
    "games.Drill": "drills",
    "games.Group": "groups",
    "games.Holiday": "holidays",
    "games.Match": "matches",
    "games.PuzzleTry": "puzzles",
    "games.Rating": "ratings",
    "games.Report": "reports",
    "games.SavedRules": "saved_rules",
    "games.Seat": "matches",
    "games.Stint": "stints",
    "games.Wish": "tell_me_of_games",
    "pad.Keeper": "score_pads",
    "pad.Pad": "score_pads",
}
# Keys, the admin's own tables, and what lasts only as long as a match.
NOT_DOWNLOADED = {
    "accounts.GuestCode", "accounts.LoginLink", "accounts.User_groups", "accounts.User_user_permissions",
    "admin.LogEntry", "clubs.Call", "games.HandOrder", "games.SeenHand",
}  # fmt: skip
FIELDS_NOT_DOWNLOADED = {
    "id", "password", "mail_token", "username", "guest_name", "name_key", "asked_email", "is_active", "is_staff",
    "is_superuser",
}  # fmt: skip


def everything_stored():
    dump = StringIO()
    call_command("dumpdata", stdout=dump)
    return dump.getvalue()


def test_the_download_has_all_that_is_stored_of_a_member():
    user = veteran()
    data = downloaded_data(user)
    relations = [one for one in User._meta.get_fields(include_hidden=True) if one.auto_created and not one.concrete]
    assert {one.related_model._meta.label for one in relations} == DOWNLOADED_AS.keys() | NOT_DOWNLOADED
    assert {field.name for field in User._meta.fields} - data["account"].keys() == FIELDS_NOT_DOWNLOADED
    for one in relations:
        name = DOWNLOADED_AS.get(one.related_model._meta.label)
        has_rows = one.related_model.objects.filter(**{one.field.name: user}).exists()
        assert name is None or bool(data[name]) == has_rows, name
    assert data["reviews"] and data["milestones_and_bests"] and any(login["pushes"] for login in data["logins"])


def test_a_deleted_member_is_named_nowhere_and_the_others_keep_their_games():
    user = veteran()
    shared = set(Match.objects.filter(seats__user=user).filter(seats__user=person()).values_list("pk", flat=True))
    assert len(shared) == 3 and NAME in everything_stored()
    assert client_for(user).post("/accounts/delete/", {"password": PASSWORD}).status_code == 302
    while housekeeping.purge():
        continue
    assert NAME.lower() not in everything_stored().lower()
    call_command("audit", stdout=StringIO())
    ann = client_for(person())
    for match_id in shared:
        assert "Former player" in ann.get(f"/match/{match_id}/", follow=True).text
    assert ann.get(Game.objects.first().club.get_absolute_url()).status_code == 200
