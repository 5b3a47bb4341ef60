"""The puzzles that ship, checked with the engine, and the mining that finds them."""

import json
from collections import Counter
from functools import partial
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from games.bots.levels import beginner
from games.coach import reasons
from games.coach.advice.decisions import is_complete
from games.coach.advice.remarks import play_of
from games.coach.merits.knowledge import Knowledge
from games.coach.merits.outcome import Outcome
from games.coach.merits.weighing import BARE
from games.engine.cards import rank_of
from games.engine.history import History
from games.engine.presets import usual_sizes
from games.engine.view import view_of
from games.puzzles import collection
from games.puzzles.answers import AS_GOOD, judge
from games.puzzles.claims import CLAIMS, needs_a_pair
from games.puzzles.collection import SEAT, collection_of
from games.puzzles.lessons import PUZZLES, TOPICS, lessons_of
from games.puzzles.mining.choices import Choice
from games.puzzles.mining.vetting import SURE, ideas_in, vet
from games.puzzles.themes import THEMES
from games.puzzles.words import CLAIM_SENTENCES, INTRODUCTIONS, THEME_NAMES
from games.tests.bots.test_bots import BIG_PILE, facing, reshuffled
from games.tests.coach import truths
from games.tests.coach.test_reasons import NAMES
from games.tests.support import discard, meld

every_game = pytest.mark.parametrize("preset", usual_sizes())


def check(puzzle):
    state, plays = puzzle.state, puzzle.plays
    best, tempting = plays[0], plays[puzzle.tempting]
    assert state.actor == SEAT and best.loss == 0 and tempting.loss > AS_GOOD
    for play in plays:
        states = History(state, play.moves).states
        ends = [is_complete(*step) for step in zip(states, play.moves, states[1:], strict=False)]
        assert ends.index(True) == len(ends) - 1  # The table takes the answer at its last move, and no sooner.
    assert puzzle.reason["code"] not in BARE and reasons.why(puzzle.reason, NAMES)
    assert truths.holds(puzzle.reason, state, best.moves, tempting.moves)
    assert judge(puzzle, best.moves).is_right and not judge(puzzle, tempting.moves).is_right
    gain, error, _deals = puzzle.confirmed
    assert gain + 1 >= SURE * (error - 1)  # Both are rounded.
    if puzzle.claim:
        claim, known = CLAIMS[puzzle.claim], Knowledge(puzzle.view)
        assert claim.is_met_in(known) and claim.verdict(Outcome(known, best.moves))
    else:
        assert judge(puzzle, play_of(beginner, state, Random(0))).is_right == puzzle.is_easy


@every_game
@pytest.mark.parametrize("step", [25, pytest.param(1, marks=pytest.mark.slow)], ids=["a sample", "all"])
def test_each_has_a_legal_answer_with_a_true_reason_and_only_an_easy_one_is_solved_by_a_beginner(preset, step):
    for puzzle in list(collection_of(preset).entries.values())[::step]:
        check(puzzle)


@every_game
def test_each_game_has_two_hundred_and_an_easy_set_on_many_themes(preset):
    puzzles = collection_of(preset).puzzles
    kinds = Counter(puzzle.is_easy for puzzle in puzzles)
    assert kinds[False] >= 200 and 10 <= kinds[True] <= 20
    assert len({puzzle.theme for puzzle in puzzles} & set(THEMES)) >= 6
    assert max(puzzle.rating for puzzle in puzzles) - min(puzzle.rating for puzzle in puzzles) > 600


@every_game
def test_each_game_has_every_lesson_and_makes_only_claims_that_gained_in_it(preset):
    lessons = lessons_of(preset)
    assert [lesson.topic for lesson in lessons] == ["safe", "freezing", "baiting", "opening", "partner", "out"]
    for lesson in lessons:
        assert 0 < len(lesson.puzzles) <= PUZZLES and len({step.id for step in lesson.steps}) == len(lesson.steps)
        for point in lesson.points:
            assert point.evidence.gain > 2 * point.evidence.error and point.example.preset == preset


def test_every_claim_and_theme_has_its_words():
    assert CLAIM_SENTENCES.keys() == CLAIMS.keys()
    assert (tuple(INTRODUCTIONS), tuple(THEME_NAMES)) == (TOPICS, THEMES)


@pytest.mark.parametrize(
    ("claim", "pile", "follows", "breaks"),
    [
        ("not_their_melds", BIG_PILE, [discard("6C")], [discard("QC")]),
        ("three_on_a_big_pile", BIG_PILE, [discard("3S")], [discard("6C")]),
        ("no_wild_on_a_frozen_pile", "2H 4S", [discard("6C")], [discard("2C")]),
        ("pairs_for_a_frozen_pile", f"2H {BIG_PILE}", [discard("6C")], [discard("KS")]),
        ("bait_a_big_pile", f"2H {BIG_PILE}", [discard("TC")], [discard("6C")]),
        ("bait_from_three", BIG_PILE, [discard("TC")], [discard("KS")]),
        ("no_bait_for_a_small_pile", "4S", [discard("6C")], [discard("TC")]),
        ("keep_what_the_team_melds", "4S", [meld("9C"), discard("6C")], [discard("9C")]),
    ],
)
def test_a_claim_is_tested_as_it_is_worded(claim, pile, follows, breaks):
    known = Knowledge(view_of(facing("QC 3S 6C 2C KS KH TC TD TH 9C", pile), 0))
    assert CLAIMS[claim].is_met_in(known)
    assert [CLAIMS[claim].verdict(Outcome(known, moves)) for moves in (follows, breaks)] == [True, False]


@every_game
def test_a_pile_is_frozen_by_a_wild_card_or_in_some_games_always(preset):
    state = collection_of(preset).puzzles[0].start
    assert needs_a_pair(state, ("4C", "2H"))
    assert needs_a_pair(state, ("4C", "5H")) == (preset not in ("standard", "classic"))


def test_an_answer_as_good_as_the_best_is_right_and_so_is_the_same_in_another_suit():
    puzzles = collection_of("standard").puzzles
    close = [(one, play) for one in puzzles for play in one.plays[1:] if play.loss < AS_GOOD][:10]
    assert close and all(judge(one, play.moves).is_right for one, play in close)
    twins = 0
    for one in (one for one in puzzles if [move.do for move in one.plays[0].moves] == ["discard"]):
        card = one.plays[0].moves[0].card
        for twin in {other for other in one.view.hand if rank_of(other) == rank_of(card) != "2" and other != card}:
            twins += judge(one, [discard(twin)]).is_the_best or pytest.fail(one.id)
    assert twins


@pytest.mark.slow
def test_what_is_found_does_not_depend_on_the_hidden_cards():
    state = next(one for one in collection_of("standard").puzzles if one.theme == "safe").state
    found = []
    for choice in (Choice(state), Choice(reshuffled(state, Random(0)))):
        vetted = vet(choice, choice.plays, partial(ideas_in, choice), 1, Random(0))
        found.append([(one.play.moves, one.loss) for one in vetted.weighed])
    assert found[0] == found[1]


@pytest.mark.slow
def test_mining_adds_to_a_collection_and_keeps_what_it_had(tmp_path):
    had = collection_of("classic")
    collection.write(had, path := tmp_path / "classic.json.gz")
    printed = StringIO()
    options = "--rules=classic", "--puzzles=1000", "--most-rounds=4", f"--out={path}"
    call_command("mine_puzzles", *options, stdout=printed)
    grown = collection.read(path)
    assert grown.entries.items() > had.entries.items() and grown.evidence.items() >= had.evidence.items()
    assert json.loads(printed.getvalue())["rounds"] == had.rounds + 4
    for key in grown.entries.keys() - had.entries.keys():
        check(grown.entries[key])
