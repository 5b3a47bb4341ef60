"""Setting up a club, its nights, seasons and tournaments."""

from datetime import date, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.functional import lazy
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from games.engine.presets import differences, for_three
from games.lobby.call_link import CallLinkField
from games.matches.play.clock import CLOCKS
from games.rulebook.forms import RulesForm, house_values, limit_choices
from games.words.rules import preset_name

from . import limits
from .fields import DayField, MemberField, OfClub, TitleField, ZoneField
from .models import Club, Game, Post, Schedule, Season, Tournament
from .nights import duplicate, zones

FURTHEST = timedelta(days=2 * 366)


class ClubForm(RulesForm):
    name = TitleField(label=_("The club’s name"))
    zone = ZoneField(help_text=_("Game nights keep their hour here all year. Each member sees their own time."))
    private = forms.BooleanField(
        label=_("Private"),
        required=False,
        help_text=_("Otherwise anybody with its address sees its nights and standings."),
    )
    needs_approval = forms.BooleanField(
        label=_("An organiser approves those who join by the club’s link"), required=False
    )
    listed = forms.BooleanField(
        label=_("List it on the Clubs page"),
        required=False,
        help_text=_("Anybody then sees its name, game, language, size and next nights, and can ask you to join."),
    )
    language = forms.ChoiceField(
        label=_("Its language"), choices=[("", _("Any language")), *settings.LANGUAGES], required=False
    )
    clock = forms.TypedChoiceField(
        label=_("Seconds for a turn"),
        choices=[("", _("No clock")), *((seconds, seconds) for seconds in CLOCKS)],
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("When time runs out, a bot plays until the player is back."),
    )
    call_link = CallLinkField()
    OWN = ("name", "zone", "private", "needs_approval", "listed", "language", "clock", "preset", "call_link")

    def __init__(self, club: Club, data: Any) -> None:
        house = house_values(club.preset) | {key: str(value) for key, value in club.house.items()}
        zone = ZoneField.offered(club.zone)
        super().__init__(data, initial=house | {key: getattr(club, key) for key in self.OWN} | {"zone": zone})
        self.fields["zone"].widget.choices = ZoneField.choices_with(zone)
        self.club = club

    def filled(self) -> Club:
        for key in self.OWN:
            setattr(self.club, key, self.cleaned_data[key])
        self.club.house = differences(self.rules)
        return self.club


class MemberForm(OfClub):
    name = NameField()
    partner = MemberField(
        label=_("Fixed partner (optional)"), required=False, help_text=_("The draw keeps these two together.")
    )


class TwinForm(OfClub):
    twin = MemberField(label=_("The other name"), with_former=True)


class PostForm(forms.Form):
    text = forms.CharField(label=_("A new notice"), max_length=Post.MAX_LENGTH, widget=forms.Textarea({"rows": 2}))


class WhenForm(OfClub):
    day = DayField(label=_("Date"))
    time = forms.TimeField(label=_("Time"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))

    def __init__(self, club: Club, *args: Any, **kwargs: Any) -> None:
        super().__init__(club, *args, **kwargs)
        self.fields["time"].help_text = escape(zones.label(club.zone))

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if not timedelta(0) <= day - self.club.today() <= FURTHEST:
            raise ValidationError(_("Choose today, or a day in the next two years."))
        return day


class ScheduleForm(WhenForm):
    title = TitleField(label=_("What it is called"), initial=_("Game night"))
    repeat = forms.ChoiceField(
        label=_("How often"), choices=Schedule.Repeat, initial="weekly", widget=forms.RadioSelect
    )
    field_order = ["title"]


def _lengths() -> list[tuple[str, str]]:
    words = _("Duplicate: the same %(count)s deals at every table")
    return [
        *limit_choices(),
        *((f"{duplicate.CHOICE}:{count}", words % {"count": count}) for count in duplicate.COUNTS),
    ]


def _game_for_three(preset: str) -> str:
    return _("They play %(game)s.") % {"game": preset_name(preset)}


class DrawForm(forms.Form):
    """One is shown to all who watch a night, so its words wait for the reader's language."""

    limit = forms.ChoiceField(label=_("How long this game lasts"), choices=_lengths, required=False)
    threes = forms.BooleanField(label=_("Seat tables of three, so that fewer bots are needed"), required=False)
    real_cards = forms.BooleanField(
        label=_("With real cards"),
        required=False,
        help_text=_("Each table keeps its score on a phone. No bots play, so anybody who is left over sits out."),
    )

    def __init__(self, club: Club, data: Any = None) -> None:
        super().__init__(
            data, initial={"limit": club.limit, "threes": club.seats_threes, "real_cards": club.real_cards}
        )
        rules = for_three(club.rules)
        if rules and club.rules.teams != rules.teams:
            self.fields["threes"].help_text = lazy(_game_for_three, str)(rules.name)
        else:
            del self.fields["threes"]


class SeatForm(OfClub):
    member = MemberField(label=_("Who sits down"), required=False, help_text=_("Leave it empty to let a bot stand in."))
    seat = forms.TypedChoiceField(label=_("In the place of"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, game: Game, data: Any) -> None:
        super().__init__(game.club, data)
        seats = game.match.seats.all() if game.match else ()
        self.fields["seat"].choices = [(seat.index, seat.label) for seat in seats]  # type: ignore[attr-defined]


class SeasonForm(forms.ModelForm[Season]):
    name = TitleField(label=_("What it is called"))
    first_day = DayField(label=_("From"))
    last_day = DayField(label=_("Until (optional)"), required=False)

    class Meta:
        model = Season
        fields = ["name", "first_day", "last_day", "measure", "of_pairs", "least_games"]
        labels = {
            "measure": _("Rank by"),
            "of_pairs": _("Rank pairs, not players"),
            "least_games": _("Games needed for a place"),
        }
        widgets = {"measure": forms.RadioSelect}

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first and last and last < first:
            self.add_error("last_day", _("A season cannot end before it begins."))

    def clean_least_games(self) -> int:
        if self.cleaned_data["least_games"] > 1000:
            raise ValidationError(_("That is too many games."))
        return int(self.cleaned_data["least_games"])


class TournamentForm(forms.ModelForm[Tournament]):
    name = TitleField(label=_("What it is called"))
    system = forms.ChoiceField(label=_("Kind"), choices=Tournament.System, widget=forms.RadioSelect)
    games = forms.IntegerField(label=_("If Swiss: games for each pair"), min_value=1, max_value=limits.GAMES_A_NIGHT)
    limit = forms.ChoiceField(label=_("How long each game lasts"), choices=limit_choices, required=False)

    class Meta:
        model = Tournament
        fields = ["name", "system", "games", "limit"]


class PairForm(OfClub):
    first = MemberField(label=_("Player"))
    second = MemberField(label=_("Partner"))
