from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.words.people import team_name

from .club import TITLE_LENGTH, Club, Member


class Tournament(models.Model):
    class System(models.TextChoices):
        ROUND_ROBIN = "robin", _("Round robin: every pair meets every other")
        SWISS = "swiss", _("Swiss: pairs meet those who are doing as well")

    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    name = models.CharField(max_length=TITLE_LENGTH)
    system = models.CharField(max_length=6, choices=System)
    games = models.PositiveSmallIntegerField(default=4)  # for each pair, if Swiss
    limit = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:tournament", args=[self.club_id, self.pk])


class Pair(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairs")
    first = models.ForeignKey(Member, models.CASCADE, related_name="+")
    second = models.ForeignKey(Member, models.CASCADE, related_name="+")
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return team_name((self.first, self.second))
