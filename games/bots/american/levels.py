"""The three levels are one way of playing, with more or less care."""

from random import Random

from games.engine.moves import Move
from games.engine.view import View

from .play import choose
from .style import Style, tuned

CLUB_BLUR = 350
# It is timid: it leaves all but a huge pile, starts sevens or aces only when sure, never waits for a natural canasta or
# a special hand, and goes out when it can. A reckless beginner would score below zero, and its matches never end.
BEGINNER = Style(
    start_cost=2000, hope=0, take=-1000, take_card=25, danger=0, danger_card=5, hand_kept=2, pair_kept_for=99,
    natural_chance=2, patience=0, out=9999, blur=450, memory=False,
)  # fmt: skip


def beginner(view: View, rng: Random) -> Move:
    return choose(view, rng, BEGINNER)


def club(view: View, rng: Random) -> Move:
    return choose(view, rng, tuned()._replace(blur=CLUB_BLUR, memory=False))


def expert(view: View, rng: Random) -> Move:
    return choose(view, rng, tuned())
