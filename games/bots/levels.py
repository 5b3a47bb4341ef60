"""The site's bots by name, in any game."""

from random import Random

from games.engine.moves import Move
from games.engine.view import View

from .strategies import Bot as Bot
from .strategies import strategy_of
from .traditional import CLUB_BLUR as CLUB_BLUR
from .traditional import CLUB_BLUR_PER_CARD as CLUB_BLUR_PER_CARD


def _level(name: str) -> Bot:
    return lambda view, rng: strategy_of(view.rules).levels[name](view, rng)


LEVELS: dict[str, Bot] = {name: _level(name) for name in ("beginner", "club", "expert")}
club, expert = LEVELS["club"], LEVELS["expert"]


def choose(level: str, view: View, seed: int) -> Move:
    """The same level, view and seed always give the same move."""
    return LEVELS[level](view, Random(seed))
