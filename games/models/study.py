"""What is worked out from finished play."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from .match import Seat


class Rating(models.Model):
    """An OpenSkill estimate, kept on a scale that starts at 1500."""

    START = 1500.0
    START_DOUBT = 350.0
    PROVISIONAL_MATCHES = 10

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings")
    preset = models.CharField(max_length=30)
    mu = models.FloatField(default=START)
    sigma = models.FloatField(default=START_DOUBT)
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "preset"], name="one_rating_per_preset")]
        indexes = [models.Index(fields=["preset", "-mu"], name="rating_leaders")]

    def __str__(self) -> str:
        return f"{self.value}{'?' * self.provisional}"

    @property
    def value(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.matches < self.PROVISIONAL_MATCHES


class Review(models.Model):
    """The coach's verdict on one seat, saved a round at a time so that a restart loses one round at most."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="review")
    rounds_done = models.PositiveSmallIntegerField(default=0)
    rounds = models.JSONField(default=list)  # `games.bots.coach.RoundReview`s
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)  # None once it is over
    tries = models.PositiveSmallIntegerField(default=0)  # at the round after those done
    failed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"review of seat {self.seat_id}"

    @property
    def is_complete(self) -> bool:
        return self.due_at is None and not self.failed
