"""The first page, and the form for a new table."""

import pytest
from playwright.sync_api import expect

from games.clubs import calls
from games.matches.seats import seating
from games.matches.table import load
from games.models import Match
from games.tests.home.support import night_of
from games.tests.support import dealt, finished, people, person

SMALL_PHONE = (375, 553)


@pytest.mark.quick
def test_a_regular_finds_all_that_waits_without_scrolling(visit):
    ann, bala, *_ = people()
    finished([ann])
    dealt([ann], clock=None)
    dealt(people(), clock=None)
    night_of(ann, hours=1)
    page = visit(ann, "/", SMALL_PHONE, touch=True)
    expect(page("#waiting-count b")).to_have_text("1")
    calls.invite(load(seating.open_table(bala).pk), bala, ann)
    page.page.evaluate("document.dispatchEvent(new Event('news'))")
    expect(page("#waiting-count b")).to_have_text("2")
    titles = ["Your turn against Bala & Dev", "Continue", "The same game again", "Tuesday Club", "Today’s deal"]
    expect(page(".tile strong")).to_have_text([*titles, "Today’s puzzle"])
    for part in page(".tile, .call").all():
        expect(part).to_be_in_viewport(ratio=1)


def test_a_visitor_has_one_tap_to_play_without_scrolling(visit):
    visitor = visit(None, "/", SMALL_PHONE, touch=True)
    expect(visitor.button("Play against bots")).to_be_in_viewport(ratio=1)


def test_a_new_table_asks_in_her_order_and_remembers(visit):
    ann = visit(person(), "/new/", SMALL_PHONE, touch=True)
    expect(ann("legend:visible")).to_have_text(["Which game?", "How many players?", "With whom?", "When do you play?"])
    ann.page.get_by_label("Classic").check()
    ann("#sizes label:visible", has_text="one against one").click()
    ann.page.get_by_label("Hand and Foot").check()
    expect(ann("#sizes label:visible")).to_have_text(
        ["2: one against one", "3: each alone", "4: two teams", "6: two teams"]
    )
    expect(ann("#terms")).to_have_text("90 seconds a turn · The usual rules")
    ann.page.get_by_label("Just me and bots").check()
    expect(ann("#terms")).to_have_text("No clock · The usual rules")
    ann.button("Create the table").click()
    ann.wait_for("s.hints")
    assert (Match.objects.get().preset, Match.objects.get().clock) == ("hand-and-foot-two", None)
    ann.page.goto("/new/")
    expect(ann(".table-form > .choices label:has(:checked)")).to_have_text(
        ["Hand and Foot", "2: one against one", "Just me and bots"]
    )
