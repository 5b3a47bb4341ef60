"""What is worked out from finished play."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from .match import Match, Seat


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
        return f"{self.value}?" if self.provisional else str(self.value)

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
    rounds = models.JSONField(default=list)  # `games.coach.advice.remarks.RoundReview`s
    due_at = models.DateTimeField(null=True, default=timezone.now, db_index=True)  # None once it is over
    tries = models.PositiveSmallIntegerField(default=0)  # at the round after those done
    failed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"review of seat {self.seat_id}"

    @property
    def is_complete(self) -> bool:
        return self.due_at is None and not self.failed


class Drill(models.Model):
    """A costly decision of a review that a user has practised, with the latest attempt."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drills")
    review = models.ForeignKey(Review, models.CASCADE, related_name="drills")
    round = models.PositiveSmallIntegerField()
    move = models.PositiveIntegerField()
    note = models.JSONField()  # a copy, since the review may be made again
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="drill")  # while its table stands
    begins_at = models.PositiveIntegerField()  # that table's number of moves when it was set
    set_at = models.DateTimeField()
    answer = models.JSONField(default=list)
    grade = models.CharField(max_length=10, blank=True)  # a `games.coach.advice.hints.Grade`, once answered

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "review", "round", "move"], name="one_drill_per_mistake")
        ]

    def __str__(self) -> str:
        return f"round {self.round}, move {self.move} of review {self.review_id}"


class PuzzleTry(models.Model):
    """A puzzle that a user has met: how it first went, when it comes back, and her latest try."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_tries")
    preset = models.CharField(max_length=30)
    puzzle = models.CharField(max_length=16)  # its id in `games.puzzles.collection`
    rating = models.PositiveSmallIntegerField(null=True)  # the puzzle's, then. A lesson's example has none.
    first_answered_at = models.DateTimeField(null=True)
    was_right_at_first = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True)

    set_at = models.DateTimeField()
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="puzzle_try")  # while its table stands
    begins_at = models.PositiveIntegerField()  # that table's number of moves when it was set
    theme = models.CharField(max_length=20, blank=True)  # that she asked for
    lesson = models.CharField(max_length=20, blank=True)  # the topic of the lesson that set it
    answer = models.JSONField(default=list)  # empty if she gave up
    is_right = models.BooleanField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "preset", "puzzle"], name="one_try_per_puzzle")]

    def __str__(self) -> str:
        return f"puzzle {self.puzzle} of {self.preset}"


class Feats(models.Model):
    """The best that a seat's person did in a finished match. It is worked out when first asked for."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="feats")
    found = models.JSONField()  # a `games.solo.feats.Feat` by its key

    def __str__(self) -> str:
        return f"feats of seat {self.seat_id}"
