"""The queue of reviews that the coach works through, a round at a time."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.bots.coach import RoundReview
from games.engine.moves import Move
from games.engine.state import State
from games.models import Review, Seat

from .rounds import reel

# A round that was claimed and never saved, because its server died, is claimed again after this long.
LEASE = timedelta(seconds=30)


class Job(NamedTuple):
    review: Review
    seat: int
    states: list[State]
    moves: list[Move]


def request(seat: Seat) -> Review:
    return Review.objects.get_or_create(seat=seat)[0]


def claim() -> Job | None:
    now = timezone.now()
    review = Review.objects.filter(due_at__lte=now).order_by("due_at").select_related("seat__match").first()
    if review is None or not Review.objects.filter(pk=review.pk, due_at=review.due_at).update(due_at=now + LEASE):
        return None
    match = review.seat.match
    played = reel(match, match.rounds.get(number=review.rounds_done + 1))
    return Job(review, review.seat.index, played.states, played.moves)


def save(job: Job, verdict: RoundReview) -> None:
    review, done = job.review, job.review.rounds_done + 1
    Review.objects.filter(pk=review.pk, rounds_done=review.rounds_done).update(
        rounds=[*review.rounds, verdict],
        rounds_done=done,
        due_at=None if done >= review.seat.match.round_number else timezone.now(),
    )
