from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone

from accounts.models import User
from games.clubs.models import FriendLink
from games.coach.advice.remarks import review_round
from games.engine.moves import DRAW
from games.matches.play import chat
from games.matches.rounds import play_back
from games.matches.seats import practice, seating
from games.models import Comment, Match, Review
from games.puzzles import solving
from games.puzzles.lessons import lesson_on
from games.tests.clubs.support import club_of
from games.tests.clubs.test_public_games import posted
from games.tests.days.support import over_days, play_turn
from games.tests.pad.support import SMALL, Scorer, start
from games.tests.support import NAMES, client_for, dealt, finished, people, person, play_on
from games.variants.american.rules import AMERICAN

from .driver import DESKTOP, PHONE, SMALL_PHONE, crowded_table, crowded_table_for_six

# What holds words that reach beyond it. Lists that scroll, and names that end in an ellipsis, mean to.
SPILLING = """() => [...document.querySelectorAll("button, .button, h1, h2, h3, th, label, nav a, summary, .label")]
  .filter((one) => one.clientWidth > 1 && one.scrollWidth > one.clientWidth + 2 && one.innerText.trim().length > 3)
  .filter((one) => !one.matches(".meld, .stack, .card") && getComputedStyle(one).textOverflow !== "ellipsis")
  .map((one) => one.innerText)"""


@pytest.mark.parametrize(
    ("size", "scheme", "locale"), [(DESKTOP, "light", "en"), (PHONE, "dark", "hi"), (SMALL_PHONE, "light", "de")]
)
def test_axe_finds_no_violation_and_no_page_scrolls_sideways(visit, size, scheme, locale):
    ann = person()
    done, live = finished(people(), rated=True).match, dealt(people(), moves=[DRAW], public=True).match
    played = play_back(done, done.rounds.get())
    Review.objects.create(seat=done.seats.first(), due_at=None, rounds=[review_round(played.states, played.moves, 0)])
    Comment.objects.create(match=done, user=ann, text="Hm", round=1, move=2)
    chat.say(live.pk, ann.pk, "Hello")
    room = seating.open_table(ann, public=True).get_absolute_url()
    tables = [
        done,
        crowded_table().match,
        play_on(dealt(people(), clock=None).match.pk, "break").match,
        crowded_table_for_six(people(6)).match,
        practice.start_lesson(ann),
        solving.begin(ann, lesson_on("safe", "standard").steps[0], lesson="safe"),
        play_on(dealt(people(), rules=AMERICAN, secret="a", clock=None).match.pk, "break").match,
    ]
    after_the_test = timezone.now() + timedelta(minutes=30)
    Match.objects.filter(deadline__isnull=False).update(deadline=after_the_test, due_at=after_the_test)
    club_of(2, listed=True), FriendLink.objects.create(user=ann)
    own = [
        "/",
        "/lobby/",
        "/new/",
        "/history/",
        "/history/?result=won",
        "/import/",
        "/leaderboard/",
        "/rules/",
        "/rules/american/",
        "/rules/hand-and-foot/",
        "/new/?ready=pagat",
        "/learn/",
        "/me/",
        "/friends/",
        "/clubs/",
        "/nowhere/",
    ]
    own += [f"/accounts/{page}/" for page in ("settings", "password", "email", "delete")]
    pad = start(client := client_for(ann), [*NAMES, "Esha"])
    Scorer(client, pad).add(*SMALL).save()
    own += ["/pad/", pad.get_absolute_url(), "/pad/summary/american/", "/pad/sheet/classic/", "/rules/samba/samba/"]
    own += ["/bots/", "/milestones/", "/public/new/", posted(ann).get_absolute_url()]
    own += ["/puzzles/", "/puzzles/today/", "/lessons/standard/safe/"]
    own += ["/accounts/notices/", "/accounts/passkeys/", "/accounts/logins/", "/holidays/"]
    own += [f"/players/{ann.pk}/", f"/match/{done.pk}/1/40/", room, f"/table/{live.pk}/report/1/"]
    waiting = over_days(people(2)[::-1])
    play_turn(waiting)
    own += [f"/table/{waiting}/", *(match.get_absolute_url() for match in (*tables, live))]
    public = [f"/accounts/{page}/" for page in ("signup", "login", "guest", "reset", "reset/sent", "reset/a/b")]
    public += ["/contact/", "/accounts/guest/return/", "/me/", "/friends/"]
    guest = User.objects.create_guest()
    seating.sit(room.split("/")[2], guest)
    guests = [room, "/accounts/guest/name/", "/accounts/guest/code/"]
    faults, axe = [], Axe()

    def check(page):
        if locale == "de":  # Its words are the longest, and its markup is no different.
            faults.extend((page.url, "spills", text) for text in page.evaluate(SPILLING))
        else:
            for violation in axe.run(page).response["violations"]:
                faults.append((page.url, violation["id"], [node["html"][:150] for node in violation["nodes"][:3]]))
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((page.url, "scrolls sideways"))

    for user, paths in ((None, [*public, "/", room, live.get_absolute_url()]), (guest, guests), (ann, own)):
        player = visit(user, None, size, color_scheme=scheme, locale=locale)
        for path in paths:
            player.page.goto(path)
            if player("#story").count():
                player(".rounds").wait_for()
            if player("#sheet #standing").count():
                player("#standing strong").first.wait_for()
            if player("#recap-view").count():
                player("#watch").wait_for()
            check(player.page)
            if player("#peek").count():
                player.press("#peek")
                check(player.page)
    player("#hand .card").last.click()
    player("#us h2").click()
    player("#chat-toggle").click()
    for opener in (".menu", ".pad") if size == SMALL_PHONE else (".menu", ".pad", ".icon.list"):
        check(player.page)
        player.page.keyboard.press("Escape")
        player.press(opener)
        player("dialog[open]").wait_for()
    check(player.page)
    assert not faults, "\n".join(map(str, faults))
