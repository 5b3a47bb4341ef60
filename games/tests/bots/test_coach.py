import asyncio
from concurrent.futures import ThreadPoolExecutor
from random import Random

from django.utils import translation

from games.bots import coach, levels
from games.bots.chances import Moment, chance
from games.bots.judge import options
from games.bots.network import trained
from games.bots.reasons import reason
from games.engine.moves import DRAW
from games.engine.plans import possible_takes
from games.engine.round import apply, deal
from games.engine.rules import STANDARD
from games.engine.view import view_of
from games.live import thinking
from games.measure import coach as check
from games.tests.engine.test_properties import play
from games.tests.support import TRADITIONAL, discard, meld, stacked, take
from games.words.coach import REASONS, because

from .test_bots import reshuffled

EXPERT = trained()


def test_it_names_the_player_who_was_seen_to_pick_up_the_pair():
    hands = ["KS KH KD 9S 9H 9D 9C 9C 4C 5C 6C", "QS QH AS AH AD 4D 5D 6D 7D 8D TD", "4H 5H", "4S QD"]
    state = deal(STANDARD, stacked(hands, upcard="KC", draws="7C 7H 7S 8H 8S TS TH JS JH"), 3)
    moves = [DRAW, meld("9S 9H 9D 9C 9C"), discard("KS"), DRAW, meld("AS AH AD"), discard("4D"), DRAW, discard("4H")]
    moves += [DRAW, discard("4S"), DRAW, discard("7C"), take("7D 7H"), discard("5D"), DRAW, discard("5H"), DRAW]
    for move in (*moves, discard("QD"), DRAW):
        state = apply(state, move)
    said = because(reason(view_of(state, 0), discard("KH"), discard("4C")), ["South", "West", "North", "East"])
    assert said == "West picked up 2 kings with a pile and still holds them, so this discard gives away 4 cards."


def test_every_reason_has_words_and_a_gift_is_a_real_gift():
    seen = set()
    for seed, rules in enumerate(TRADITIONAL * 4):
        for state in play(rules, seed)[0][:-1]:
            view = view_of(state, state.actor)
            found = options(EXPERT, view) if state.phase != "answer" else []
            for option in found[1:]:
                why = reason(view, option.move, found[0].move)
                seen.add(why["code"])
                with translation.override("hi" if seed % 2 else "en"):
                    assert "%" not in because(why, ["A", "B", "C", "D"])
                if why["code"].startswith("feeds"):
                    then = apply(state, option.move)
                    assert len(then.pile) == why["count"] and possible_takes(view_of(then, why["seat"]))
    assert len(seen) >= len(REASONS) - 5


def test_planted_blunders_are_flagged_whatever_the_hidden_cards_were():
    planted = [
        (state, move)
        for states, _ in check.play(3, ("club", "club"))[0]
        for state in states[:-1]
        for _, move in check.blunders(view_of(state, state.actor))
    ]
    notes = []
    for state, move in Random(0).sample(planted, 8):
        notes.append(coach.judge(EXPERT, view_of(state, state.actor), move, 1))
        assert coach.judge(EXPERT, view_of(reshuffled(state, Random(1)), state.actor), move, 1) == notes[-1]
    assert sum(map(bool, notes)) >= 4


def test_the_experts_own_play_draws_no_remark():
    review = coach.review_round(*check.play(3, ("expert", "club"))[0][0], seat=0)
    assert review["judged"] > 5 and review["notes"] == [] and all(0 < p < 1 for p in review["chances"])


def test_a_lead_counts_for_more_late_in_the_match():
    early, late = (chance(Moment(800, 0, to_go, 0.5)) for to_go in (4000, 200))
    assert chance(Moment(0, 0, 4000, 1)) == 0.5 < early < late


def test_an_overloaded_expert_falls_back_to_club(monkeypatch):
    views = [view_of(state, state.actor) for seed in range(5) for state in play(STANDARD, seed)[0][:-1]]
    view = next(view for view in views if levels.choose("club", view, 1) != levels.choose("expert", view, 1))
    monkeypatch.setattr(thinking.secrets, "randbits", lambda bits: 1)
    monkeypatch.setattr(thinking, "PATIENCE", 60)
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, thinking.choose("expert", view)).result() == levels.choose("expert", view, 1)
        monkeypatch.setattr(thinking.players, "waiting", thinking.QUEUE_PER_WORKER)
        assert thread.submit(asyncio.run, thinking.choose("expert", view)).result() == levels.choose("club", view, 1)
    thinking.players.pool.shutdown()
