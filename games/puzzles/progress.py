"""A player's puzzle rating, which follows from her first answers and is not stored; and which puzzle comes next."""

from datetime import date
from random import SystemRandom
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.bots.rating import Estimate, after_match
from games.models import PuzzleTry, Rating

from .collection import Puzzle, collection_of

START = Estimate(mean=1200, doubt=250)
EASY_AT_FIRST = 3
NEAREST = 8  # puzzles, among which the next is drawn
HARDEST_OF_A_DAY = 1600


class Standing(NamedTuple):
    rating: int
    change: int  # by the latest puzzle
    tried: int
    solved: int

    @property
    def is_provisional(self) -> bool:
        return self.tried < Rating.PROVISIONAL_MATCHES


def answered(user: User, preset: str) -> QuerySet[PuzzleTry]:
    return user.puzzle_tries.filter(preset=preset, first_answered_at__isnull=False)


def due(user: User, preset: str) -> list[Puzzle]:
    """Those that she missed, and that have waited long enough."""
    entries = collection_of(preset).entries
    missed = answered(user, preset).filter(due_at__lte=timezone.now()).order_by("due_at")
    return [entries[key] for key in missed.values_list("puzzle", flat=True) if key in entries]


def standing(user: User, preset: str) -> Standing:
    rated = answered(user, preset).filter(rating__isnull=False).order_by("first_answered_at", "pk")
    results = list(rated.values_list("rating", "was_right_at_first"))
    before = estimate = START
    for rating, was_right in results:
        before, estimate = estimate, after_match(estimate, [], [rating or 0], was_right)
    change = round(estimate.mean) - round(before.mean)
    return Standing(round(estimate.mean), change, len(results), sum(was_right for _, was_right in results))


def next_puzzle(user: User, preset: str, theme: str = "") -> Puzzle | None:
    """One that is due, or else a new one near her rating, or else the one that she met longest ago."""
    pool = {one.id: one for one in collection_of(preset).puzzles if theme in ("", one.theme)}
    if returning := [puzzle for puzzle in due(user, preset) if puzzle.id in pool]:
        return returning[0]
    met = list(answered(user, preset).order_by("set_at").values_list("puzzle", flat=True))
    new = [pool[key] for key in pool.keys() - set(met)]
    if not new:
        return next((pool[key] for key in met if key in pool), None)
    own = standing(user, preset)
    wants_easy = own.tried < EASY_AT_FIRST
    new.sort(key=lambda puzzle: (wants_easy and not puzzle.is_easy, abs(puzzle.rating - own.rating)))
    return SystemRandom().choice(new[:NEAREST])


def of_the_day(preset: str, day: date) -> Puzzle:
    """The same for everybody. An id is a digest, so their order is a shuffle."""
    fair = [one for one in collection_of(preset).puzzles if not one.is_easy and one.rating <= HARDEST_OF_A_DAY]
    return sorted(fair, key=lambda one: one.id)[day.toordinal() % len(fair)]
