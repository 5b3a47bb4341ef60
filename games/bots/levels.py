"""The site's bots by name."""

from collections.abc import Callable
from random import Random

from games.engine.cards import WILDS
from games.engine.moves import Move
from games.engine.view import View

from . import beginner
from .judge import best_move, forced, options
from .network import trained

Bot = Callable[[View, Random], Move]

# Club cannot tell moves apart that are closer than this many points, so it errs often but never badly.
CLUB_BLUR = 160


def club(view: View, rng: Random) -> Move:
    if move := forced(view):
        return move
    best, *others = options(trained(), view)
    plain = [option for option in others if option.move.card not in WILDS]  # no wild card is thrown away by mistake
    return max([best, *plain], key=lambda option: option.value + rng.uniform(0, CLUB_BLUR)).move


def expert(view: View, rng: Random) -> Move:
    return best_move(trained(), view)


LEVELS: dict[str, Bot] = {"beginner": beginner.as_a_beginner, "club": club, "expert": expert}


def choose(level: str, view: View, seed: int) -> Move:
    """The same level, view and seed always give the same move."""
    return LEVELS[level](view, Random(seed))
