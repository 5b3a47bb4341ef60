"""The three levels are one way of playing, with more or less care."""

from random import Random

from games.engine.moves import Move
from games.engine.view import View

from .play import choose
from .style import Style, tuned

CLUB_BLUR = 350
# It is too hopeful of sevens, aces and wilds, hardly cares for the pile, lays down whatever it can, never waits for a
# natural canasta or a special hand, and forgets the discards.
BEGINNER = Style(
    reach=1.8, start_cost=-400, take=-50, take_card=12, danger=0, danger_card=5, hand_kept=2, pair_kept_for=99,
    natural_chance=2, patience=0, blur=400, memory=False,
)  # fmt: skip


def beginner(view: View, rng: Random) -> Move:
    return choose(view, rng, BEGINNER)


def club(view: View, rng: Random) -> Move:
    return choose(view, rng, tuned()._replace(blur=CLUB_BLUR, memory=False))


def expert(view: View, rng: Random) -> Move:
    return choose(view, rng, tuned())
