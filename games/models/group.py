from django.conf import settings
from django.db import models
from django.urls import reverse

from .match import unguessable


class Group(models.Model):
    """The tables that one host has given one name. Its link stays, and leads to the newest."""

    MAX_LENGTH = 40

    id = models.CharField(primary_key=True, max_length=24, default=unguessable, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="table_groups")
    name = models.CharField(max_length=MAX_LENGTH)
    name_key = models.CharField(max_length=4 * MAX_LENGTH)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name_key"], name="one_group_per_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.pk])
