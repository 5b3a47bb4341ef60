"""Judging an answer to a puzzle. Any that is about as good as the best is right."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.coach.advice.adviser import Adviser, adviser_for
from games.coach.advice.causes import main_cause
from games.coach.merits.knowledge import Knowledge
from games.coach.merits.outcome import Outcome
from games.coach.merits.rule import Merit
from games.engine.game import variant_of
from games.engine.moves import Move
from games.engine.rules import Rules

from .claims import CLAIMS
from .collection import Puzzle, Tried

AS_GOOD = 60  # points


class Judged(NamedTuple):
    is_right: bool
    loss: int
    is_the_best: bool
    against: Sequence[Move]  # what the reason sets the best play against: the answer, if that is wrong
    reason: Merit

    @property
    def is_as_good(self) -> bool:
        return self.loss < AS_GOOD


def ending(rules: Rules, moves: Sequence[Move]) -> tuple[str, str]:
    """What a play ends with, but for suits that do not matter."""
    last = moves[-1]
    return last.do, variant_of(rules).likeness(last.card) if last.do == "discard" and last.card else ""


def melded(rules: Rules, moves: Sequence[Move]) -> Counter[tuple[str, str]]:
    likeness = variant_of(rules).likeness
    laid = [laid for move in moves for laid in (move.take or {}, move.melds)]
    return Counter((key, likeness(card)) for one in laid for key, cards in one.items() for card in cards)


def loss_of(adviser: Adviser, tried: Sequence[Tried], answer: Sequence[Move]) -> int:
    """That of the nearest play that was played out, and what the adviser thinks of the difference."""
    rules = adviser.view.rules
    own = melded(rules, answer)

    def distance(one: Tried) -> tuple[bool, int]:
        other = melded(rules, one.moves)
        return ending(rules, one.moves) != ending(rules, answer), (own - other).total() + (other - own).total()

    nearest = min(tried, key=distance)
    return max(0, round(nearest.loss + adviser.priced(nearest.moves).value - adviser.priced(answer).value))


def judge(puzzle: Puzzle, answer: Sequence[Move]) -> Judged:
    """In a lesson's example it is also right to do as the lesson says."""
    view, tried = puzzle.view, puzzle.plays
    adviser = adviser_for(view)
    best, given = adviser.priced(tried[0].moves), adviser.priced(answer)
    loss = loss_of(adviser, tried, answer)
    follows = CLAIMS[puzzle.claim].verdict(Outcome(Knowledge(view), answer)) if puzzle.claim else None
    is_right = loss < AS_GOOD if follows is None else follows
    own_reason = {} if is_right else main_cause(adviser, best, given)
    if own_reason:
        return Judged(False, loss, False, answer, own_reason)
    return Judged(is_right, loss, adviser.is_same(best, given), tried[puzzle.tempting].moves, puzzle.reason)
