import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from accounts.models import User
from games.clubs import friends, results
from games.clubs.models import Call, Club, Game, Night, Tournament
from games.clubs.nights import evening
from games.clubs.roster import membership, merging
from games.clubs.tournaments import running
from games.tests.clubs.support import club_of, finish, members, tonight
from games.tests.support import dealt, people, person

from .driver import PHONE, TABLET

NAMES = ["Bala", "Cleo", *(f"Member {letter}" for letter in "ABCDEFGHIJKLMNOPQRS")]


def test_a_night_of_22_from_the_invitation_through_two_games_to_the_printed_standings(visit, site):
    ann = visit(person(), "/clubs/", TABLET, timezone_id="America/New_York")
    ann.link("Start a club").click()
    ann.page.get_by_label("The club’s name").fill("Thursday Club")
    expect(ann.page.get_by_label("Time zone")).to_have_value("America/New_York")
    ann.button("Start the club").click()
    ann.link("Invite the members").click()
    ann.page.get_by_label("Paste names").fill("\n".join(NAMES[:1] + NAMES[2:]))
    ann.button("Read the list").click()
    ann.button("Add these names").click()
    cleo = visit(None, ann("#invitation").input_value(), PHONE, touch=True)
    cleo.page.get_by_label("Name").fill("Cleo")
    cleo.button("Join the club").click()
    ann.link("Their personal links").click()
    bala = visit(None, ann("tr:has-text('Bala') code").inner_text(), PHONE, touch=True)
    bala.button("Join the club").click()
    expect(bala("h1")).to_have_text("Thursday Club")
    club = Club.objects.get()
    for member in club.members.filter(status="listed", name__startswith="Member"):
        merging.claim(club, member.claim_token, User.objects.create_guest(member.name))

    ann.link("Nights").click()
    ann.link("Plan a game night").click()
    ann.button("Save").click()
    expect(ann("#nights li")).to_have_count(8)
    night = Night.objects.first()
    Night.objects.filter(pk=night.pk).update(starts_at=club.created_at)
    for player in (bala, cleo):
        player.page.reload()
        player.button("Check in").click()
        expect(player("#about")).to_contain_text("You are checked in.")
    ann.page.goto(night.get_absolute_url())
    ann.link("Check people in or out").click()
    for box in ann(".names input").all():
        box.check()
    ann.button("Save").click()
    expect(ann("#people h2")).to_have_text("Checked in: 22")
    ann.page.get_by_label("How long this game lasts").select_option(label="After one round")

    for number in (1, 2):
        ann.button(f"Start game {number}").click()
        for player in (ann, bala, cleo):
            player.page.wait_for_url(re.compile("/table/"))
            player.wait_for("s.seated && s.status !== 'finished'")
        if number == 1:
            site.kill()
            site.start()
        draw = night.draws.last()
        assert (draw.number, draw.games.count()) == (number, 6)
        ann.page.goto(night.get_absolute_url())
        expect(ann(".club-tables > li")).to_have_count(6)
        finish(draw)
        expect(ann(".club-tables .winner")).to_have_count(6)
        for player in (bala, cleo):
            expect(player.see_score().link("Back to the club")).to_be_visible()

    ann.link("Standings").click()
    expect(ann("#standings tbody td:nth-child(3)")).to_have_text(["2"] * 22)
    ann.page.emulate_media(media="print")
    expect(ann(".masthead, .tabs, .buttons").locator("visible=true")).to_have_count(0)
    assert len(re.findall(rb"/Type\s*/Page\b", ann.page.pdf(format="A4"))) == 1


def test_an_invitation_reaches_a_friend_on_any_page(visit):
    ann, bala = users = people(2)
    at_table = dealt(users, clock=None).match.get_absolute_url()
    friends.add(ann, bala.pk), friends.add(bala, ann.pk), friends.show_online(bala, True)
    reading, playing = visit(bala, "/rules/", PHONE, touch=True), visit(bala, at_table).connected()
    host = visit(ann, "/new/")
    host.button("Create the table").click()
    expect(host(".online-mark")).to_be_visible()
    host.wait_for("s.seeded")  # The button is htmx's, and does nothing until the scripts have run.
    host.button("Invite").click()
    expect(host(".invite")).to_contain_text("Invited")
    for page in (reading, playing):
        expect(page(".call")).to_contain_text("Ann invites you to play Standard.")
    playing.button("Not now").click()
    expect(playing(".call")).to_have_count(0)
    reading.link("Join").click()
    reading("#sit-1").click()
    expect(host("#chair-1")).to_contain_text("Bala")


def club_pages():
    """Every page of a club that has played, is playing, and has drawn its next game."""
    club = club_of(10)
    first, second, third, fourth, *_ = members(club)
    for nights in range(3):
        night = tonight(club)
        evening.draw(night, 1, "most_rounds:1", at_once=nights < 2)
        if not nights:
            finish(night.draws.get())
    Call.objects.all().delete()  # or the night's page would take her to her table
    real = results.with_real_cards(club, first, [[first, second], [third, fourth]], (900, 400), club.today())
    membership.add_to_roster(club, ["Listed"])
    club.posts.create(author=second, text="Cake")
    cup = Tournament.objects.create(club=club, name="Cup", system="swiss")
    running.enter(cup, first, second)
    pages = ["", "settings/", "nights/", "nights/new/", f"nights/{night.pk}/", f"nights/{night.pk - 1}/", "standings/"]
    pages += [f"nights/{night.pk}/change/", f"nights/{night.pk}/check-in/", "members/", "members/links/", "games/"]
    pages += [f"members/{second.pk}/", "games/new/", f"games/{real.pk}/", "standings/new/", "tournaments/new/"]
    pages += [f"games/{Game.objects.filter(match__isnull=False, status='open').first().pk}/", f"tournaments/{cup.pk}/"]
    return ["/clubs/", "/friends/", *(club.get_absolute_url() + page for page in pages)]


def test_its_pages_are_in_hindi_fit_a_phone_and_pass_axe(visit):
    ann, faults, axe = visit(person(), None, PHONE, locale="hi"), [], Axe()
    for path in club_pages():
        assert ann.page.goto(path).ok
        faults += [(path, one["id"], one["nodes"][0]["html"][:150]) for one in axe.run(ann.page).response["violations"]]
        faults += [(path, "scrolls sideways")] * ann.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        text = re.sub(r"http\S+|UTC|GMT|Deutsch|Español", "", ann("body").inner_text())
        own = {"Thursday", "Club", "Ann", "Listed", "Cake", "Cup", "Canasta", "First", "season", "English", "CSV"}
        faults += [(path, word) for word in set(re.findall("[A-Za-z]{3,}", text)) - own]
    assert not faults, "\n".join(map(str, faults))
