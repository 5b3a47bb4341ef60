from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.game import PRESETS
from games.words.rules import preset_name

from ..fields import DayField, TitleField, ZoneField
from ..models import PublicGame, Recurrence

FURTHEST = timedelta(days=31)
REPEATS = (Recurrence.Repeat.ONCE, Recurrence.Repeat.WEEKLY)


class PublicGameForm(forms.Form):
    preset = forms.ChoiceField(label=_("Game"), choices=lambda: [(name, preset_name(name)) for name in PRESETS])
    first_day = DayField(label=_("Date"))
    time = forms.TimeField(label=_("Time"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    repeat = forms.ChoiceField(
        label=_("How often"),
        choices=[(repeat.value, repeat.label) for repeat in REPEATS],
        initial=Recurrence.Repeat.ONCE,
        widget=forms.RadioSelect,
    )
    zone = ZoneField(help_text=_("Everybody sees the hour in their own time."))
    note = TitleField(label=_("A few words (optional)"), required=False, help_text=_("Such as “Beginners welcome”."))

    def __init__(self, data: Any, preset: str, zone: str) -> None:
        initial = {"preset": preset, "zone": ZoneField.offered(zone), "first_day": timezone.localdate()}
        super().__init__(data, initial=initial)
        self.fields["zone"].widget.choices = ZoneField.choices_with(zone)

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if self.errors:
            return
        ahead = datetime.combine(data["first_day"], data["time"], ZoneInfo(data["zone"])) - timezone.now()
        if ahead <= timedelta(0):
            self.add_error("time", _("That time has passed."))
        elif ahead > FURTHEST:
            self.add_error("first_day", _("Choose a day within a month."))

    def filled(self) -> PublicGame:
        return PublicGame(**self.cleaned_data)
