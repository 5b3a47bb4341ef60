"""What the coach says of one round: the turns that cost points, and those that were well found.

The game's adviser prices the play made and the best that it finds. The widest gaps are then tried in imagined deals,
and the coach speaks only if the gain stands clear of that trial's noise.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple, NotRequired, TypedDict

from games.bots.levels import by_habit
from games.bots.mind import Play
from games.coach.merits.safety import SAFER
from games.engine.game import Bot
from games.engine.moves import Move
from games.engine.round import apply
from games.engine.state import State
from games.engine.view import view_of

from . import trial
from .adviser import Adviser, adviser_for
from .causes import main_cause
from .decisions import Decision, decisions, is_complete
from .outlook import winning_chances

# Stored with each round. The first coach stored none.
EDITION = 2
WORTH_TRYING, WORTH_SAYING, WORTH_PRAISE = 45, 40, 70
DEALS, MOST_DEALS = 30, 90  # at a time, and in all for one remark
# How many deals a round may use, which bounds the time that a review takes.
DEALS_A_ROUND, OF_THOSE_FOR_PRAISE = 420, 60
# Picking the widest gaps overstates them. `python -m games.measure.coach` shows by how much.
MODESTY = 0.85
# A difference between two plays in how often something was seen is told from this share of the deals.
WORTH_TELLING = 0.2
GOOD_SIGHTS = (trial.PILE_WON, trial.CANASTA)
DECISIVE = 0.3  # stakes


class Note(TypedDict):
    """In praise, `plan` is what was played, and `against` what habit would have played."""

    move: int  # the first of the decision, counting from 1
    better: dict[str, Any]  # the first move of `plan`
    loss: int
    reason: dict[str, Any]  # empty if no single fact tells the two apart
    plan: NotRequired[list[dict[str, Any]]]
    against: NotRequired[list[dict[str, Any]]]
    seen: NotRequired[dict[str, Any]]


class RoundReview(TypedDict):
    judged: int
    notes: list[Note]
    chances: list[float]  # team 0's, after each turn
    other_chances: NotRequired[list[list[float]]]  # the other teams'. Reviews of two teams need not have them.
    praise: NotRequired[list[Note]]
    edition: NotRequired[int]


class Contrast(NamedTuple):
    decision: Decision
    adviser: Adviser
    better: Play
    other: Play

    @property
    def gap(self) -> float:
        """Points say nothing where the better play does worse for the match."""
        fair = self.better.stakes > self.other.stakes - DECISIVE and not self.adviser.is_same(self.better, self.other)
        return self.better.value - self.other.value if fair else 0


def play_of(bot: Bot, state: State, rng: Random) -> list[Move]:
    """How that bot would decide."""
    moves = list[Move]()
    while True:
        moves.append(bot(view_of(state, state.turn), rng))
        before = state
        state = apply(state, moves[-1])
        if is_complete(before, moves[-1], state):
            return moves


def contrast(decision: Decision) -> Contrast | None:
    """The best play beside the one made, if there was a choice."""
    adviser = adviser_for(view_of(decision.state, decision.state.turn))
    if decision.moves[0].do in ("draw", "pass") and not adviser.may_take():
        return None
    played = adviser.priced(decision.moves)
    return Contrast(decision, adviser, adviser.best(played), played)


def _tried(one: Contrast, least: float, most_deals: int) -> tuple[Note | None, int]:
    """Also how many deals it took."""
    found = trial.no_trial()
    rng = Random(one.decision.number)
    while len(found.gains) < most_deals:
        one.adviser.try_both(found, (one.better, one.other), DEALS, rng)
        gain, noise = (one.gap + found.gain) / 2, found.error / 2
        if gain >= max(least / MODESTY, 2 * noise) and found.gain > found.error:
            return _note(one, 5 * round(MODESTY * gain / 5), found), len(found.gains)
        if gain + noise < least / MODESTY or found.gain + found.error < 0:
            break
    return None, len(found.gains)


def _note(one: Contrast, gain: int, found: trial.Trial) -> Note:
    deals = len(found.gains)
    lost = found.seen[trial.PILE_LOST]
    reason = main_cause(one.adviser, one.better, one.other, ruled_out=() if lost[0] < lost[1] else SAFER)
    plan, against = ([move.to_json() for move in play.moves] for play in (one.better, one.other))
    note = Note(move=one.decision.number, better=plan[0], loss=gain, reason=reason, plan=plan, against=against)
    margins = {sight: (a - b) * (1 if sight in GOOD_SIGHTS else -1) for sight, (a, b) in found.seen.items()}
    if "out" in (one.better.moves[-1].do, one.other.moves[-1].do):
        margins = {trial.THEY_GO_OUT: margins[trial.THEY_GO_OUT], trial.CANASTA: margins[trial.CANASTA]}
    telling = [sight for sight in margins if found.seen[sight] != [deals, 0]]  # That would follow from the play itself.
    if telling and margins[sight := max(telling, key=margins.__getitem__)] >= WORTH_TELLING * deals:
        note["seen"] = {"sight": sight, "deals": deals, "with": found.seen[sight][0], "without": found.seen[sight][1]}
    return note


def _widest(contrasts: list[Contrast], least: float, deals: int) -> Iterator[Note]:
    """At most one note a turn."""
    turns = set()
    for one in sorted(contrasts, key=lambda one: -one.gap):
        if one.gap >= max(least, WORTH_TRYING) and deals >= DEALS and one.decision.turn not in turns:
            note, used = _tried(one, least, min(deals, MOST_DEALS))
            deals -= used
            if note:
                turns.add(one.decision.turn)
                yield note


def judge(decision: Decision) -> Note | None:
    one = contrast(decision)
    return next(_widest([one] if one else [], WORTH_SAYING, MOST_DEALS), None)


def review_round(states: Sequence[State], moves: Sequence[Move], seat: int) -> RoundReview:
    contrasts = [one for decision in decisions(states, moves, seat) if (one := contrast(decision))]
    costly = {one.decision.turn for one in contrasts if one.gap >= WORTH_SAYING / 2}
    finds = [
        one._replace(better=one.other, other=one.adviser.priced(play_of(by_habit, one.decision.state, Random(0))))
        for one in contrasts
        if one.decision.turn not in costly
    ]
    notes = _widest(contrasts, WORTH_SAYING, DEALS_A_ROUND - OF_THOSE_FOR_PRAISE)
    praise = _widest(finds, WORTH_PRAISE, OF_THOSE_FOR_PRAISE)
    chances, *other_chances = winning_chances(states)
    return RoundReview(
        judged=len({one.decision.turn for one in contrasts}),
        notes=sorted(notes, key=lambda note: note["move"]),
        chances=chances,
        other_chances=other_chances,
        praise=sorted(praise, key=lambda note: note["move"]),
        edition=EDITION,
    )
