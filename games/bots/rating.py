"""A player's rating against bots, whose own ratings are fixed. A team is as strong as the mean of its players."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import log, sqrt
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.engine.game import game_of
from games.engine.presets import usual_size
from games.engine.rules import Rules

from .cast import TWINS, offered

# Elo's scale: a team that is 400 points stronger wins ten matches for each that it loses.
SCALE = 400 / log(10)
CLUB_LEVEL = 1500
# How far a player's strength may move from one match to the next.
DRIFT = 15.0
# The bots were rated beside their like, and a mixed team is only roughly its mean.
SPREAD_COSTS = 0.25


class Estimate(NamedTuple):
    mean: float = 1400.0
    doubt: float = 250.0


def of_bots(rules: Rules) -> dict[str, int]:
    """Of the cast and the levels, at any size of that game. It is empty for a game that has not been measured."""
    cast = game_of(rules).bot_ratings.get(usual_size(rules.name), {})
    return {**cast, **{level: cast[twin] for level, twin in TWINS.items() if twin in cast}}


def chance(ours: Sequence[float], theirs: Sequence[float]) -> float:
    """
    >>> round(chance([1700, 1500], [1200, 1200]), 2)
    0.91
    """
    return float(1 / (1 + 10 ** ((fmean(theirs) - fmean(ours)) / 400)))


@cache
def _model(team_size: int) -> PlackettLuce:
    """OpenSkill adds a team's ratings up. With a gamma of one, a result narrows the doubt as far as it warrants."""
    return PlackettLuce(beta=SCALE * team_size / sqrt(2), tau=0, gamma=lambda *anything: 1)


def after_match(before: Estimate, partners: Sequence[int], opponents: Sequence[int], won: bool) -> Estimate:
    model = _model(len(opponents))
    player = model.rating(before.mean, sqrt(before.doubt**2 + DRIFT**2))
    ours = [player, *(model.rating(partner, 1) for partner in partners)]
    theirs = [model.rating(opponent, 1) for opponent in opponents]
    rated = model.rate([ours, theirs], ranks=[float(not won), float(won)])[0][0]
    return Estimate(rated.mu, rated.sigma)


def fair_opponents(own: float, partners: Sequence[str], rules: Rules, played: int) -> tuple[str, ...]:
    """Those of the cast who match that player and these partners, and each other, most evenly.

    Their seats alternate with the matches `played`: whoever sits after a player decides what their discards cost.
    """
    ratings = of_bots(rules)
    ours = [own, *(ratings[partner] for partner in partners)]

    def unevenness(team: Sequence[str]) -> float:
        theirs = [ratings[name] for name in team]
        return abs(fmean(ours) - fmean(theirs)) + SPREAD_COSTS * (max(theirs) - min(theirs))

    others = [name for name in offered(rules) if name not in partners]
    best = min(combinations(others, len(ours) * (rules.teams - 1)), key=unevenness)
    return best[::-1] if played % 2 else best
