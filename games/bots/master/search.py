"""Choosing a play by trying the best few in the same imagined deals, each until the seat's next discard.

The network's price counts as so many deals. The deals then double for as long as a rival's chance of turning out
better is worth the work, so most thought goes into close decisions with much at stake.
"""

from itertools import takewhile
from math import sqrt
from random import Random
from statistics import NormalDist

import numpy as np

from games.engine.view import View

from ..expert.judge import Option
from ..expert.network import Floats
from ..expert.stakes import stakes
from ..simulation import simulation_of
from ..simulator import layout as at
from ..simulator.layout import Position
from .plans import Plan, outcome, plans
from .playouts import playouts_of
from .reading import odds_of
from .worth import Worth

MOST_PLANS = 7
FIRST_DEALS = 12
NETWORK_IN_DEALS = 16
# What each card of the pile adds to `Simulation.swing`, until the deals show how far a gap swings.
SWING_A_CARD = 16
# For one move, in options priced. After each meld it is a share of that, so that a whole turn is bounded.
MOST_WORK, SHARE_AFTER_A_MELD = 90_000, 0.5
WORK_A_PLAYOUT = 70  # until the first deals show it

LIKELY = 0.7  # of a result from 1 to -1

_normal = NormalDist()


def _expected_gain(gap: float, swing: float, done: int, more: int) -> float:
    """Of trying a play that trails by that gap in more deals.

    >>> round(_expected_gain(0, 400, 0, 16)), round(_expected_gain(100, 400, 0, 16))
    (28, 3)
    """
    known = NETWORK_IN_DEALS + done
    shift = swing * sqrt(1 / known - 1 / (known + more))
    return shift * _normal.pdf(gap / shift) - gap * _normal.cdf(-gap / shift)


def _for_the_match(view: View, found: list[Plan]) -> list[Plan]:
    """No number of points outweighs winning the match now, or not losing it yet."""
    results = [stakes(view, plan.last) for plan in found]
    winning = [plan for plan, result in zip(found, results, strict=True) if result > LIKELY]
    not_losing = [plan for plan, result in zip(found, results, strict=True) if result > -LIKELY]
    return winning[:1] or not_losing or found


def _rivals(found: list[Plan], worth: Worth) -> list[Plan]:
    """The best few, and the best of each kind: the network errs most between plays that differ much."""
    ranked = sorted(found, key=lambda plan: -worth.of_option(plan.last))
    kinds = {(plan.first.step[at.STAGE], plan.last.step[at.STAGE]): plan for plan in reversed(ranked)}
    return ranked[:MOST_PLANS] + [plan for plan in ranked[MOST_PLANS:] if plan in kinds.values()]


def _estimates(prices: Floats, tried: Floats) -> Floats:
    estimates: Floats = (NETWORK_IN_DEALS * prices + tried.sum(0)) / (NETWORK_IN_DEALS + len(tried))
    return estimates


def _worth_trying(prices: Floats, tried: Floats, usual_swing: float, more: int, price: float) -> list[int]:
    """The leader comes first."""
    estimates = _estimates(prices, tried)
    leader = int(estimates.argmax())
    gaps = estimates[leader] - estimates
    squares = ((tried[:, [leader]] - tried - gaps) ** 2).sum(0)
    swings = np.sqrt((NETWORK_IN_DEALS * usual_swing**2 + squares) / (NETWORK_IN_DEALS + len(tried)))
    gains = [_expected_gain(gap, swing, len(tried), more) for gap, swing in zip(gaps, swings, strict=True)]
    return [leader, *(number for number, gain in enumerate(gains) if number != leader and gain > price * more)]


def _usual_swing(view: View, seen: Position, rivals: list[Plan]) -> float:
    swing = simulation_of(view.rules.game).swing + SWING_A_CARD * seen[at.STAKE]
    may_go_out = any(plan.last.step[at.STAGE] == at.OUT for plan in rivals)
    return 2 * swing if may_go_out else swing


def _melds_this_turn(view: View) -> int:
    this_turn = takewhile(lambda event: event.kind != "discard", reversed(view.log))
    return sum(event.kind == "meld" for event in this_turn)


def best(view: View, seen: Position, effort: float, rng: Random) -> Option:
    """The first step of the best play."""
    playouts = playouts_of(view.rules.game)
    price = simulation_of(view.rules.game).price * playouts.SLOWNESS / effort
    most_work = int(effort * MOST_WORK * SHARE_AFTER_A_MELD ** _melds_this_turn(view) / playouts.SLOWNESS)
    worth = Worth(view, seen)
    rivals = _rivals(_for_the_match(view, plans(view, seen, playouts)), worth)
    prices = np.array([worth.of_option(plan.last) for plan in rivals], np.float32)
    tried = np.zeros((0, len(rivals)), np.float32)
    usual_swing = _usual_swing(view, seen, rivals)
    dealer = np.random.default_rng(rng.getrandbits(64))
    odds = None
    work, work_a_playout = 0, WORK_A_PLAYOUT
    while True:
        more = max(FIRST_DEALS, len(tried))
        kept = _worth_trying(prices, tried, usual_swing, more, price)
        rivals, prices, tried = [rivals[number] for number in kept], prices[kept], tried[:, kept]
        more = min(more, (most_work - work) // (work_a_playout * len(rivals)))
        if more < FIRST_DEALS or len({outcome(plan.first.step) for plan in rivals}) == 1:
            return rivals[0].first
        odds = odds_of(seen) if odds is None else odds
        played = playouts.played([plan.last.step for plan in rivals], odds, more, 1, dealer)
        tried = np.concatenate([tried, worth.of_results(played.results)])
        work += played.work
        work_a_playout = 1 + played.work // (more * len(rivals))
