"""The fields that the clubs' forms share."""

import re
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import names

from .models import Club, Member
from .models.club import TITLE_LENGTH
from .nights import zones

BETWEEN_THOUSANDS = re.compile(r"(?<=\d)[,. ](?=\d{3}(?!\d))")


class TitleField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=TITLE_LENGTH, **kwargs)

    def clean(self, value: Any) -> str:
        return names.title(super().clean(value), TITLE_LENGTH)


class ScoreField(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        """Django would read “5.000”, as Spanish and German write five thousand, as 5."""
        return super().to_python(BETWEEN_THOUSANDS.sub("", value) if isinstance(value, str) else value)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and not 1970 < value.year < 3000:
            raise ValidationError(_("Please check the year."))


class ZoneField(forms.CharField):
    widget = forms.Select

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Time zone: the nearest place that keeps your time"), **kwargs)

    @staticmethod
    def offered(zone: str) -> str:
        return zone if zones.is_place(zone) else ""

    @classmethod
    def choices_with(cls, zone: str) -> list[tuple[str, Any]]:
        return [("", _("Choose…")), *zones.choices(cls.offered(zone))]

    def clean(self, value: Any) -> str:
        if zone := zones.find(super().clean(value)):
            return zone
        raise ValidationError(_("Choose a time zone from the list, such as America/New_York or Asia/Kolkata."))


class MemberField(forms.CharField):
    """Typed, with the page's one list of names to choose from: a menu of 500 would be slow to make and to use."""

    widget = forms.TextInput({"list": "members", "autocomplete": "off"})
    club: Club

    def __init__(self, with_former: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.statuses = Member.Status.values if with_former else Member.CURRENT

    def clean(self, value: Any) -> Member | None:
        typed = super().clean(value)
        current = self.club.members.filter(status__in=self.statuses)
        found = [pk for pk, name in current.values_list("pk", "name") if names.fold(name) == names.fold(typed)]
        if typed and not found:
            raise ValidationError(_("The club has no member called “%(name)s”."), params={"name": typed})
        return current.get(pk=found[0]) if typed else None


class OfClub(forms.Form):
    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.club = club
        for field in self.fields.values():
            if isinstance(field, MemberField):
                field.club = club
