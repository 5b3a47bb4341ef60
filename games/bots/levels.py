"""The levels of play, in any game."""

from random import Random

from games.engine.game import Bot, game_of
from games.engine.moves import Move
from games.engine.view import View

from .match_stakes import asks
from .mind import Taste, mind_of


def by_habit(view: View, rng: Random) -> Move:
    """No level of the site's: see `Game.by_habit`."""
    return game_of(view.rules).by_habit(view, rng)


def beginner(view: View, rng: Random) -> Move:
    move = game_of(view.rules).beginner(view, rng)
    return move._replace(ask=asks(view, mind_of(view.rules).stakes(view, move))) if move.do == "out" else move


def club(view: View, rng: Random) -> Move:
    return mind_of(view.rules).move(view, rng, forgetful=True)


def expert(view: View, rng: Random, taste: Taste = "nothing") -> Move:
    return mind_of(view.rules).move(view, rng, taste=taste)


def master(view: View, rng: Random, effort: float = 1.0) -> Move:
    return mind_of(view.rules).searched_move(view, rng, effort)


LEVELS: dict[str, Bot] = {"beginner": beginner, "club": club, "expert": expert, "master": master}
