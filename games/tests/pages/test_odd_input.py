"""Text that no keyboard types, in every field of every route."""

import pytest
from django.urls import get_resolver, reverse

from games.clubs.nights import evening
from games.matches.seats import seating
from games.puzzles.collection import collection_of
from games.tests.clubs.support import club_of, members, tonight
from games.tests.duplicate.support import today
from games.tests.pad.support import start
from games.tests.support import client_for, finished, people, person
from games.tests.table.test_access import named_routes

pytestmark = pytest.mark.django_db
FIELDS = (
    "text name username password email reason code partner opponent next do how language seat round move rules page"
    " saved save_as invitation zone day time title repeat limit member number place pair post game here were first"
    " second outcome system games sheet writer edits base ready preset name_0 most_rounds theme step give_up"
)


def multipart(value):
    parts = (f'--B\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n' for name in FIELDS.split())
    return "".join(parts) + "--B--\r\n"


def a_busy_club():
    club = club_of(4)
    evening.draw(night := tonight(club), 1, "", at_once=True)
    cup = club.tournaments.create(name="Cup", system="swiss")
    things = {"club": club, "night": night, "game": club.games.get(), "season": club.seasons.get(), "tournament": cup}
    return {f"{name}_id": thing.pk for name, thing in things.items()} | {"member_id": members(club)[1].pk}


@pytest.mark.parametrize(("charset", "value"), [("utf-8", "a\0b"), ("utf-7", "a+2AA-b")], ids=["NUL", "lone surrogate"])
@pytest.mark.slow
def test_no_field_gives_a_server_error(charset, value):
    users, kind = people(), f"multipart/form-data; boundary=B; charset={charset}"
    for match in (finished(users).match, seating.open_table(users[0])):
        values = {"match_id": match.pk, "token": match.pk, "name": "classic", "uidb64": "AA", "other_id": users[1].pk}
        values |= a_busy_club() | {"deals_id": today().pk, "preset": "standard"}
        values |= {"topic": "safe", "key": collection_of("standard").puzzles[0].id}
        values["pad_id"] = start(client_for(users[0])).pk
        for name, keys in named_routes(get_resolver().url_patterns):
            path = reverse(name, kwargs={key: values.get(key, 1) for key in keys})
            query = "&".join(f"{field}={value.replace('+', '%2B').replace(chr(0), '%00')}" for field in FIELDS.split())
            if name == "clubs:leave":  # or the organiser would be a stranger to the routes after it
                path = reverse(name, args=[club_of(2).pk])
            for user in (None, users[0]):
                posted = client_for(user).generic("POST", path, multipart(value), kind)
                asked = client_for(user).generic("GET", path, QUERY_STRING=query, CONTENT_TYPE=kind)
                assert name == "health" or max(posted.status_code, asked.status_code) < 500, name


def test_a_login_cookie_with_a_nul_is_no_login(client):
    assert "Log in" in client.get("/", HTTP_COOKIE='sessionid="abcdefgh\\000ijkl"').text


def test_the_language_can_be_switched_after_a_form_error(client):
    url = seating.open_table(person()).get_absolute_url()
    for came_from in (url, f"{url}seats/"):
        page = client.post(f"{url}seats/", {"name": "<"}, HTTP_REFERER=f"http://testserver{came_from}").text
        back = page.split('id="way-back" name="next" value="')[1].split('"')[0]
        assert (
            client.post("/accounts/language/", {"language": "hi", "next": back}, follow=True).redirect_chain[-1][0]
            == url
        )
