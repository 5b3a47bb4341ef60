import json
from collections import Counter
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.bots import arena, cast, levels
from games.engine.game import PRESETS
from games.engine.moves import Move
from games.engine.view import view_of
from games.measure import habits
from games.tests.engine.positions import KINGS, after, position
from games.tests.engine.test_properties import play
from games.tests.support import SHARED, TRADITIONAL, out
from games.variants.traditional.beginner.memory import recall

STRONG = ["club", "expert", "master"]


def reshuffled(state, rng):
    """The same public history and the same hand for the actor; every other card somewhere else."""
    others = [seat for seat in range(state.rules.players) if seat != state.actor]
    cards = [*state.stock, *(card for seat in others for card in state.hands[seat])]
    rng.shuffle(cards)
    twin = state.copy()
    twin.hands = tuple(tuple(cards.pop() for _ in hand) if n in others else hand for n, hand in enumerate(state.hands))
    twin.stock, twin.asked = tuple(cards), state.asked and Move("out")
    return twin


@pytest.mark.slow
@pytest.mark.parametrize("level", levels.LEVELS)
@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_changing_the_hidden_cards_never_changes_a_seeded_bots_move(level, rules):
    rng = Random(0)
    for seed in range(3):
        for state in play(rules, seed)[0][:-1][:: 10 if level == "master" else 1]:
            views = [view_of(one, state.actor) for one in (state, reshuffled(state, rng))]
            assert cast.choose(level, views[0], seed) == cast.choose(level, views[1], seed)


@pytest.mark.parametrize("pair", [("beginner", "club"), ("expert", "beginner")])
@pytest.mark.slow
def test_no_illegal_move_and_no_stall_under_mixed_house_rules(pair):
    result = arena.summarise(arena.play_matches(pair, arena.MIXED, seed=5, matches=24, jobs=1), 1)
    assert (result["illegal_moves"], result["stalls"]) == (0, 0) and result["rounds"] > 50
    assert (result["a_points_per_round"] > 0) == (pair[0] == "expert")


def choice(level, state, seed=0):
    return cast.choose(level, view_of(state, state.actor), seed)


def facing(hand, pile, **more):
    """The middle of a round in which both teams have opened."""
    state = position(hand, ["9S 9H 9D", "AS AH AD"], pile, stock="4C " * 35, **more)
    state.melds = (state.melds[0], {"Q": ("QS", "QH", "QD"), "J": ("JS", "JH", "JD")})
    state.hands = (state.hands[0], *[("5H",) * 8] * 3)
    return state


BIG_PILE = "4S 5S 6S 7S 8S TS 4H 6H 7H 8H"


@pytest.mark.parametrize("level", levels.LEVELS)
def test_every_level_takes_a_big_pile(level):
    assert choice(level, facing("8C 8D 5C 6C KS", BIG_PILE, phase="draw")).do == "take"


@pytest.mark.parametrize("level", STRONG)
def test_the_strong_levels_guard_the_pile_and_keep_a_pair_for_a_frozen_one(level):
    for seed in range(20):
        assert choice(level, facing("QC JC 3S 6C KS", BIG_PILE), seed).card not in ("QC", "JC")
    assert choice(level, facing("KS KH 3S 6C 7C 4D", f"JK {BIG_PILE}")).card not in ("KS", "KH")


@pytest.mark.parametrize("level", STRONG)
def test_going_out_follows_the_match_score(level):
    state = position("KC 2D", [KINGS], stock="4C " * 30)
    state.hands = (state.hands[0], *[("5H",) * 6] * 3)
    for scores, goes in (((4600, 4000), True), ((0, 5400), False)):
        state.scores = scores
        assert (choice(level, state).do == "out") == goes


@pytest.mark.parametrize("level", levels.LEVELS)
@pytest.mark.parametrize(
    ("hand", "theirs", "scores", "yes"),
    [
        ("5H 6H", 14, (0, 0), True),
        ("5H 6H", 14, (0, 5800), False),
        ("9C 9C 9H 9D 9S 5H 6H", 5, (0, 0), False),
        ("9C 9C 9H 9D 9S 5H 6H", 5, (4900, 0), True),
    ],
    ids=["they hold much", "would lose the match", "holds a natural canasta", "wins the match"],
)
def test_a_partner_says_no_when_it_has_good_reason(level, hand, theirs, scores, yes):
    state = position("KC 2D", [KINGS, "9S 9H 9D"], stock="4C " * 30)
    state.hands, state.scores = (state.hands[0], ("8H",) * theirs, tuple(hand.split()), ("8D",) * theirs), scores
    state.melds = (state.melds[0], {"Q": ("QS",) * (3 if theirs < 10 else 6)})
    assert choice(level, after(state, out("KC 2D"))) == Move("answer", yes=yes)


def run_arena(*args):
    printed = StringIO()
    call_command("arena", *map(str, args), "--json", stdout=printed, stderr=StringIO())
    return json.loads(printed.getvalue().splitlines()[-1])


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["standard", "classic", "hand-and-foot"])
def test_club_has_none_of_the_habits_that_partners_dislike(rules):
    found = habits.tally(habits.rounds_of("club", PRESETS[rules], seed=0, rounds=15))
    assert found["discards"] > 300 and found["gift"] == found["joker before a two"] == found["seventh card"] == 0


def test_those_habits_are_counted_where_they_occur():
    state = facing("QC JK 2C 9C 6C", BIG_PILE)
    state.melds = ({"9": ("9S",) * 6}, state.melds[1])
    found = [list(habits.habits(state, card)) for card in state.hand]
    assert found == [["gift"], ["joker before a two", "wild card"], ["wild card"], ["seventh card"], []]


def test_club_sees_only_what_lies_face_up():
    changed = Counter()
    for state in (state for seed in range(4) for state in play(PRESETS["standard"], seed)[0] if state.phase == "play"):
        view = view_of(state, state.turn)
        for level in ("club", "expert"):
            changed[level] += cast.choose(level, view, 0) != cast.choose(level, view._replace(log=()), 1)
    assert changed["club"] == 0 < changed["expert"]


@pytest.mark.parametrize("level", levels.LEVELS)
def test_a_bot_asks_before_going_out_unless_that_wins_the_match(level):
    state = position("KC 2D", [KINGS], stock="4C 4C", rules=PRESETS["classic"])
    state.hands = (state.hands[0], ("AH", "AS", "JK", "2H") * 2, ("5H",), ("AC", "AD", "JK", "2S") * 2)
    for scores, asks in (((0, 0), True), ((4900, 0), False)):
        state.scores = scores
        assert (choice(level, state).do, choice(level, state).ask) == ("out", asks)


def test_the_arena_swaps_sides_on_the_same_deals():
    result = run_arena("expert", "expert", "--matches", 4, "--jobs", 2)
    assert (result["matches"], result["a_wins"], result["a_points_per_round"]) == (4, 2, 0)


def test_with_three_sides_the_arena_plays_each_deal_from_every_seat():
    result = run_arena("expert", "expert", "--matches", 3, "--rules", "classic-three", "--jobs", 1)
    assert (result["matches"], result["a_wins"], result["a_points_per_round"]) == (3, 1, 0)


@pytest.mark.parametrize("body", ['return {"do": "discard", "card": "KS"}', "return 7", "raise KeyError"])
def test_an_illegal_move_loses_the_match_and_is_counted(tmp_path, body):
    (tmp_path / "bot.py").write_text(f"def choose(view):\n    {body}\n")
    result = run_arena(tmp_path / "bot.py", "beginner", "--matches", 2, "--jobs", 1)
    assert (result["a_wins"], result["illegal_moves"]) == (0, 2)


def test_an_unknown_bot_is_named():
    with pytest.raises(CommandError, match="genius is neither a bot"):
        run_arena("genius", "club")


YARDSTICKS = {
    "traditional": "yardstick.py",
    "american": "yardstick_american.py",
    "hand-and-foot": "yardstick_foot.py",
    "samba": "yardstick_samba.py",
}


@pytest.mark.skipif(not SHARED.is_dir(), reason="no ../shared folder with the yardstick")
@pytest.mark.parametrize("rules", PRESETS)
def test_the_yardstick_can_play_from_our_view(rules):
    yardstick = SHARED / YARDSTICKS[PRESETS[rules].game]
    assert run_arena(yardstick, "beginner", "--matches", 4, "--rules", rules, "--jobs", 1)["illegal_moves"] == 0


def test_what_a_bot_remembers_of_the_others_hands_is_true():
    remembered = 0
    for seed, rules in enumerate(TRADITIONAL * 3):
        for state in play(rules, seed)[0][:-1:3]:
            for held, hand in zip(recall(view_of(state, state.turn)).holds, state.hands, strict=True):
                assert not Counter(held) - Counter(hand)
                remembered += len(held)
    assert remembered > 100
