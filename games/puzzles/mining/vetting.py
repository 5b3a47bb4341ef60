"""Whether one idea is clearly best in a position.

Every sensible play is tried in the same imagined deals, to the solver's next discard. If all the good ones share an
idea and the rest are far behind, the best is then set against the nearest of the rest in fresh deals.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

from games.bots.mind import Play
from games.engine.rules import Rules

from ..answers import ending, melded
from .choices import Choice

DEALS = (16, 32)
PRICE_IN_DEALS = 16  # what the adviser's own price counts for
OUT_OF_THE_RACE = 350  # points behind
# Of the margin that is asked for: the share that must show before each batch of deals, and in the fresh ones.
PROMISED, CONFIRMED = (0.6, 0.9), 0.7
SURE = 2.3  # standard errors. It is more than two, since the deals are looked at several times.
# The batches of fresh deals, and how many of the solver's turns each lasts: where play-outs are quick, and where slow.
# Playing each round to its end would take ten times the work to be as sure. `games.measure.puzzles` does so for all.
QUICK, SLOW = ((32, 32, 64), 2), ((12, 12, 24), 1)
FEWEST_WRONG_DISCARDS = 4  # where two are right

Idea = Callable[[Play], bool]
Ideas = Callable[[list[Play]], Iterable[Idea]]  # of the plays, the best first


class Weighed(NamedTuple):
    play: Play
    loss: float


class Vetted(NamedTuple):
    weighed: list[Weighed]  # the best first
    idea: Idea
    nearest_wrong: Weighed
    margin: int  # that was asked for

    @property
    def best(self) -> Play:
        return self.weighed[0].play


def ideas_in(choice: Choice, plays: list[Play]) -> Iterator[Idea]:
    """What the good plays may have in common: their last move, their melds or one of them, or staying in."""
    rules, best = choice.view.rules, plays[0]
    endings = list(dict.fromkeys(ending(rules, play.moves) for play in plays))
    yield lambda play: ending(rules, play.moves) == endings[0]
    if choice.view.phase != "play" or best.moves[-1].do == "out":
        return
    yield lambda play: melded(rules, play.moves) == melded(rules, best.moves)
    for card in melded(rules, best.moves):
        yield partial(_melds, rules, card)
    if len(endings) >= 2 + FEWEST_WRONG_DISCARDS:
        yield lambda play: ending(rules, play.moves) in endings[:2]
    yield lambda play: play.moves[-1].do != "out"


def _melds(rules: Rules, card: tuple[str, str], play: Play) -> bool:
    return card in melded(rules, play.moves)


def _clear_idea(plays: Sequence[Play], values: Sequence[float], ideas: Ideas, margin: int) -> Vetted | None:
    losses = (max(values) - value for value in values)
    weighed = sorted(map(Weighed, plays, losses), key=lambda one: one.loss)
    for idea in ideas([one.play for one in weighed]):
        wrong = [one for one in weighed if not idea(one.play)]
        if wrong and wrong[0].loss >= margin:
            return Vetted(weighed, idea, wrong[0], margin)
    return None


def vet(choice: Choice, plays: list[Play], ideas: Ideas, margin: int, rng: Random) -> Vetted | None:
    """Every play without the idea must trail by so many points. Where play-outs are slow, prices stand in for them."""
    values = np.array([play.value for play in plays])
    known = PRICE_IN_DEALS
    for deals, share in zip(DEALS, PROMISED, strict=True) if choice.adviser.plays_out_quickly() else ():
        if not _clear_idea(plays, values.tolist(), ideas, round(share * margin)):
            return None
        racing = np.flatnonzero(values > values.max() - OUT_OF_THE_RACE)
        if len(racing) > 1:
            found = np.mean(choice.adviser.played_out([plays[place] for place in racing], deals, 1, rng), axis=0)
            found += values[racing].mean() - found.mean()  # Only the gaps between them are learned.
            values[racing] = (known * values[racing] + deals * found) / (known + deals)
            known += deals
    return _clear_idea(plays, values.tolist(), ideas, margin)


def confirm(choice: Choice, vetted: Vetted, rng: Random) -> list[int] | None:
    """The gain, its standard error and the deals, if it is sure."""
    batches, turns = QUICK if choice.adviser.plays_out_quickly() else SLOW
    pair = [vetted.best, vetted.nearest_wrong.play]
    gains = list[float]()
    for deals in batches:
        gains += [one - other for one, other in choice.adviser.played_out(pair, deals, turns, rng)]
        gain, swing = fmean(gains), stdev(gains)
        error = swing / sqrt(len(gains))
        if gain >= max(SURE * error, CONFIRMED * vetted.margin):
            return [round(gain), round(error), len(gains)]
        if gain < max(SURE * swing / sqrt(sum(batches)), CONFIRMED * vetted.margin) * 2 / 3:
            break
    return None
