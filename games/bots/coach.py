"""The first coach, which judges single moves of the traditional game with the first network. The site uses `advice`."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.engine.moves import Move
from games.engine.round import apply
from games.engine.view import View, view_of

from .advice.remarks import Note as Note
from .advice.remarks import RoundReview as RoundReview
from .advice.remarks import review_round as review_round
from .candidates import kind_of
from .endgame import after_going_out, match_stakes
from .judge import MATCH_POINTS, forced, options
from .lookahead import imagine, outcome
from .memory import recall
from .network import Network
from .position import encode, taking
from .reasons import reason

WORTH_TESTING = 25
WORTH_SAYING = 35
WORLDS = 40  # at a time, until the answer is clear
MOST_WORLDS = 200
TURNS_AHEAD = 1
TESTS_PER_ROUND = 12


def _worth(network: Network, view: View, move: Move) -> float:
    """What the round is worth after this move, with the rest of the turn played well."""
    if move.do == "out":
        ours, theirs = after_going_out(view, recall(view), move)
        return ours - theirs + MATCH_POINTS * match_stakes(view, ours, theirs)
    if move.do == "take":
        base = encode(view, recall(view))
        return float(network.values((base + taking(view, move.melds, base))[None])[0])
    if move.do == "meld":
        after = view_of(apply(imagine(view, Random(0)), move), view.seat)
        return _worth(network, after, options(network, after)[0].move)
    return next(
        option.value
        for option in options(network, view)
        if option.move.do == move.do and kind_of(option.move.card or "-") == kind_of(move.card or "-")
    )


def gap(network: Network, view: View, move: Move) -> tuple[float, Move]:
    """The points that the network thinks the move loses, and what it would play."""
    best = options(network, view)[0].move
    return _worth(network, view, best) - _worth(network, view, move), best


def judge(network: Network, view: View, move: Move, number: int) -> Note | None:
    if view.phase == "answer" or forced(view):
        return None
    return _test(network, view, move, number, *gap(network, view, move))


def _test(network: Network, view: View, move: Move, number: int, priced: float, best: Move) -> Note | None:
    if priced < WORTH_TESTING:
        return None
    rng, tested = Random(number), list[float]()
    while len(tested) < MOST_WORLDS:
        for world in (imagine(view, rng) for _ in range(WORLDS)):
            tested.append(outcome(network, world, best, TURNS_AHEAD) - outcome(network, world, move, TURNS_AHEAD))
        loss = (priced + fmean(tested)) / 2
        noise = stdev(tested) / sqrt(len(tested)) / 2
        if loss >= max(WORTH_SAYING, 2 * noise) and fmean(tested) > 0:
            return Note(move=number, better=best.to_json(), loss=5 * round(loss / 5), reason=reason(view, move, best))
        if loss + noise < WORTH_SAYING:
            break
    return None
