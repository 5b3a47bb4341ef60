"""What the simulator and the network are told of this game."""

from pathlib import Path

from games.bots.chances import Fit
from games.bots.simulation import Simulation
from games.bots.simulator import layout as at
from games.engine.rules import Rules

from . import hands
from .rules import american

SPECIAL_HANDS = {
    "pairs": at.PAIRS,
    "wild_pairs": at.WILD_PAIRS,
    "garbage": at.GARBAGE,
    "miami_pairs": at.MIAMI_PAIRS,
    "zip_code": at.ZIP_CODE,
    "blast_off": at.BLAST_OFF,
    "triples": at.TRIPLES,
    "quads": at.QUADS,
    "dream_five": at.DREAM,
}


def settings(given: Rules) -> dict[int, int]:
    rules = american(given)
    return {
        at.ALWAYS_FROZEN: True,
        at.WILD_MELDS: 1,
        at.LONG_MELDS: False,
        at.LAST_DISCARD: True,
        at.RULE_OF_FIVE: rules.rule_of_five,
        at.SPLASH: rules.splash,
        at.WILD_MELD_OPENS: rules.wild_meld_opens,
        at.OUT_UNFINISHED: rules.out_with_unfinished,
        at.SPECIAL_HANDS: ("none", "basic", "league").index(rules.special_hands),
        at.LAYS_BLACK: True,
        at.DEAD_RANKS: True,
        at.CLEAN_OPENING: True,
        at.RESTRICTS_WILDS: True,
        at.RESTRICTS_DISCARDS: True,
        at.CARDS_NEED_CANASTA: True,
        at.UNFINISHED_COSTS: True,
        at.SEVENS_BONUS: rules.sevens_and_aces_bonus,
        at.NATURALS_BEFORE_WILDS: rules.naturals_before_wilds,
        at.WILD_BONUS: rules.wild_bonus,
        at.ALL_TWOS_BONUS: rules.all_twos_bonus,
        at.FOUR_JOKERS_BONUS: rules.four_jokers_bonus,
        at.HELD_PENALTY: rules.held_penalty,
        at.HELD_TOO_MANY: rules.held_too_many,
        at.TURN_CARD: rules.turn_card,
        at.FIRST_TALON: rules.first_talon,
        at.SECOND_TALON: rules.second_talon,
        **{at.THREE_BONUSES + count: bonus for count, bonus in enumerate(rules.three_bonuses, 1)},
        **{SPECIAL_HANDS[key]: hand.value for key, hand in hands.played(rules).items() if key in SPECIAL_HANDS},
    }


SIMULATION = Simulation(
    settings=settings,
    inputs=frozenset(
        {
            "next hand",
            "their need",
            "they lack",
            "unseen",
            "sevens",
            "unseen wilds",
            "unseen black threes",
            "our black threes",
            "their black threes",
            "our wild meld",
            "their wild meld",
            "our unfinished",
            "their unfinished",
            "our cards",
            "their cards",
            "reserve",
            "next reserve",
            "partner reserve",
            "previous reserve",
            "rule of five",
            "out unfinished",
            "special hands",
        }
    ),
    weights=Path(__file__).with_name("weights.npz"),
    shares={"american": 50},
    fit=Fit(lead=1.0, outlook=1.04, floor=1359, per_stock=2045, per_point=61, still_to_score=1240),
    swing=420,
    price=0.22,
)
