"""What the simulator and the network are told of this game."""

from pathlib import Path

from games.bots.chances import Fit
from games.bots.simulation import Simulation
from games.bots.simulator import layout as at
from games.engine.rules import Rules

from .rules import hand_and_foot


def settings(given: Rules) -> dict[int, int]:
    rules = hand_and_foot(given)
    return {
        at.ALWAYS_FROZEN: True,
        at.WILD_MELDS: ("no", "allowed", "required").index(rules.wild_books),
        at.LONG_MELDS: rules.add_to_books,
        at.LAST_DISCARD: rules.last_discard,
        at.LAYS_RED: rules.red_threes == "bonus",
        at.REACH: rules.pile_cards or len(rules.deck()),
        at.CLEAN_NEEDED: rules.clean_books,
        at.DIRTY_NEEDED: rules.dirty_books,
        at.RED_PENALTY: rules.red_three_bonus if rules.red_threes == "bonus" else rules.red_three_penalty,
        at.BLACK_PENALTY: rules.black_three_penalty,
        at.HAS_FOOT: True,
        at.MAKES_BOOKS: True,
        at.FEWER_WILDS: True,
        at.THREES_ARE_A_BURDEN: True,
        at.THREES_NEED: 0,
        at.WILD_BONUS: rules.wild_bonus,
        at.ALL_TWOS_BONUS: rules.wild_bonus,
        at.FOUR_JOKERS_BONUS: rules.wild_bonus,
    }


SIMULATION = Simulation(
    settings=settings,
    inputs=frozenset(
        {
            "next hand",
            "their need",
            "they lack",
            "our books",
            "their books",
            "unseen of many",
            "black threes",
            "red threes",
            "pile wilds",
            "pile black threes",
            "pile red threes",
            "top blocks",
            "we lack clean",
            "they lack clean",
            "we lack dirty",
            "our wild meld",
            "their wild meld",
            "reserve",
            "next reserve",
            "partner reserve",
            "previous reserve",
            "max wilds",
            "wild melds",
            "long melds",
            "last discard",
            "lays red",
            "reach",
            "red penalty",
            "black penalty",
        }
    ),
    weights=Path(__file__).with_name("weights.npz"),
    shares={"hand-and-foot": 44},
    fit=Fit(lead=1.0, outlook=1.25, floor=130, per_stock=900, per_point=45, still_to_score=0),
    swing=220,
    price=0.3,
)
