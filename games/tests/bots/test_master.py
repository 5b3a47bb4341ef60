"""The master: its imagined deals, its search, and how the site runs it. docs/figures.md has its strength."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from math import log
from random import Random

import numpy as np
import pytest

from games.bots import cast, levels
from games.bots.expert import mind
from games.bots.expert.network import trained
from games.bots.master import search
from games.bots.master.plans import plans
from games.bots.master.playouts import TO_THE_END, Playouts, is_compiled, playouts_of
from games.bots.master.reading import COUNTS, odds_of
from games.bots.simulator import ahead, dealing
from games.bots.simulator import layout as at
from games.bots.simulator.convert import position_of, seen_from
from games.bots.simulator.rows import unseen
from games.coach.advice.remarks import play_of
from games.engine.game import PRESETS
from games.engine.round import apply
from games.engine.rules import STANDARD
from games.engine.view import view_of
from games.matches.refusal import Refused
from games.matches.seats import seating
from games.measure.coach import play as match_of_bots
from games.models import Match
from games.puzzles.answers import judge
from games.puzzles.collection import collection_of
from games.realtime import thinking
from games.tests.engine.test_properties import play
from games.tests.support import SIMULATED, client_for, person

needs_numba = pytest.mark.skipif(not is_compiled(), reason="Numba has no wheel for this machine")


def deals(seen, odds, count):
    dealing.deal_into(worlds := [], [seen], odds, count, np.random.default_rng(0))
    return worlds


def hides(pos, seat, kind):
    return pos[at.seat_at(seat) + at.HAND + kind] - pos[at.seat_at(seat) + at.KNOWN + kind]


@pytest.mark.parametrize("rules", SIMULATED.values(), ids=SIMULATED)
def test_a_deal_has_every_card_once_and_fits_what_was_seen(rules):
    for state in play(rules, 2)[0][:-1:11]:
        real, seen = position_of(state), seen_from(view_of(state, state.turn))
        seats = [at.seat_at(seat) for seat in range(rules.players)]
        for world in deals(seen, odds_of(seen), 2):
            for kind in range(at.KINDS):
                held = [
                    sum(pos[seat + at.HAND + kind] + pos[seat + at.RESERVE + kind] for seat in seats)
                    for pos in (world, real)
                ]
                stocked = [pos[len(pos) - len(state.stock) :].count(kind) for pos in (world, real)]
                assert held[0] + stocked[0] == held[1] + stocked[1]
                assert min(hides(world, seat, kind) for seat in range(rules.players)) >= 0
            assert [sum(world[seat + at.HAND : seat + at.HAND + at.KINDS]) for seat in seats] == [
                *map(len, state.hands)
            ]


def test_deals_follow_the_odds():
    state = play(STANDARD, 0)[0][0]
    seen, seat = seen_from(view_of(state, state.turn)), (state.turn + 1) % 4
    kind = max(range(at.RANKS), key=lambda kind: unseen(seen, kind))
    odds = np.ones((4, at.KINDS, COUNTS), np.float32)
    by_chance = np.bincount([hides(world, seat, kind) for world in deals(seen, odds, 1500)], minlength=3) / 1500
    share = 11 / sum(unseen(seen, one) for one in range(at.KINDS))
    assert by_chance @ np.arange(len(by_chance)) == pytest.approx(share * unseen(seen, kind), rel=0.1)
    odds[seat, kind, 2] = 4
    pairs = np.mean([hides(world, seat, kind) == 2 for world in deals(seen, odds, 1500)])
    assert pairs == pytest.approx(4 * by_chance[2] / (1 + 3 * by_chance[2]), abs=0.06)


@pytest.mark.parametrize("preset", ["standard", "american", "hand-and-foot"])
def test_its_reading_of_the_experts_hands_beats_chance(preset):
    """By the share of deals that have the real count of a kind."""
    surprise = {"read": 0.0, "by chance": 0.0}
    rounds, _ = match_of_bots(0, ("expert", "expert"), PRESETS[preset])
    for state in (state for states, _ in rounds for state in states[20:-1:12]):
        real, seen = position_of(state), seen_from(view_of(state, state.turn))
        seat = (state.turn + 1) % 4
        for name, odds in (("read", odds_of(seen)), ("by chance", np.ones_like(odds_of(seen)))):
            worlds = deals(seen, odds, 40)
            for kind in range(at.KINDS):
                surprise[name] -= log(
                    0.02 + np.mean([hides(one, seat, kind) == hides(real, seat, kind) for one in worlds])
                )
    assert surprise["read"] < 0.97 * surprise["by chance"]


@needs_numba
@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classic", "american", "hand-and-foot"])
def test_plain_and_compiled_play_outs_agree(preset):
    rules = PRESETS[preset]
    state = next(one for one in play(rules, 0)[0][30:] if one.phase == "play" and "3" not in "".join(one.hand))
    view, fast = view_of(state, state.turn), playouts_of(rules.game)
    plain = Playouts(fast.network)  # so that rounding breaks ties alike. test_learning.py compares the networks.
    seen = seen_from(view)
    ends = [plan.last.step for plan in plans(view, seen, plain)[:2]]
    assert ends == [plan.last.step for plan in plans(view, seen, fast)[:2]]
    for turns in (1, TO_THE_END):
        one, other = (each.played(ends, odds_of(seen), 3, turns, np.random.default_rng(0)) for each in (plain, fast))
        assert one.work == other.work and one.results == pytest.approx(other.results, abs=0.5)
    assert one.results[..., ahead.ENDED].all()


@needs_numba
@pytest.mark.slow
def test_it_solves_puzzles_that_the_expert_misses():
    def solves(bot, puzzle):
        return judge(puzzle, play_of(bot, puzzle.state, Random(0))).is_right

    puzzles = [one for preset in ("standard", "classic", "american") for one in collection_of(preset).puzzles]
    missed = [one for one in puzzles if one.rating > 1700 and not solves(levels.expert, one)]
    assert sum(solves(levels.master, one) for one in missed) > len(missed) / 2


def work_done(monkeypatch, playouts, effort):
    """For each move of a few turns."""
    done, played = [], playouts.played

    def counted(*args):
        done[-1] += (found := played(*args)).work
        return found

    monkeypatch.setattr(search, "playouts_of", lambda game: playouts)
    with monkeypatch.context() as patch:
        patch.setattr(playouts, "played", counted)
        for puzzle in collection_of("standard").puzzles[:30]:
            done.append(0)
            apply(puzzle.state, levels.master(puzzle.view, Random(0), effort))
    return done


@needs_numba
@pytest.mark.slow
def test_its_thought_is_counted_in_work_and_is_less_with_less_effort_or_without_numba(monkeypatch):
    fast = playouts_of("traditional")
    usual = work_done(monkeypatch, fast, 1)
    assert usual == work_done(monkeypatch, fast, 1) and 0 < max(usual) < 1.5 * search.MOST_WORK
    assert sum(work_done(monkeypatch, fast, 0.25)) < sum(usual) / 2
    assert sum(work_done(monkeypatch, Playouts(trained("traditional")), 1)) < sum(usual) / 8


def test_on_a_busy_site_it_thinks_less_and_at_last_the_expert_moves(monkeypatch):
    view, efforts = collection_of("standard").puzzles[0].view, []

    async def by_a_master(work, view, seed, effort):
        efforts.append(effort)
        await asyncio.sleep(60 * (len(efforts) == 3))
        return "the master's"

    async def by_another(work, *args):
        return work(*args)

    monkeypatch.setattr(thinking.masters, "run", by_a_master)
    monkeypatch.setattr(thinking.players, "run", by_another)
    monkeypatch.setattr(thinking, "PATIENCE_WITH_A_MASTER", 0.05)
    moves = []
    with ThreadPoolExecutor(1) as thread:
        for waiting in (0, 3, 0, thinking.QUEUE_FOR_A_MASTER):
            monkeypatch.setattr(thinking.masters, "waiting", waiting)
            moves.append(thread.submit(asyncio.run, thinking.choose("eagle", view)).result())
    assert efforts == [1, 0.25, 1] and moves == ["the master's"] * 2 + [cast.choose("expert", view, 0)] * 2


@needs_numba
@pytest.mark.slow
def test_its_own_worker_gives_the_move_that_it_makes_here(monkeypatch):
    views = (puzzle.view for puzzle in collection_of("standard").puzzles)
    view = next(view for view in views if cast.choose("master", view, 1) != cast.choose("expert", view, 1))
    monkeypatch.setattr(thinking.secrets, "randbits", lambda bits: 1)
    monkeypatch.setattr(thinking, "PATIENCE_WITH_A_MASTER", 300)
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, thinking.choose("eagle", view)).result() == cast.choose("master", view, 1)
    thinking.masters.rest()


@pytest.mark.parametrize(
    ("preset", "has_numba", "seated"),
    [("standard", True, True), ("standard", False, False), ("samba", True, False), ("classic-three", True, False)],
)
def test_it_is_offered_only_where_it_is_the_stronger(db, monkeypatch, preset, has_numba, seated):
    monkeypatch.setattr(mind, "is_compiled", lambda: has_numba)
    client = client_for(person())
    client.post("/play/bots/", {"bots": ["puffin", "eagle", "swan"], "rules": preset})
    assert Match.objects.get().seats.get(index=1).bot == ("eagle" if seated else "raven")
    assert ("Eagle" in client.get(f"/bots/?rules={preset}").text) == seated
    room = seating.open_table(person(), PRESETS[preset])
    assert ("Master bot" in client.get(room.get_absolute_url()).text) == seated
    if not seated:
        with pytest.raises(Refused, match="does not play this game"):
            seating.add_bot(room.pk, person(), 1, "master")
