"""From a position with a clear answer to a puzzle: its reason, its confirmation, its theme and its rating."""

import hashlib
import json
from collections.abc import Sequence
from math import log2
from random import Random

from games.bots.levels import club, expert
from games.bots.mind import Play
from games.coach.advice.causes import main_cause
from games.coach.merits.rule import Merit
from games.coach.merits.weighing import BARE
from games.engine.moves import Move

from ..answers import AS_GOOD, loss_of
from ..claims import CLAIMS
from ..collection import SEAT, Puzzle, Tried
from ..themes import theme_of
from .choices import Choice
from .rounds import Place
from .vetting import Vetted, confirm

# A rating begins from the weakest bot that solves the puzzle.
BY_BEGINNER, BY_CLUB, BY_EXPERT, BY_NO_BOT = 950, 1400, 1650, 1850
FOR_A_FURTHER_MOVE, MOST_FURTHER_MOVES = 70, 3
FOR_HALF_THE_MARGIN, USUAL_MARGIN, WIDEST_MARGIN = 150, 300, 1200


def _compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def _as_json(moves: Sequence[Move]) -> list[dict[str, object]]:
    return [move.to_json() for move in moves]


def _tried(vetted: Vetted) -> list[Tried]:
    return [Tried(one.play.moves, round(one.loss)) for one in vetted.weighed]


def solves(choice: Choice, vetted: Vetted, play: Play) -> bool:
    return loss_of(choice.adviser, _tried(vetted), play.moves) < AS_GOOD


def teaching_reason(choice: Choice, best: Play, other: Play) -> Merit:
    reason = main_cause(choice.adviser, best, other)
    return reason if reason and reason["code"] not in BARE else {}


def theme_for(choice: Choice, best: Play, other: Play) -> str:
    """Empty if the coach has no reason."""
    reason = teaching_reason(choice, best, other)
    return theme_of(reason, choice.outcome(best), choice.outcome(other)) if reason else ""


def _rating(choice: Choice, vetted: Vetted, is_easy: bool) -> int:
    bots = {BY_CLUB: club, BY_EXPERT: expert}
    solvers = (base for base, bot in bots.items() if solves(choice, vetted, choice.play_of(bot)))
    base = BY_BEGINNER if is_easy else next(solvers, BY_NO_BOT)
    further_moves = min(MOST_FURTHER_MOVES, len(vetted.best.moves) - 1)
    halvings = log2(USUAL_MARGIN / min(WIDEST_MARGIN, vetted.nearest_wrong.loss))
    return 10 * round((base + FOR_A_FURTHER_MOVE * further_moves + FOR_HALF_THE_MARGIN * halvings) / 10)


def puzzle_at(
    place: Place, vetted: Vetted, tempting: Play, rng: Random, is_easy: bool = False, claim: str = ""
) -> Puzzle | None:
    """If it has a reason, and fresh deals confirm it. The seats are turned, so that the solver has the first."""
    one, made, choice = place
    rules, start = choice.view.rules, one.states[0]
    theme = theme_for(choice, vetted.best, tempting)
    decides_the_match = any(weighed.play.stakes for weighed in vetted.weighed)
    if decides_the_match or not theme or not (confirmed := confirm(choice, vetted, rng)):
        return None
    deck, moves = " ".join(one.deck), _compact(_as_json(one.moves[:made]))
    puzzle = Puzzle(
        id=hashlib.sha256(f"{deck}{moves}".encode()).hexdigest()[:8],
        preset=rules.name,
        number=start.number,
        scores=[start.scores[team] for team in rules.teams_from(choice.view.team)],
        dealer=(choice.view.dealer - choice.view.seat + SEAT) % rules.players,
        deck=deck,
        moves=moves,
        tried=_compact([(_as_json(moves), loss) for moves, loss in _tried(vetted)]),
        tempting=[choice.adviser.is_same(weighed.play, tempting) for weighed in vetted.weighed].index(True),
        reason={},
        theme=CLAIMS[claim].theme if claim else theme,
        rating=_rating(choice, vetted, is_easy),
        is_easy=is_easy,
        claim=claim,
        confirmed=confirmed,
    )
    turned = Choice(puzzle.state)  # A reason names seats and teams.
    best, other = (turned.adviser.priced(play.moves) for play in (vetted.best, tempting))
    reason = teaching_reason(turned, best, other)
    return puzzle._replace(reason=reason) if reason else None
