from django.conf import settings
from django.db import models


class SavedRules(models.Model):
    """A preset with house rules, under a name that a player gave it."""

    MOST = 20
    MAX_LENGTH = 40

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_rules")
    name = models.CharField(max_length=MAX_LENGTH)
    preset = models.CharField(max_length=30)
    house = models.JSONField(default=dict)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_set_per_name")]

    def __str__(self) -> str:
        return self.name
