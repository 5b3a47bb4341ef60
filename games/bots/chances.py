"""A side's chance of winning the match, from the scores and from how the round is going."""

from math import exp, sqrt
from typing import NamedTuple

from games.engine.rules import Rules

# Where a match has a number of rounds, each counts as so many points still to go.
POINTS_A_ROUND = 1000


class Moment(NamedTuple):
    """Of one team against another."""

    lead: float  # before this round
    outlook: float  # the lead expected in this round
    to_go: float  # how far the better side still is from the target
    stock: float  # the share of the stock that is left


class Fit(NamedTuple):
    lead: float
    outlook: float
    floor: float
    per_stock: float
    per_point: float
    still_to_score: float


def points_to_go(rules: Rules, number: int, best_score: float) -> float:
    """In that round, for the side with the best score."""
    if rounds := len(rules.fixed_openings) or rules.fixed_rounds:
        return POINTS_A_ROUND * max(0, rounds - number)
    return rules.target - best_score


def spread(to_go: float, stock: float, fit: Fit) -> float:
    """The lead that makes the odds of winning e to 1. It is wider the more there is left to play."""
    later = max(0.0, to_go - fit.still_to_score * stock)
    return sqrt(fit.floor**2 + fit.per_stock**2 * stock + fit.per_point**2 * later)


def chance(moment: Moment, fit: Fit) -> float:
    """A logistic curve of the expected lead."""
    lead = fit.lead * moment.lead + fit.outlook * moment.outlook
    return 1 / (1 + exp(-max(-30, min(30, lead / spread(moment.to_go, moment.stock, fit)))))
