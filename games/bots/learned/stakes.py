"""What the end of a round does to the match."""

from collections.abc import Sequence
from itertools import product
from statistics import fmean

from games.engine.scoring import winner
from games.engine.view import View

from ..sim import layout as at
from ..sim import score
from ..sim.turn import ends_round
from .judge import Option

# Ending the match as its winner (or loser) is worth this many points beyond the round's.
MATCH_POINTS = 1500
MEAN_CARD = 14
# How far off the guess at the unseen cards may be, for each team.
DOUBTS = (-60, 0, 60)


def result(view: View, scores: Sequence[float]) -> int:
    """1 if these round scores of the two teams win the match for the viewer, -1 if they lose it, and else 0.

    In duplicate only points count, and a position must be answered alike whatever the score.
    """
    if view.rules.fixed_openings:
        return 0
    won = winner(view.rules, [round(a + b) for a, b in zip(view.scores, scores, strict=True)], view.number)
    return 0 if won is None else 1 if won == view.team else -1


def stakes(view: View, option: Option) -> float:
    """The likely result, from 1 to -1, if the option ends the round."""
    pos = option.judged
    if not ends_round(pos):
        return 0
    partners = (at.seat_at(seat) for seat in range(view.team, view.rules.players, 2) if seat != view.seat)
    unseen = sum(pos[block + at.HAND_SIZE] + pos[block + at.RESERVE_SIZE] for block in partners) * (not pos[at.SHOWN])
    ours = score.on_table(pos, pos[at.US]) - score.in_hand(pos, view.seat, 0) - MEAN_CARD * unseen
    guesses = ((ours + a, ours - option.value + b) for a, b in product(DOUBTS, DOUBTS))
    return fmean(result(view, guess[:: -1 if view.team else 1]) for guess in guesses)


def best_for_the_match(view: View, options: list[Option]) -> Option:
    return max(options, key=lambda option: option.value + MATCH_POINTS * stakes(view, option))
