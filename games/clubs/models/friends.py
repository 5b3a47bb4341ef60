from django.conf import settings
from django.db import models

from games.models import Match


class Friend(models.Model):
    """`other` is on the list of `user`. It need not be mutual."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="friends")
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "other"], name="one_friend_per_pair")]

    def __str__(self) -> str:
        return str(self.other)


class Showing(models.Model):
    """Only those who let their friends see that they are online have one."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+")
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user} at {self.seen_at}"


class Call(models.Model):
    """To a table: a friend's invitation, or with no sender the news that it is ready."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="calls")
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    sender = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "match"], name="one_call_per_table")]

    def __str__(self) -> str:
        return f"{self.user} to {self.match_id}"
