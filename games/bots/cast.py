"""The bots that have a name and a style. A seat's `bot` is one of these, or a plain level."""

from functools import partial
from random import Random
from typing import NamedTuple

from games.engine.cards import WILDS
from games.engine.game import Bot, variant_of
from games.engine.moves import DRAW, Move
from games.engine.rules import Rules
from games.engine.view import View

from .levels import LEVELS, beginner, club, expert, master
from .mind import mind_of

OVERLOOKS_THE_PILE, THROWS_AT_RANDOM = 0.4, 0.6


class Character(NamedTuple):
    level: str  # that it builds on, and that records name
    play: Bot


def novice(view: View, rng: Random) -> Move:
    """A beginner who often looks at neither the pile nor the others' melds. It still spares what its team collects."""
    move = beginner(view, rng)
    if move.do == "take" and view.stock and rng.random() < OVERLOOKS_THE_PILE:
        return DRAW
    if move.do == "discard" and rng.random() < THROWS_AT_RANDOM:
        allowed = variant_of(view.rules).discards(view)
        if spare := [card for card in allowed if card not in WILDS and card[0] not in view.ours]:
            return Move("discard", card=rng.choice(spare))
    return move


# From the weakest up, under `standard`.
CAST = {
    "chick": Character("beginner", novice),
    "dodo": Character("beginner", beginner),
    "magpie": Character("expert", partial(expert, taste="the pile")),
    "puffin": Character("club", club),
    "swan": Character("expert", partial(expert, taste="naturals")),
    "swallow": Character("expert", partial(expert, taste="going out")),
    "penguin": Character("expert", partial(expert, taste="freezing")),
    "raven": Character("expert", expert),
    "eagle": Character("master", master),
}
BOTS: dict[str, Bot] = LEVELS | {name: character.play for name, character in CAST.items()}
# The character that plays exactly as each level does.
TWINS = {level: name for name, (level, play) in CAST.items() if play is LEVELS[level]}


def level_of(bot: str) -> str:
    return CAST[bot].level if bot in CAST else bot


def is_offered(bot: str, rules: Rules) -> bool:
    return level_of(bot) != "master" or mind_of(rules).searches_well(rules)


def offered(rules: Rules) -> list[str]:
    """Of the cast."""
    return [name for name in CAST if is_offered(name, rules)]


def choose(bot: str, view: View, seed: int) -> Move:
    """The same bot, view and seed always give the same move."""
    return BOTS[bot](view, Random(seed))


def choose_as_master(view: View, seed: int, effort: float) -> Move:
    return master(view, Random(seed), effort)
