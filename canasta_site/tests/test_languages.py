import re
from datetime import UTC, datetime

import polib
import pytest
from django.conf import settings
from django.core import mail
from django.test import Client
from django.utils import translation

from games.engine.moves import DRAW
from games.matches.seats import seating
from games.tests.support import ROOT, client_for, dealt, finished, people, person
from games.variants.american.rules import AMERICAN
from games.variants.hand_and_foot.rules import HAND_AND_FOOT
from games.words import cards, dates

pytestmark = pytest.mark.django_db
GAP = re.compile(r"%(?:\(\w+\))?[sd]|\{\w+\}|</?\w+>")
QUOTED = re.compile("“(.*?)”")
TRANSLATED = [code for code, _name in settings.LANGUAGES if code != "en"]
HINDI = {"HTTP_ACCEPT_LANGUAGE": "hi-IN,en;q=0.5"}


def catalogue_of(language):
    return ROOT / f"canasta_site/locale/{language}/LC_MESSAGES/django.po"


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_its_gaps_and_compiled(language):
    """That the catalogue has every message of the code is for CI, which has gettext."""
    path = catalogue_of(language)
    catalogue, compiled = polib.pofile(path), polib.mofile(path.with_suffix(".mo"))
    assert len(catalogue) > 1000 and [entry.msgid for entry in catalogue if not entry.translated()] == []
    for entry in catalogue:
        gaps = set(GAP.findall(entry.msgid_plural or entry.msgid))
        singular, *others = entry.msgstr_plural.values() or [entry.msgstr]
        assert set(GAP.findall(singular)) in (gaps, set(GAP.findall(entry.msgid))), entry.msgid
        assert all(set(GAP.findall(text)) == gaps for text in others), entry.msgid
    assert translations_in(compiled) == translations_in(catalogue)


def translations_in(catalogue):
    return {(entry.msgctxt, entry.msgid): entry.msgstr or entry.msgstr_plural for entry in catalogue}


@pytest.mark.parametrize("language", ["de", "es"])
def test_a_sentence_that_names_a_button_uses_the_buttons_words(language):
    said = {entry.msgid: entry.msgstr for entry in polib.pofile(catalogue_of(language)) if not entry.msgctxt}
    quoted = [(text, said[name]) for source, text in said.items() for name in QUOTED.findall(source) if name in said]
    assert len(quoted) > 15 and [(text, name) for text, name in quoted if name not in text] == []


@pytest.mark.parametrize(
    ("asked", "language", "words"),
    [
        ("es-UY,es;q=0.9", "es", "Jugar contra bots"),
        ("es-419", "es", "Jugar contra bots"),
        ("de-AT", "de", "Gegen Bots spielen"),
        ("fr-CH,de-CH;q=0.8,en;q=0.5", "de", "Gegen Bots spielen"),
    ],
)
def test_a_regions_browser_gets_its_language(asked, language, words):
    page = Client().get("/", HTTP_ACCEPT_LANGUAGE=asked).text
    assert f'<html lang="{language}"' in page and words in page


def test_a_translated_page_says_that_a_model_translated_it():
    assert "KI-Modell" in Client().get("/", HTTP_ACCEPT_LANGUAGE="de").text
    assert "model-translated" not in Client().get("/").text


@pytest.mark.parametrize(
    ("language", "letters", "name", "moment"),
    [
        ("de", "B♠ D♥ K♦ A♣ 10♣", "Herz-Dame", "Dienstag, 2. Februar, 19:30"),
        ("es", "J♠ Q♥ K♦ A♣ 10♣", "dama de corazones", "martes, 2 de febrero, 19:30"),
        ("en", "J♠ Q♥ K♦ A♣ 10♣", "queen of hearts", "Tuesday 2 February, 7:30 PM"),
    ],
)
def test_cards_and_dates_are_written_as_its_players_write_them(language, letters, name, moment):
    with translation.override(language):
        assert (cards.short(["JS", "QH", "KD", "AC", "TC"]), cards.name("QH")) == (letters, name)
        assert dates.day_and_time(datetime(2027, 2, 2, 19, 30, tzinfo=UTC), "weekday") == moment


def test_the_language_follows_the_browser_until_one_is_chosen_and_then_the_account():
    ann = client_for(person())
    assert "कैनस्टा" in ann.get("/", **HINDI).text and "कैनस्टा" not in ann.get("/").text
    ann.post("/accounts/language/", {"language": "hi"})
    assert "कैनस्टा" in client_for(person()).get("/").text


def test_the_descriptions_terms_are_used():
    ann = client_for(person())
    text = ann.get("/rules/", **HINDI).text + ann.get(dealt(people()).match.get_absolute_url(), **HINDI).text
    terms = "कैनस्टा,मेल्ड,वाइल्ड कार्ड,स्टॉक पाइल,डिस्कार्ड पाइल,लाल तिग्गी,मिश्रित कैनस्टा,प्राकृतिक कैनस्टा,शुरुआती आवश्यकता,बाहर जाएं"
    assert [term for term in terms.split(",") if term not in text] == []


def test_no_english_is_left_on_hindi_pages():
    users = [person("अनु"), person("बाला")]
    done, live, anu = finished(users).match, dealt(users, moves=[DRAW], public=True).match, client_for(users[0])
    paths = [
        "/",
        "/lobby/",
        "/new/",
        "/rules/classic/",
        "/rules/american/",
        dealt(users, rules=AMERICAN, moves=[DRAW], secret="a").match.get_absolute_url(),
        "/rules/hand-and-foot-six/",
        "/new/?ready=pagat",
        dealt(users, rules=HAND_AND_FOOT, moves=[DRAW], secret="a").match.get_absolute_url(),
        f"/table/{live.pk}/scores/",
        f"/table/{live.pk}/log/",
        (room := seating.open_table(users[0], most_rounds=2)).get_absolute_url(),
        "/history/",
        "/import/",
        "/leaderboard/",
        "/learn/",
        "/me/",
        "/friends/",
        f"/table/{done.pk}/story/",
        "/nowhere/",
    ]
    paths += [f"/players/{users[0].pk}/", f"/match/{done.pk}/1/30/", done.get_absolute_url(), live.get_absolute_url()]
    pages = [anu.get(path, **HINDI) for path in (*paths, "/accounts/settings/", "/accounts/password/")]
    pages += [
        Client().post("/accounts/signup/", {"username": "x" * 40, "password": word}, **HINDI)
        for word in ("abc", "password")
    ]
    pages += [
        anu.post("/accounts/password/", {"old_password": "x", "new_password1": "a", "new_password2": "b"}, **HINDI)
    ]
    for page in pages:
        text = re.sub(r'<div [^>]*id="state".*?</div>|<code>.*?</code>|\{\w+\}|&\w+;', "", page.text)
        spoken = " ".join(re.findall(r'(?:aria-label|placeholder)="(.*?)"', text)) + re.sub("<[^>]*>", " ", text)
        words = {word for word in re.findall("[A-Za-z]{3,}", spoken) if word not in room.code}
        assert words <= {"English", "Deutsch", "Espa", "CSV", "Esc", "Shift", "https"}, page.request["PATH_INFO"]


def test_mail_is_in_the_readers_language():
    person("अनु", email="anu@example.org")
    Client().post("/accounts/reset/", {"email": "anu@example.org"}, **HINDI)
    assert mail.outbox[0].subject == "आपका कैनस्टा पासवर्ड" and "नमस्ते अनु" in mail.outbox[0].body
