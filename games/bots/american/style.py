"""What a bot thinks things are worth, in points unless a comment says otherwise."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

TUNED = Path(__file__).with_name("style.json")


class Style(NamedTuple):
    """The defaults are guesses, from which tuning starts."""

    # Sevens, aces and wild cards
    reach: float = 0.8  # the share of the cards still to come that will be in time
    start_cost: float = 800  # what starting sevens or aces must be expected to gain
    wild_start_cost: float = 1000
    relief: float = 400  # starting them gets three or more out of the hand
    hope: float = 0.3  # the share of a canasta's chance that counts before it is started
    shed: float = 100  # for discarding one of three or more
    shed_late: float = 600
    shed_pair: float = 10
    # The opening
    opening: float = 1200
    opening_late: float = 600
    opening_wild: float = 120
    opening_card: float = 25
    opening_points: float = 1.0  # for each point of a pair that is kept before the opening
    pairs_chance: float = 0.25  # for each card that a special hand lacks
    shape_chance: float = 0.2
    patience: float = 1.0  # how much of a special hand's promise an opening throws away
    # Melds
    hand_kept: float = 4  # cards
    pair_kept_for: float = 7  # cards in the pile
    wilds_hoarded: float = 4  # cards
    natural_chance: float = 0.7  # at which a natural canasta is waited for
    # The pile
    take: float = 30
    take_card: float = 50
    take_threatened: float = 25  # a card, when the others can go out
    # Discards
    keep_pair: float = 60
    keep_more: float = 50
    keep_fitting: float = 120
    keep_unseen: float = 4  # for each card of the rank that may still come
    keep_dead: float = 0
    keep_pair_for_pile: float = 3  # for each card in the pile
    danger: float = 100
    danger_card: float = 60
    danger_unopened: float = 0.4  # factors, from here to `danger_declined`
    danger_melded: float = 0.5
    danger_special: float = 0.6
    danger_declined: float = 0.4
    # Going out
    out: float = 400
    out_stock: float = 10  # for each card of the stock that goes unplayed
    # What sets the levels apart. These are not tuned.
    blur: float = 0
    memory: bool = True


@cache
def tuned() -> Style:
    return Style(**json.loads(TUNED.read_text()))
