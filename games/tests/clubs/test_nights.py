from datetime import timedelta

import pytest

from accounts.models import Mute
from games.clubs import results, standings, tables
from games.clubs.fields import ScoreField
from games.clubs.models import Draw, Game, Season, Tournament
from games.clubs.nights import evening
from games.clubs.roster import membership
from games.clubs.tournaments import running
from games.engine.view import view_of
from games.matches.play import actions, undoing
from games.matches.refusal import Refused
from games.matches.seats import substitutes
from games.matches.table import load
from games.models import Match
from games.ops import audit
from games.tests.support import at_once, client_for, person, play_on

from .support import club_of, deal, finish, members, seated, tonight

pytestmark = pytest.mark.django_db
ONE_ROUND = "most_rounds:1"


def test_two_games_have_new_partners_but_for_a_fixed_pair_and_count_once():
    club = club_of(10)
    people = members(club)
    membership.set_partner(people[1], people[2])
    Mute.objects.create(user=people[3].user, other=people[4].user, block=True)
    night, teams = tonight(club), []
    for number in (1, 2):
        evening.draw(night, number, ONE_ROUND, at_once=True), evening.draw(night, number, ONE_ROUND, at_once=True)
        with pytest.raises(Refused, match="still playing"):
            evening.draw(night, number + 1, "", at_once=True)
        draw = night.draws.last()
        assert not any({people[3].pk, people[4].pk} <= set(table) for table in seated(draw))
        teams.append({frozenset(table[side::2]) for table in seated(draw) for side in (0, 1)})
        finish(draw)
    assert teams[0] & teams[1] == {frozenset([people[1].pk, people[2].pk])}
    rows = standings.table(club.seasons.get())
    assert [row.games for row in rows] == [2] * 10 and Match.objects.count() == 6
    assert next(row.total for row in rows if row.name == "Ann") == sum(person().seats.values_list("points", flat=True))


@pytest.mark.django_db(transaction=True)
def test_two_organisers_at_once_make_one_draw():
    night = tonight(club_of(8))
    at_once(*[lambda: evening.draw(type(night).objects.get(), 1, "", at_once=True)] * 3)
    assert (Draw.objects.count(), Match.objects.count()) == (1, 2)


def test_she_looks_at_the_draw_and_moves_people_before_it_starts():
    club, ann = club_of(7), client_for(person())
    *early, late = members(club)
    night = tonight(club, early)
    run = f"{night.get_absolute_url()}run/"
    ann.post(run, {"do": "draw", "number": 1})
    draw = night.draws.get()
    first, second = (list(game.places.exclude(member=None)) for game in draw.games.all())
    ann.post(run, {"do": "put", "number": 1, "member": first[0].member_id, "place": second[0].pk})
    assert first[0].member_id in seated(draw)[1] and second[0].member_id in seated(draw)[0]
    Mute.objects.create(user=late.user, other=first[1].member.user, block=True)
    bots = [game.places.get(member=None).pk for game in draw.games.all()]
    said = [ann.post(run, {"do": "put", "number": 1, "member": late.pk, "place": pk}, follow=True).text for pk in bots]
    assert ["cannot sit at that table" in text for text in said] == [True, False] and not Match.objects.exists()
    ann.post(run, {"do": "go", "number": 1}), ann.post(run, {"do": "go", "number": 1})
    assert Match.objects.count() == 2 and "Your table is ready" in client_for(late.user).get("/").text


def test_she_seats_a_latecomer_pauses_and_ends_a_table_and_corrects_it():
    club, ann = club_of(5), client_for(person())
    organiser, *early, late = members(club)
    night = tonight(club, early)
    evening.draw(night, 1, "", at_once=True)
    game = Game.objects.get()
    page, bot = game.get_absolute_url(), game.places.get(member=None).seat
    assert "being dealt" in ann.post(page, {"member": late.name, "seat": bot}, follow=True).text
    deal(game)
    assert "playing at a table already" in ann.post(page, {"member": early[0].name, "seat": bot}, follow=True).text
    ann.post(page, {"member": late.name, "seat": bot})
    for do in ("pause", "resume"):
        ann.post(f"{page}steer/", {"do": do})
        assert load(game.match_id).match.paused == (do == "pause")
    totals = play_on(game.match_id, until="break").match.totals
    assert (
        ann.get(f"/table/{game.match_id}/").status_code == 200 and "Round 1" in ann.get(night.get_absolute_url()).text
    )
    ann.post(f"{page}steer/", {"do": "end"})
    game.refresh_from_db()
    assert (game.scores, game.places.get(seat=bot).member) == (totals, late) and not audit.differences(game.match)
    assert f"/match/{game.match_id}/" in ann.get(f"{club.get_absolute_url()}games/").text

    for _ in range(2):
        ann.post(page, {"outcome": "scores", "score_0": 10, "score_1": 10, "reason": "<miscounted>"})
    change = game.changes.last()
    assert (game.changes.count(), change.by, change.before["scores"], change.after["scores"]) == (
        2,
        organiser,
        totals,
        [10, 10],
    )
    assert "&lt;miscounted&gt;" in client_for(late.user).get(page).text
    assert {(row.place, row.wins, row.total) for row in standings.table(club.seasons.get())} == {(1, 0.5, 10)}
    ann.post(page, {"outcome": "void"})
    assert standings.table(club.seasons.get()) == []


def test_a_lone_member_among_bots_cannot_undo_or_rematch():
    club = club_of(1)
    evening.draw(tonight(club), 1, "", at_once=True)
    deal(game := Game.objects.get())
    table = play_on(game.match_id, stop_after=12)
    assert undoing.offer(table, view_of(table.state, table.people[0].index)) != "turn"
    actions.resign(game.match_id, person().pk)
    page = client_for(person()).get(f"/table/{game.match_id}/").text
    assert "Back to the club" in page and "Rematch" not in page and standings.table(club.seasons.get())[0].wins == 0


def test_standings_worked_by_hand():
    club, ann = club_of(4), client_for(person())
    for names, scores in (("Ann P1 P2 P3", (500, 100)), ("Ann P1 P2 P3", (300, 200)), ("Ann P2 P1 P3", (0, 2000))):
        fields = dict(zip(("player_0_0", "player_0_1", "player_1_0", "player_1_1"), names.split(), strict=True))
        ann.post(
            f"{club.get_absolute_url()}games/new/",
            fields | {"score_0": scores[0], "score_1": scores[1], "day": club.today()},
        )

    def table(**how):
        return [(row.place, row.name) for row in standings.table(Season(club=club, first_day=club.today(), **how))]

    assert table() == [(1, "P1"), (2, "Ann"), (3, "P3"), (4, "P2")]
    assert table(measure="total") == [(1, "P1"), (2, "P3"), (3, "Ann"), (4, "P2")]
    assert table(measure="average", of_pairs=True, least_games=2) == [
        (1, "Ann & P1"),
        (2, "P2 & P3"),
        (None, "P1 & P3"),
        (None, "Ann & P2"),
    ]
    assert table(last_day=club.today().replace(year=2000)) == []
    assert ann.get(f"{club.get_absolute_url()}standings/?csv").text.splitlines()[1] == "1,P1,3,3,2800,933"
    assert "<polyline" in ann.get(f"{club.get_absolute_url()}standings/").text


def entered(club, system, **fields):
    tournament, people = (
        Tournament.objects.create(club=club, name="Cup", system=system, limit=ONE_ROUND, **fields),
        members(club),
    )
    for first, second in zip(people[::2], people[1::2], strict=True):
        running.enter(tournament, first, second)
    return tournament


def test_a_round_robin_with_a_withdrawal_at_a_club_for_six():
    club = club_of(6, preset="hand-and-foot-six")
    cup = entered(club, "robin")
    for number in (1, 2, 3):
        running.start_game(cup, number), running.start_game(cup, number)
        finish(cup.draws.last())
        running.withdraw(cup.pairs.first())
    with pytest.raises(Refused, match="Every game"):
        running.start_game(cup, 4)
    assert [match.rules.players for match in Match.objects.all()] == [4]
    assert sorted(merit.wins for _, _, merit in running.standings(cup)) == [1, 2, 3]
    assert sum(row.games for row in standings.table(club.seasons.get())) == 4


def test_a_swiss_tournament_waits_for_a_result_from_pairs_who_cannot_play_online():
    club = club_of(8)
    cup, people = entered(club, "swiss", games=2), members(club)
    with pytest.raises(Refused, match="entered already"):
        running.enter(cup, people[0], people[3])
    club.members.filter(pk=people[7].pk).update(user=None, status="listed")
    running.start_game(cup, 1)
    finish(cup.draws.get())
    with pytest.raises(Refused, match="has no result"):
        running.start_game(cup, 2)
    results.correct(Game.objects.get(match=None), people[0], Game.Status.FORFEIT, [], 0, "")
    running.start_game(cup, 2)
    wins = {pair.pk: merit.wins for _, pair, merit in running.standings(cup)}
    assert all(wins[game.pair_0_id] == wins[game.pair_1_id] for game in cup.draws.last().games.all())
    assert "Waiting for a result" in client_for(person()).get(cup.get_absolute_url()).text


def test_a_friendly_table_is_listed_and_counts_for_nothing():
    club = club_of(2)
    match = tables.open_friendly(club, person())
    assert match.get_absolute_url() in client_for(members(club)[1].user).get(club.get_absolute_url()).text
    assert Game.objects.get().status == "friendly"


@pytest.mark.parametrize("rounds", [0, 1])
def test_a_table_that_is_ended_early_and_the_season_say_the_same(rounds):
    club, ann = club_of(4), client_for(person())
    evening.draw(tonight(club), 1, "", at_once=True)
    deal(game := Game.objects.get())
    if rounds:
        play_on(game.match_id, until="break")
    tables.end(game, members(club)[0])
    wins = {row.name: row.wins for row in standings.table(club.seasons.get())}
    for seat in load(game.match_id).seats:
        assert seat.won == (bool(wins[seat.name]) if rounds else None) and bool(wins) == bool(rounds)
    sheet, history = ann.get(f"/table/{game.match_id}/").text, ann.get("/history/").context["entries"][0].result
    assert ("called off" in sheet, history == "No result") == (not rounds, not rounds)
    assert ("An organiser ended this table" in sheet) == bool(rounds)


@pytest.mark.parametrize("by", ["herself", "the organiser"])
def test_whoever_leaves_after_the_draw_gives_up_her_place(by):
    club = club_of(4)
    night, leaver = tonight(club), members(club)[1]
    evening.draw(night, 1, "", at_once=False)
    if by == "herself":
        client_for(leaver.user).post(f"{night.get_absolute_url()}answer/", {"do": "gone"})
    else:
        client_for(person()).post(f"{night.get_absolute_url()}check-in/", {"were": leaver.pk})
    evening.start(night, 1)
    assert not leaver.user.seats.exists() and seated(night.draws.get())[0].count(None) == 1


def test_a_substitute_is_taken_on_to_the_next_game():
    club = club_of(5)
    *early, late = members(club)
    evening.draw(night := tonight(club, early), 1, ONE_ROUND, at_once=True)
    deal(game := Game.objects.get())
    play_on(game.match_id, stop_after=60)
    seat = load(game.match_id).seat_of(early[1].user_id).index
    substitutes.offer(game.match_id, early[1].user_id, seat)
    substitutes.take_seat(game.match_id, late.user, seat)
    tables.end(game, early[0])
    assert not load(game.match_id).seat_of(late.user_id)  # The result is not hers.
    assert "data-follows-calls" in client_for(late.user).get(f"/table/{game.match_id}/").text
    evening.draw(night, 2, ONE_ROUND, at_once=True)
    assert late.user.seats.filter(finished_at=None).exists()


def test_a_game_with_real_cards_counts_or_says_why_not():
    club, ann = club_of(2), client_for(person())
    base, season = club.get_absolute_url(), club.seasons.get()

    def enter(days_ago, score):
        form = {"player_0_0": "Ann", "player_1_0": "P1", "score_0": score, "score_1": 0}
        return ann.post(f"{base}games/new/", form | {"day": club.today() - timedelta(days_ago)}, follow=True).text

    assert "so that this game counts" in enter(7, 1000) and "now begins" not in enter(3, 5)
    assert standings.table(club.seasons.get())[0].average == 503  # 502.5, as people round it
    chosen = {"name": "Winter", "first_day": club.today() - timedelta(10), "measure": "wins", "least_games": 1}
    ann.post(f"{season.get_absolute_url()}change/", chosen)
    assert "no season includes" in enter(30, 0) and "One of the club’s games" in ann.get(f"{base}standings/").text


@pytest.mark.parametrize("leaving", [2, 3, 4])
def test_a_swiss_that_cannot_go_on_is_finished(leaving):
    club, ann = club_of(8), client_for(person())
    cup = entered(club, "swiss", games=3)
    running.start_game(cup, 1)
    finish(cup.draws.get())
    assert "Start game 2" in ann.get(cup.get_absolute_url()).text
    for pair in [pair for game in Game.objects.all() for pair in (game.pair_0, game.pair_1)][:leaving]:
        running.withdraw(pair)
    page = ann.get(cup.get_absolute_url()).text
    assert "The tournament is finished" in page and "Start game" not in page


@pytest.mark.parametrize("typed", ["5000", "5.000", "5,000", "5 000"])
def test_a_score_may_have_its_thousands_parted(typed):
    assert ScoreField().clean(typed) == 5000
