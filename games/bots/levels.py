"""The site's bots by name."""

from collections.abc import Callable
from random import Random

from games.engine.moves import Move
from games.engine.view import View

from . import beginner
from .judge import best_move
from .network import trained

Bot = Callable[[View, Random], Move]

LEVELS: dict[str, Bot] = {
    "beginner": beginner.choose,
    "club": lambda view, rng: best_move(trained("club"), view),
    "expert": lambda view, rng: best_move(trained("expert"), view),
}


def choose(level: str, view: View, seed: int) -> Move:
    """The same level, view and seed always give the same move."""
    return LEVELS[level](view, Random(seed))
