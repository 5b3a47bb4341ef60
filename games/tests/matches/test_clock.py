from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.engine.moves import DRAW, Move
from games.lobby import table_list
from games.matches import table as tables
from games.matches.play import actions
from games.matches.refusal import Refused
from games.matches.seats import presence, seating
from games.matches.table import load
from games.matches.upkeep import due, housekeeping, outages
from games.models import Match, Server
from games.ops.audit import differences
from games.tests.support import arrive, client_for, dealt, discard, out, people, play_on, stacked

pytestmark = pytest.mark.django_db
KINGS = "KS KS KH KH KD KD KC"


@pytest.fixture
def wait(monkeypatch):
    """Time stands still until a test lets some pass. Due matches are then attended to, unless the server is down."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def let_pass(seconds, up=True):
        now[0] += timedelta(seconds=seconds)
        for match_id, _ in due.claim() if up else []:
            due.time_passed(match_id, now[0])

    return let_pass


def left(table):
    deadline = load(table.match.pk).match.deadline
    return deadline and (deadline - timezone.now()).total_seconds()


def stored(table):
    return load(table.match.pk).match


def move(table, seat, what):
    return actions.move(table.match.pk, table.seats[seat].user_id, load(table.match.pk).at, what)


def test_the_clock_first_starts_when_everybody_has_seen_the_deal(wait):
    table = dealt(people(), seen=False)
    for seat in table.seats:
        wait(600)
        assert left(table) is None
        actions.see_deal(table.match.pk, seat.user_id)
    assert left(table) == 90


def test_running_out_of_time_loses_the_match_for_the_team(wait):
    table = dealt(people(), clock=30)
    wait(29)
    move(table, 0, DRAW)
    assert left(table) == 1
    wait(1)
    match = stored(table)
    assert (match.status, match.ending, match.winner, match.forfeited_by, match.due_at) == (
        "finished",
        "timeout",
        1,
        0,
        None,
    )


def test_each_turn_has_its_own_time_and_an_untimed_table_has_none(wait):
    timed, untimed = (dealt(people(), stacked(["4C"]), clock=clock) for clock in (60, None))
    wait(40)
    for table in (timed, untimed):
        move(table, 0, DRAW)
        move(table, 0, discard("4C"))
    assert (left(timed), left(untimed), stored(untimed).due_at) == (60, None, None)


def test_the_turn_clock_stands_still_while_the_partner_is_asked_and_silence_is_no(wait):
    table = dealt(people(), stacked([f"{KINGS} AS AH AD AC"], draws="5C"), moves=[DRAW])
    wait(50)
    move(table, 0, out(KINGS, "AS AH AD AC", discard="5C"))
    assert left(table) == 20
    wait(20)
    assert load(table.match.pk).state.refused and left(table) == 40
    assert table.match.rounds.get().moves.values_list("seat", "by", "data").last() == (
        2,
        "clock",
        Move("answer").to_json(),
    )


def test_a_bot_may_stand_in_until_the_player_is_back(wait):
    table = dealt(people(), on_timeout="bot")
    wait(90)
    assert load(table.match.pk).seats[0].away
    due.bot_move(table.match.pk, "1.0", DRAW)
    actions.come_back(table.match.pk, table.seats[0].user_id)
    due.bot_move(table.match.pk, "1.1", discard(table.state.hands[0][0]))
    assert (load(table.match.pk).at, left(table)) == ("1.1", 90)


@pytest.mark.parametrize(("clock", "status"), [(90, "playing"), (None, "break")])
def test_the_break_lasts_30_seconds_at_most_on_a_timed_table(wait, clock, status):
    table = play_on(dealt(people(), clock=clock).match.pk, until="break")
    wait(29)
    assert stored(table).status == "break"
    wait(1)
    assert stored(table).status == status


def test_the_break_ends_when_all_press_continue_and_the_deal_moves_on(wait):
    table = play_on(dealt(people()).match.pk, until="break")
    for seat in table.seats:
        assert stored(table).status == "break"
        actions.press_continue(table.match.pk, seat.user_id, table.at)
    assert (load(table.match.pk).state.turn, left(table)) == (1, 90)


@pytest.mark.parametrize(("on_timeout", "resumers"), [("lose", 2), ("bot", 1)])
def test_anybody_pauses_and_it_takes_everybody_to_resume_only_a_clock_that_loses(wait, on_timeout, resumers):
    table = dealt(people(2), on_timeout=on_timeout, minutes=20)
    wait(30)
    for _ in range(2):
        actions.vote_pause(table.match.pk, table.seats[1].user_id, True)
    wait(7 * 86400)
    for seat in table.people[:resumers]:
        with pytest.raises(Refused, match="paused"):
            move(table, 0, DRAW)
        actions.vote_pause(table.match.pk, seat.user_id, False)
    assert left(table) == 60 and (stored(table).ends_at - table.match.ends_at).days == 7


def test_a_public_table_cannot_be_paused():
    table = dealt(people(), public=True)
    with pytest.raises(Refused, match="private"):
        actions.vote_pause(table.match.pk, table.seats[0].user_id, True)


def test_an_outage_is_given_back_once_with_time_to_reconnect(wait):
    table = dealt(people())
    wait(80)
    outages.beat("one"), outages.beat("two")
    wait(3600, up=False)
    assert [outages.beat(name)[1] for name in ("three", "two")] == [True, False]
    wait(0)
    assert (stored(table).status, left(table)) == ("playing", 15)


def test_a_database_outage_is_given_back_however_short(wait):
    table = dealt(people())
    wait(89)
    outages.beat("one")
    wait(2, up=False)
    outages.beat("one", after_failure=True)
    assert left(table) == 6


def test_no_timeout_counts_while_another_server_may_be_down(wait):
    table = dealt(people())
    wait(89)
    outages.beat("dying")
    wait(2, up=False)
    due.time_passed(table.match.pk, outages.beat("living")[0])
    assert stored(table).status == "playing"
    wait(3, up=False)
    outages.beat("living")
    assert left(table) == 6 and not Server.objects.filter(pk="dying").exists()


def test_one_servers_outage_changes_only_the_clocks_of_tables_that_it_may_have_cut_off(wait):
    users = people(2)
    seatings = [("living", "living"), ("living", "dying"), ("dying", "dying"), ("living", None)]
    tables = [dealt(users, clock=90) for _ in seatings]
    for table, servers in zip(tables, seatings, strict=True):
        for user, server in zip(users, servers, strict=True):
            if server:
                arrive(table.match.pk, user, server)
    versions = [stored(table).version for table in tables]
    outages.beat("dying")
    wait(3, up=False)
    outages.beat("living")
    wait(2, up=False)
    assert outages.beat("living").found_outage
    assert [left(table) for table in tables] == [85, 95, 95, 95]
    assert [stored(table).version - was for table, was in zip(tables, versions, strict=True)] == [0, 1, 1, 1]


def test_a_due_match_is_left_to_the_server_of_its_people_for_a_second(wait):
    own, others, slow, nobodys = (dealt(people(), clock=30).match.pk for _ in range(4))
    for pk, server in ((own, "one"), (others, "two"), (slow, "frozen")):
        arrive(pk, people(1)[0], server)
    wait(30, up=False)
    assert (dict(due.claim("one")).keys(), dict(due.claim("two")).keys()) == ({own, nobodys}, {others})
    wait(1, up=False)
    assert dict(due.claim("one")).keys() == {slow}


def test_a_claimed_match_is_left_alone_until_its_lease_ends(wait):
    table = dealt(people())
    wait(90, up=False)
    assert (len(due.claim()), due.claim()) == (1, [])
    wait(5, up=False)
    assert due.claim() == [(table.match.pk, table.match.version)]


def test_a_deserted_table_leaves_the_lobby_and_in_time_is_closed(wait):
    [ann] = people(1)
    match = seating.open_table(ann, public=True)
    arrive(match.pk, ann, "server")
    wait(3600)
    assert list(seating.listed()) == [match]
    presence.depart(match.pk, ann.pk, "server")
    wait(45)
    assert not seating.listed()
    due.close(match.pk, load(match.pk).match.version)
    assert not Match.objects.exists()


def come(table, *seats):
    for index in seats:
        arrive(table.match.pk, table.seats[index].user, "server")


def go(table, index):
    presence.depart(table.match.pk, table.seats[index].user_id, "server")


@pytest.mark.parametrize(
    "leave", [go, lambda table, index: actions.step_away(table.match.pk, table.seats[index].user_id)]
)
def test_no_clock_starts_or_restarts_on_somebody_who_has_left(wait, leave):
    table = dealt(users := people(2), seen=False, rated=True)
    pk, (ann, bala) = table.match.pk, (user.pk for user in users)
    come(table, 0), actions.see_deal(pk, ann), leave(table, 0)
    actions.see_deal(pk, bala)
    wait(600)
    assert (stored(table).status, left(table)) == ("playing", None)
    come(table, 0), actions.see_deal(pk, ann)
    wait(30)

    actions.vote_pause(pk, ann, True), actions.vote_pause(pk, bala, True)
    actions.vote_pause(pk, ann, False), leave(table, 0)
    actions.vote_pause(pk, bala, False)
    wait(600)
    assert stored(table).paused
    come(table, 0), actions.vote_pause(pk, ann, False)
    assert left(table) == 60
    leave(table, 0)
    assert left(table) == 60  # A clock that runs does not stop for that.


def test_after_a_break_the_losing_clock_waits_until_the_others_go_on_without(wait):
    table = play_on(dealt(users := people(2), rated=True, secret="5eed").match.pk, until="break")
    pk, (ann, bala) = table.match.pk, (user.pk for user in users)
    come(table, 1), actions.press_continue(pk, bala, table.at), go(table, 1)
    actions.press_continue(pk, ann, table.at)
    wait(30), wait(600)
    actions.call_off(pk, ann)
    assert (stored(table).status, stored(table).round_number, left(table)) == ("playing", 2, None)
    actions.stop_waiting(pk, ann)
    wait(90)
    assert (stored(table).ending, stored(table).forfeited_by) == ("timeout", 1)


def test_bots_do_not_play_a_match_away_that_everybody_has_left(wait):
    table = dealt(people(2), stacked(["4C"]), on_timeout="bot")
    wait(90)
    due.bot_move(table.match.pk, "1.0", DRAW), due.bot_move(table.match.pk, "1.1", discard("4C"))
    wait(90)
    due.bot_move(table.match.pk, "1.2", DRAW)
    assert (load(table.match.pk).at, stored(table).due_at) == ("1.2", None)
    actions.come_back(table.match.pk, table.seats[0].user_id)
    due.bot_move(table.match.pk, "1.2", DRAW)
    assert load(table.match.pk).at == "1.3"


def test_against_bots_the_clock_is_the_players_choice(wait):
    [ann] = people(1)
    for on_timeout, clock in (("bot", None), ("lose", 90)):
        assert seating.start(seating.open_table(ann, on_timeout=on_timeout).pk, ann).clock == clock
    table = dealt([ann], clock=None)
    for on, seconds in ((True, 90), (False, None)):
        actions.switch_clock(table.match.pk, ann.pk, on)
        assert left(table) == seconds
    for other in (dealt(people(2)), dealt([ann], kind="quick")):
        with pytest.raises(Refused, match="against bots"):
            actions.switch_clock(other.match.pk, ann.pk, False)


def test_silence_is_told_as_silence_live_after_a_restart_and_in_replays(wait):
    table = dealt(people(), stacked([f"{KINGS} AS AH AD AC"], draws="5C"), moves=[DRAW])
    move(table, 0, out(KINGS, "AS AH AD AC", discard="5C"))
    wait(20)
    ann, pk = client_for(table.seats[0].user), table.match.pk
    pages = [ann.get(f"/table/{pk}/").text]
    tables._cache.clear()
    pages += [ann.get(f"/table/{pk}/").text]
    actions.resign(pk, table.seats[0].user_id)
    imported = ann.post("/import/", {"text": ann.get(f"/match/{pk}/record.json").text}).url
    pages += [ann.get(f"{base}1/3/").text for base in (f"/match/{pk}/", imported)]
    assert all("Cleo did not answer in time" in page and "said no" not in page for page in pages)


def test_nobody_loses_on_time_for_a_ban_made_behind_the_sites_back(wait):
    table = dealt(people())
    User.objects.filter(username="Ann").update(is_active=False)
    wait(90)
    assert (stored(table).ending, stored(table).winner) == ("banned", None)


def test_after_an_outage_a_clock_stands_still_until_the_whole_table_is_back(wait):
    back, gone, late = (dealt(people(), clock=30) for _ in range(3))
    wait(20)
    outages.beat("server")
    wait(100, up=False)
    outages.beat("server")
    wait(12)
    come(back, 0, 1, 2, 3)
    come(late, 0)
    assert left(back) == left(late) == 15
    wait(14)
    assert stored(back).status == stored(gone).status == "playing"
    wait(1)
    assert (stored(back).ending, stored(gone).ending, stored(late).ending) == ("timeout", "", "")
    come(late, 1, 2, 3)
    wait(14)
    assert stored(late).status == "playing"
    wait(19)
    assert stored(gone).ending == "timeout"


def test_time_spent_in_the_servers_queue_is_not_charged(wait):
    table, knocked = dealt(people(), clock=30), timezone.now() + timedelta(seconds=25)
    wait(40, up=False)
    due.time_passed(table.match.pk, outages.beat("server", waiting_since=knocked).all_up_at)
    presence.arrive_together(table.match.pk, {table.seats[0].user: knocked}, "server")
    assert (stored(table).status, left(table)) == ("playing", 5)


def test_the_tables_follow_a_clock_that_is_set_back(wait):
    bots, humans = dealt([None, people(1)[0]], clock=None), dealt(people(), clock=30)
    outages.beat("server")
    wait(-3600, up=False)
    assert not outages.clocks_are_running() and not due.claim()
    outages.beat("server")
    assert outages.clocks_are_running() and bots.match.pk in dict(due.claim()) and left(humans) == 35


def test_abandoned_matches_end_with_no_result_and_paused_ones_wait_a_year(wait):
    users = people(2)
    quick = dealt(users, seen=False, kind="quick", public=True)
    untimed, paused = dealt(users, clock=None, moves=[DRAW]), dealt(users)
    for user in users:
        actions.vote_pause(paused.match.pk, user.pk, True)
    assert len(table_list.listing().playing) == 1
    wait(600)
    assert not table_list.listing().playing
    for days, ended in ((0, 0), (1, 1), (88, 1), (1, 2), (275, 2), (1, 3)):
        wait(days * 86400)
        while housekeeping.end_abandoned():
            pass
        assert [stored(table).ending for table in (quick, untimed, paused)] == ["abandoned"] * ended + [""] * (
            3 - ended
        )
    assert (stored(untimed).winner, stored(untimed).move_count, differences(stored(untimed))) == (None, 1, [])
    assert "Nobody came to this match" in client_for(users[0]).get(untimed.match.get_absolute_url()).text


def test_a_site_that_was_off_for_years_abandons_nothing(wait):
    table = dealt(people(), clock=None)
    outages.beat("before")
    wait(1000 * 86400, up=False)
    outages.beat("after")
    assert not housekeeping.end_abandoned() and stored(table).status == "playing"
