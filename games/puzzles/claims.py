"""Rules of thumb that a lesson may teach, each put so that play-outs can test it in any game.

Mining sets the best play that follows a claim against the best that breaks it, wherever the claim applies. A lesson
makes only those claims that gained in its game. `games.puzzles.words` has their sentences, which must say the same.
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from games.coach.merits.danger import naturals_needed
from games.coach.merits.knowledge import RECENT_TURNS, Knowledge
from games.coach.merits.outcome import Outcome
from games.engine.cards import NATURAL_RANKS, WILDS, Cards, rank_of
from games.engine.plans import possible_takes, way_out
from games.engine.state import State, put

SMALL_PILE, FAIR_PILE, BIG_PILE = 3, 5, 8
FEW_CARDS, MANY_CARDS = 4, 7
SCARCE = 3  # cards unseen
LATE = 2  # turns left

# True if the play follows the claim, False if it breaks it, and None if the claim does not speak of it.
Verdict = bool | None


class Claim(NamedTuple):
    theme: str
    applies: Callable[[Knowledge], object]
    verdict: Callable[[Outcome], Verdict]
    phase: str = "play"

    def is_met_in(self, known: Knowledge) -> bool:
        return known.view.phase == self.phase and bool(self.applies(known))


def _either(follows: object, breaks: object) -> Verdict:
    return True if follows else False if breaks else None


# The position


def _pile(known: Knowledge) -> int:
    return len(known.variant.taken(known.rules, known.view.pile))


def needs_a_pair(state: State, pile: Cards) -> bool:
    """Whether even a team with a meld of the top card's rank would. In some games every pile is frozen so."""
    trying = state.copy()
    trying.melds = put(trying.melds, trying.team, {"K": ("KS", "KH", "KD")})
    trying.pile, trying.phase = (*pile, "KC"), "draw"
    return naturals_needed(trying, "KC") != 0


def _is_frozen(known: Knowledge) -> bool:
    return needs_a_pair(known.state, known.view.pile)


def _naturals(known: Knowledge) -> Counter[str]:
    return Counter(rank for rank in map(rank_of, known.view.hand) if rank in NATURAL_RANKS)


def _holds_a_wild_card(known: Knowledge) -> bool:
    return not WILDS.isdisjoint(known.view.hand)


def _has_opened(known: Knowledge) -> bool:
    return known.view.opened(known.view.team)


def _picked_up_by(known: Knowledge, seat: int | None) -> set[str]:
    """Of the ranks in her own hand."""
    return {rank for rank in _naturals(known) if seat is not None and known.picked_up(seat, rank)}


def _partners_ranks(known: Knowledge) -> set[str]:
    return _picked_up_by(known, known.partner) - set(known.view.ours)


def _thrown_lately(known: Knowledge) -> set[str]:
    return set(map(rank_of, known.thrown_by_next[-RECENT_TURNS:]))


def _unmelded_sets(known: Knowledge) -> set[str]:
    return {rank for rank, count in _naturals(known).items() if count >= 3} - {*known.view.ours, *known.view.theirs}


def _scarce_sets(known: Knowledge) -> set[str]:
    return {rank for rank in _unmelded_sets(known) if known.unseen(rank) <= SCARCE}


def _partners_cards(known: Knowledge) -> int:
    return 0 if known.partner is None else known.view.hand_sizes[known.partner]


def _they_are_near_out(known: Knowledge) -> bool:
    return known.nearest_to_out is not None and known.view.hand_sizes[known.nearest_to_out] <= FEW_CARDS


def _they_have_a_canasta(known: Knowledge) -> bool:
    return bool(known.state.finished(known.view.next_team))


def _is_early(known: Knowledge) -> bool:
    return known.turns_left > LATE and not _they_have_a_canasta(known)


def _lead_in_melds(known: Knowledge) -> int:
    return len(known.view.ours) - len(known.view.theirs)


def _may_freeze(known: Knowledge) -> bool:
    return _holds_a_wild_card(known) and not _is_frozen(known)


def _may_feed_a_meld(known: Knowledge) -> bool:
    return not _is_frozen(known) and not _naturals(known).keys().isdisjoint(known.view.theirs)


# The play


def _throws(one: Outcome, ranks: set[str]) -> bool:
    return one.thrown_rank in ranks


def _spares(one: Outcome, ranks: set[str]) -> Verdict:
    return not _throws(one, ranks) if one.thrown else None


def _throws_one_of(one: Outcome, count: int) -> bool:
    """A natural card, of a rank that she held so many of and does not meld."""
    rank = one.thrown_rank
    return bool(rank) and _naturals(one.known)[rank] == count == len(one.held(rank)) + 1


def _baits(one: Outcome) -> bool:
    return _throws(one, _unmelded_sets(one.known) & one.pairs)


def _keeps_wild_cards(one: Outcome) -> Verdict:
    return one.thrown not in WILDS if one.thrown else None


def _keeps_pairs(one: Outcome) -> Verdict:
    pairs = {rank for rank, count in _naturals(one.known).items() if count == 2}
    return _either(one.thrown and pairs <= one.pairs, one.thrown_rank in pairs)


def _opens(one: Outcome) -> Verdict:
    return one.has_opened if one.does in ("meld", "discard") else None


def _follows_their_discard(one: Outcome) -> Verdict:
    return _throws(one, _thrown_lately(one.known)) if _throws_one_of(one, 1) else None


def _goes_out(one: Outcome) -> bool:
    return one.does == "out"


CLAIMS = {
    # Safe discards
    "not_their_melds": Claim(
        "safe",
        lambda known: _pile(known) >= FAIR_PILE and _may_feed_a_meld(known),
        lambda one: _spares(one, set(one.known.view.theirs)),
    ),
    "not_what_they_picked_up": Claim(
        "safe",
        lambda known: _pile(known) >= FAIR_PILE and _picked_up_by(known, known.next_seat),
        lambda one: _spares(one, _picked_up_by(one.known, one.known.next_seat)),
    ),
    "follow_their_discards": Claim(
        "safe",
        lambda known: _pile(known) >= FAIR_PILE and any(_naturals(known)[rank] == 1 for rank in _thrown_lately(known)),
        _follows_their_discard,
    ),
    "three_on_a_big_pile": Claim(
        "safe",
        lambda known: _pile(known) >= FAIR_PILE and "3" in map(rank_of, known.view.hand),
        lambda one: _either(one.thrown and rank_of(one.thrown) == "3", one.thrown_rank),
    ),
    "nobody_can_take_it": Claim(
        "safe",
        lambda known: _pile(known) >= BIG_PILE and _is_frozen(known),
        lambda one: one.danger.chance == 0 if one.danger and one.thrown_rank else None,
    ),
    # Freezing
    "freeze_against_many_melds": Claim(
        "freezing",
        lambda known: _pile(known) >= FAIR_PILE and _may_freeze(known) and _lead_in_melds(known) <= -2,
        lambda one: _either(one.thrown in WILDS, one.thrown_rank),
    ),
    "no_freeze_with_more_melds": Claim(
        "freezing",
        lambda known: _may_freeze(known) and _lead_in_melds(known) > 0,
        _keeps_wild_cards,
    ),
    "no_wild_on_a_frozen_pile": Claim(
        "freezing",
        lambda known: _pile(known) < BIG_PILE and _holds_a_wild_card(known) and _is_frozen(known),
        _keeps_wild_cards,
    ),
    "pairs_for_a_frozen_pile": Claim(
        "freezing",
        lambda known: _pile(known) >= FAIR_PILE and _is_frozen(known) and {1, 2} <= set(_naturals(known).values()),
        _keeps_pairs,
    ),
    # Baiting
    "bait_a_big_pile": Claim(
        "baiting",
        lambda known: _pile(known) >= BIG_PILE and _is_frozen(known) and _unmelded_sets(known),
        lambda one: _either(_baits(one), _throws_one_of(one, 1)),
    ),
    "bait_a_scarce_rank": Claim(
        "baiting",
        lambda known: _pile(known) >= FAIR_PILE and _scarce_sets(known),
        lambda one: _either(_baits(one) and _throws(one, _scarce_sets(one.known)), _throws_one_of(one, 1)),
    ),
    "no_bait_from_a_pair": Claim(
        "baiting",
        lambda known: {1, 2} <= set(_naturals(known).values()),
        lambda one: _either(_throws_one_of(one, 1), _throws_one_of(one, 2)),
    ),
    "bait_from_three": Claim(
        "baiting",
        lambda known: _pile(known) >= FAIR_PILE and _unmelded_sets(known) and 2 in _naturals(known).values(),
        lambda one: _either(_baits(one), _throws_one_of(one, 2)),
    ),
    "no_bait_for_a_small_pile": Claim(
        "baiting",
        lambda known: _pile(known) <= SMALL_PILE and _unmelded_sets(known) and 1 in _naturals(known).values(),
        lambda one: _either(_throws_one_of(one, 1), _baits(one)),
    ),
    # Opening
    "open_with_the_pile": Claim(
        "opening",
        lambda known: not _has_opened(known) and _pile(known) >= FAIR_PILE and possible_takes(known.view),
        lambda one: bool(one.taken),
        phase="draw",
    ),
    "open_cheaply": Claim(
        "opening",
        lambda known: not _has_opened(known),
        lambda one: _either(_opens(one) and len(one.hand) >= MANY_CARDS, _opens(one) is False),
    ),
    "open_at_once": Claim("opening", lambda known: not _has_opened(known) and _is_early(known), _opens),
    "wait_for_the_pile": Claim(
        "opening",
        lambda known: not _has_opened(known) and _is_early(known),
        lambda one: _either(_opens(one) is False, _opens(one)),
    ),
    "no_dear_opening": Claim(
        "opening",
        lambda known: not _has_opened(known) and _is_early(known),
        lambda one: _either(_opens(one) is False, _opens(one) and len(one.hand) <= FEW_CARDS),
    ),
    "open_without_wild_cards": Claim(
        "opening",
        lambda known: not _has_opened(known) and _holds_a_wild_card(known),
        lambda one: not one.wilds_laid if _opens(one) else None,
    ),
    "open_before_it_is_late": Claim(
        "opening", lambda known: not _has_opened(known) and _they_have_a_canasta(known), _opens
    ),
    # The partner
    "meld_what_partner_holds": Claim(
        "partner",
        lambda known: _has_opened(known) and any(_naturals(known)[rank] >= 3 for rank in _partners_ranks(known)),
        lambda one: not _partners_ranks(one.known).isdisjoint(one.melds) if one.thrown else None,
    ),
    "keep_what_partner_holds": Claim("partner", _partners_ranks, lambda one: _spares(one, _partners_ranks(one.known))),
    "keep_what_the_team_melds": Claim(
        "partner",
        lambda known: _naturals(known).keys() & known.view.ours,
        lambda one: _spares(one, {rank for rank, cards in one.known.view.ours.items() if len(cards) < 7}),
    ),
    "finish_the_first_canasta": Claim(
        "partner",
        lambda known: not known.state.finished(known.view.team) and any(len(m) >= 5 for m in known.view.ours.values()),
        lambda one: bool(one.finishes) if one.thrown else None,
    ),
    # Going out
    "out_before_them": Claim("out", lambda known: _they_are_near_out(known) and way_out(known.view), _goes_out),
    "out_with_a_light_partner": Claim(
        "out",
        lambda known: _partners_cards(known) <= FEW_CARDS and way_out(known.view),
        _goes_out,
    ),
    "stay_in_for_the_partner": Claim(
        "out",
        lambda known: (
            _partners_cards(known) >= MANY_CARDS
            and known.nearest_to_out is None
            and known.turns_left > LATE
            and way_out(known.view)
        ),
        lambda one: not _goes_out(one),
    ),
    "unload_at_the_end": Claim(
        "out",
        lambda known: _has_opened(known) and (_they_are_near_out(known) or not known.turns_left),
        lambda one: bool(one.laid) if one.thrown else None,
    ),
}
