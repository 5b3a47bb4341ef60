"""The three levels are one way of playing. The weaker ones see less."""

from random import Random

from games.engine.moves import Move
from games.engine.view import View

from .play import choose
from .style import Style, tuned

CLUB_OVERSIGHT = 0.25
# It hardly looks at the pile, spends wild cards freely, even on a clean meld, and goes out when it can.
BEGINNER = Style(wild=15, pair=25, needed_clean=0, danger=0, out=9999, oversight=0.9, memory=False)


def beginner(view: View, rng: Random) -> Move:
    return choose(view, rng, BEGINNER)


def club(view: View, rng: Random) -> Move:
    return choose(view, rng, tuned()._replace(oversight=CLUB_OVERSIGHT, memory=False))


def expert(view: View, rng: Random) -> Move:
    return choose(view, rng, tuned())
