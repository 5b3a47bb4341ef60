import pytest
from playwright.sync_api import expect

from games.engine.moves import parse_move
from games.models import Drill
from games.tests.support import finished, people, person, reviewed

from .driver import PHONE

IN_VIEW = "node => { const box = node.getBoundingClientRect(); return box.top >= 0 && box.bottom <= innerHeight; }"


@pytest.fixture
def review(site):
    return reviewed(finished(people()).match)


def test_both_plays_are_in_view_on_every_screen(visit, review):
    number, note = max(
        ((number, note) for number, one in enumerate(review.rounds, 1) for note in one["notes"]),
        key=lambda found: len(str(found[1]["plan"] + found[1]["against"])),
    )
    for size in [(375, 553), (844, 390), (820, 1180), (1180, 820)]:
        ann = visit(person(), f"/match/{review.seat.match_id}/{number}/{note['move'] - 1}/?seat=0", size)
        plays = ann(".board .remark:not([hidden]) .play")
        expect(plays).to_have_count(2)
        assert all(shown.evaluate(IN_VIEW) for shown in [*plays.all(), ann("#hand")]), size
        expect(ann(".remark:not([hidden]) .why, #why").locator("visible=true")).to_contain_text("gains about")


def test_a_mistake_is_practised_on_a_phone(visit, review):
    ann = visit(person(), f"/match/{review.seat.match_id}/", PHONE, touch=True)
    ann.button("Practise my mistakes").click()
    ann.wait_for("s.mine")
    expect(ann.connected()("#drill")).to_contain_text("Can you find a better play?")
    first = Drill.objects.get()
    for move in map(parse_move, first.note["plan"]):
        ann.settled().play(move)
    expect(ann("#drill-view")).to_contain_text("Well done")
    ann("#drill-view").get_by_role("button", name="Next position").click()
    ann.page.wait_for_url(lambda url: first.match_id not in url)
    assert Drill.objects.get(pk=first.pk).grade == "right"
