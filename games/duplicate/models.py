from django.conf import settings
from django.db import models

from games.models import DealSet, Match
from games.words.people import LEVELS


class Attempt(models.Model):
    """One person's play of a set of deals. With no user, it is the expert's."""

    deals = models.ForeignKey(DealSet, models.CASCADE, related_name="attempts", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="attempts")
    match = models.ForeignKey(Match, models.CASCADE, related_name="attempts")  # the challenger's is the set's source
    may_rank = models.BooleanField(default=False)  # begun by an account that had not seen the cards
    score = models.IntegerField(null=True)  # the team's lead, once every deal is played
    on_time = models.BooleanField(default=False)  # finished while the set was open
    ranked = models.BooleanField(default=False)  # both

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["deals", "user"], name="one_attempt_each"),
            models.UniqueConstraint(fields=["deals"], condition=models.Q(user=None), name="one_expert_attempt"),
        ]
        indexes = [models.Index(fields=["deals", "ranked", "-score"], name="attempt_field")]

    def __str__(self) -> str:
        return self.user.name if self.user else str(LEVELS["expert"])
