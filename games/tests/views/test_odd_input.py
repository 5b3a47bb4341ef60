"""Text that no keyboard types, in every field of every route."""

import pytest
from django.urls import get_resolver, reverse

from games.play import seating
from games.tests.live.test_access import named_routes
from games.tests.support import client_for, finished, people, person

pytestmark = pytest.mark.django_db
FIELDS = (
    "text name username password email reason code partner opponent next do how language seat round move rules page"
    " saved save_as invitation"
)


def multipart(value):
    parts = (f'--B\r\nContent-Disposition: form-data; name="{name}"\r\n\r\n{value}\r\n' for name in FIELDS.split())
    return "".join(parts) + "--B--\r\n"


@pytest.mark.parametrize(("charset", "value"), [("utf-8", "a\0b"), ("utf-7", "a+2AA-b")], ids=["NUL", "lone surrogate"])
def test_no_field_gives_a_server_error(charset, value):
    users, kind = people(), f"multipart/form-data; boundary=B; charset={charset}"
    for match in (finished(users).match, seating.open_table(users[0])):
        values = {"match_id": match.pk, "token": match.pk, "name": "classic", "uidb64": "AA", "other_id": users[1].pk}
        for name, keys in named_routes(get_resolver().url_patterns):
            path = reverse(name, kwargs={key: values.get(key, 1) for key in keys})
            query = "&".join(f"{field}={value.replace('+', '%2B').replace(chr(0), '%00')}" for field in FIELDS.split())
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
