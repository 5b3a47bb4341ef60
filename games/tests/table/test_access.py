"""Every route and socket, as a stranger, a spectator, an opponent and a partner."""

import pytest
from django.urls import URLResolver, get_resolver, reverse

from canasta_site.routing import sockets
from games.engine.moves import DRAW
from games.matches.table import load
from games.models import Match
from games.puzzles.collection import collection_of
from games.table.socket import ACTIONS
from games.tests.sockets import Line
from games.tests.support import client_for, dealt, finished, people, person

EVERYBODY, SIGNED_IN, PLAYERS, NOBODY = (
    "stranger spectator opponent partner",
    "spectator opponent partner",
    "opponent partner",
    "",
)
OPEN = (
    "home lobby join rules preset_rules leaderboard profile learn play_bots quick_match signup guest login logout "
    "language password_reset password_reset_done password_reset_confirm health manifest robots use_guest_code "
    "rules_summary switch_player me terms_summary crowd wish contact service_worker offline offer_passkey_login"
)
OPEN += " bots public_games rule_question puzzles todays_puzzle next_puzzle puzzle strategy_lesson"
OWN = "history history_csv import new_table settings email mute download_data delete_account password_change"
OWN += " rename guest_code forget_rules choose_face practise same_person play_again"
OWN += " notices logins passkeys confirm_again holidays next_match waiting_count milestones post_public_game"
# Who gets through, by route: at a private match under way, a public one, and a finished private one.
ACCESS = {
    **dict.fromkeys(OPEN.split(), (EVERYBODY,) * 3),
    **dict.fromkeys(OWN.split(), (SIGNED_IN,) * 3),
    **dict.fromkeys(
        ["table", "seats", "pile", "table_rules", "log", "scores", "qr_code", "substitute"],
        (PLAYERS, EVERYBODY, PLAYERS),
    ),
    "story": (NOBODY, NOBODY, PLAYERS),
    **dict.fromkeys(["report", "report_player"], (PLAYERS,) * 3),
    **dict.fromkeys(
        ["share", "comment", "change_comment", "review", "round_review", "try", "practise_match"],
        (NOBODY, NOBODY, PLAYERS),
    ),
    **{f"match:{name}": (NOBODY, NOBODY, PLAYERS) for name in ("start", "position", "end", "frames", "record", "pile")},
    **{f"shared:{name}": (NOBODY,) * 3 for name in ("start", "position", "end", "frames", "record", "pile")},
    **dict.fromkeys(["metrics", "discard_import", "admin:index", "group", "grade", "puzzle_result"], (NOBODY,) * 3),
    # These need a secret, a filled form or another kind of match. games/tests/days and test_getting_in.py try them.
    **dict.fromkeys(["recap", "confirm_email", "unsubscribe", "use_login_link", "login_code"], (NOBODY,) * 3),
    **dict.fromkeys(["pushes", "offer_passkey", "passkey_login", "join_quick_match"], (NOBODY,) * 3),
    # games/tests/clubs/test_public_games.py tries these with a game that exists.
    **dict.fromkeys(["sitting", "answer_sitting", "withdraw_sitting", "report_sitting"], (NOBODY,) * 3),
    "login_link": (EVERYBODY,) * 3,
    "ask_for_seat": (PLAYERS,) * 3,
}
FIELDS = {"text": "Hm", "round": 1, "move": 0, "delete": 1}
POSTED = {
    "share",
    "comment",
    "forget_rules",
    "change_comment",
    "try",
    "practise",
    "practise_match",
    "grade",
    "puzzle_result",
    "next_puzzle",
    "seats",
    "discard_import",
    "mute",
    "play_bots",
    "play_again",
    "quick_match",
    "wish",
    "join_quick_match",
    "logout",
    "choose_face",
    "language",
    "confirm_again",
    "pushes",
    "offer_passkey",
    "offer_passkey_login",
    "passkey_login",
}


def named_routes(patterns, space="", arguments=()):
    for pattern in patterns:
        keys = (*arguments, *pattern.pattern.regex.groupindex)
        if not isinstance(pattern, URLResolver):
            yield space + pattern.name, keys
        elif pattern.namespace == "admin":
            yield "admin:index", ()
        else:
            yield from named_routes(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else space, keys)


@pytest.mark.on_one_database
def test_every_route_and_socket(site):
    users = people()
    roles = {"stranger": None, "spectator": person("Sam"), "opponent": users[1], "partner": users[2]}
    matches = [dealt(users, clock=None).match, dealt(users, clock=None, public=True).match, finished(users).match]
    # games/tests/clubs/test_roles.py, duplicate/test_secrecy.py and pad/test_writing.py have their apps'.
    found = {
        name: keys
        for name, keys in named_routes(get_resolver().url_patterns)
        if not name.startswith(("clubs:", "duplicate:", "pad:"))
    }
    assert found.keys() == ACCESS.keys()
    for place, match in enumerate(matches):
        values = {"match_id": match.pk, "token": match.pk, "number": 1, "move": 0, "index": 0, "name": "classic"}
        values |= {
            "user_id": users[0].pk,
            "guest_id": 1,
            "other_id": users[0].pk,
            "uidb64": "x",
            "secret": "x",
            "comment_id": 1,
            "sitting_id": 1,
            "slug": "opening",
            "preset": "standard",
            "topic": "safe",
            "key": collection_of("standard").puzzles[0].id,
        }
        for name, keys in found.items():
            path, through = reverse(name, kwargs={key: values[key] for key in keys}), []
            for role, user in roles.items():
                client = client_for(user)
                response = client.post(path, FIELDS) if name in POSTED else client.get(path)
                sent_away = any(page in response.get("Location", "") for page in ("/login/", "/guest/", "/signup/"))
                assert response.status_code < 500
                if response.status_code < 400 and not sent_away:
                    through.append(role)
            assert " ".join(through) == ACCESS[name][place], (name, place)

    # A table's and the lobby's; the clubs' two, voice and the pad's, with tests of their own; a refusal.
    assert len(sockets) == 7
    private, public, _ = matches
    for role, user in roles.items():
        assert private.pk not in Line(site, user).until('id="tables"')
        if role not in PLAYERS:
            assert Line(site, user, private.pk).close_code() == 4403
        line = Line(site, user, public.pk).ready()
        assert ('id="c-' in line.frames[0]) == (role in PLAYERS)
        version = load(public.pk).match.version
        for action in ["move"] if role in PLAYERS else [*ACTIONS, "hint", "check", "rematch", "sit"]:
            line.send(action, at="1.0", move=DRAW.to_json(), seed="a" * 32, text="Hello")
            assert 'data-kind="refused"' in line.until('id="notice"'), (role, action)
        assert Match.objects.get(pk=public.pk).version == version
