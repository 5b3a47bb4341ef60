import re
from collections.abc import Iterable
from datetime import date, timedelta
from itertools import zip_longest
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.forms import NameField
from games.engine.presets import differences, for_three
from games.engine.scoring import leader
from games.lobby.call_link import CallLinkField
from games.matches.play.clock import CLOCKS
from games.rulebook.forms import RulesForm, house_values, limit_choices
from games.words.rules import preset_name

from . import limits
from .models import Club, Game, Member, Post, Schedule, Season, Tournament
from .models.club import TITLE_LENGTH
from .nights import duplicate, zones

FURTHEST = timedelta(days=2 * 366)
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


def _score(label: Any, required: bool = True) -> forms.IntegerField:
    return ScoreField(label=label, required=required, min_value=-limits.SCORE, max_value=limits.SCORE)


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


class DrawForm(forms.Form):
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
            self.fields["threes"].help_text = _("They play %(game)s.") % {"game": preset_name(rules.name)}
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


class ResultForm(forms.Form):
    outcome = forms.ChoiceField(label=_("Result"), widget=forms.RadioSelect)
    reason = forms.CharField(label=_("Why (optional)"), required=False, max_length=200)

    def __init__(self, game: Game, data: Any) -> None:
        by_scores = game.status != Game.Status.PLAYED or game.winner == leader(game.scores)
        outcome = "void" if game.status == Game.Status.VOID else "scores" if by_scores else f"win_{game.winner}"
        outcome = f"forfeit_{game.winner}" if game.status == Game.Status.FORFEIT else outcome
        super().__init__(data, initial={"outcome": outcome} | {f"score_{n}": one for n, one in enumerate(game.scores)})
        choices: list[tuple[str, Any]] = [("scores", _("The higher score wins"))]
        for side, name in enumerate(game.sides):
            self.fields[f"score_{side}"] = _score(name, required=False)
            choices.append((f"win_{side}", _("%(names)s win, whatever the scores") % {"names": name}))
            if game.pair_0_id:
                choices.append((f"forfeit_{side}", _("%(names)s win by forfeit, without play") % {"names": name}))
        self.fields["outcome"].choices = [*choices, ("void", _("No result"))]  # type: ignore[attr-defined]
        self.score_names = [f"score_{side}" for side in range(game.side_count)]
        self.order_fields(["outcome", *self.score_names])

    def clean(self) -> None:
        if self.errors:
            return
        kind, _colon, side = self.cleaned_data["outcome"].partition("_")
        scores = [self.cleaned_data[name] for name in self.score_names]
        self.result: tuple[Game.Status, list[int], int | None]
        if kind in ("void", "forfeit"):
            self.result = Game.Status(kind), [], int(side) if side else None
        elif None in scores:
            raise ValidationError(_("Enter every score."))
        else:
            self.result = Game.Status.PLAYED, scores, int(side) if side else leader(scores)


class DealScoresForm(forms.Form):
    reason = forms.CharField(label=_("Why (optional)"), required=False, max_length=200)

    def __init__(self, game: Game, data: Any) -> None:
        super().__init__(data)
        self.names: list[list[str]] = []
        for number, scores in enumerate(duplicate.scores_of(game), 1):
            self.names.append([f"deal_{number}_{side}" for side in range(game.side_count)])
            for name, side, score in zip_longest(self.names[-1], game.sides, scores or ()):
                self.fields[name] = _score(side, required=False)
                self.initial[name] = score

    def deals(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in pair] for pair in self.names]

    def clean(self) -> None:
        if self.errors:
            return
        given = [[self.cleaned_data[name] for name in pair] for pair in self.names]
        is_another_form = any(name not in self.data for pair in self.names for name in pair)
        if is_another_form or any(0 < pair.count(None) < len(pair) for pair in given):
            raise ValidationError(_("Enter all the scores of a deal, or none."))
        self.scores = [None if None in pair else pair for pair in given]


class PlayersForm(OfClub):
    reason = forms.CharField(label=_("Why (optional)"), required=False, max_length=200)

    def __init__(self, game: Game, data: Any) -> None:
        self.places = sorted(game.places.all(), key=game.side_of)
        initial = {f"seat_{place.seat}": place.member.name for place in self.places if place.member}
        super().__init__(game.club, data, initial=initial)
        for place in self.places:
            label = _("Team %(number)s") % {"number": game.side_of(place) + 1}
            field = MemberField(label=f"{label}: {place}", required=False, with_former=True)
            field.club, self.fields[f"seat_{place.seat}"] = game.club, field
        self.order_fields([f"seat_{place.seat}" for place in self.places])

    def clean(self) -> None:
        if self.errors:
            return
        self.players = {place.seat: self.cleaned_data[f"seat_{place.seat}"] for place in self.places}
        named = list(filter(None, self.players.values()))
        if len(set(named)) < len(named):
            raise ValidationError(_("Somebody is named twice."))
        for place in self.places:
            if place.member and not place.member.name and not self.players[place.seat]:
                self.players[place.seat] = place.member  # A deleted account has no name to type.


class RealCardsForm(OfClub):
    MOST_SIDES = 3

    day = DayField(label=_("Date"))

    def __init__(self, club: Club, data: Any) -> None:
        super().__init__(club, data, initial={"day": club.today()})
        for side in range(self.MOST_SIDES):
            is_needed = side < 2
            for place in range(max(2, club.rules.players // 2) if is_needed else 1):
                field = MemberField(label=_("Partner") if place else _("Player"), required=is_needed and not place)
                field.club, self.fields[f"player_{side}_{place}"] = club, field
            self.fields[f"score_{side}"] = _score(_("Their score"), required=is_needed)

    def teams(self) -> Iterable[list[forms.BoundField]]:
        return (
            [field for field in self if field.name.split("_")[1:2] == [str(side)]] for side in range(self.MOST_SIDES)
        )

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if (data["player_2_0"] is None) != (data["score_2"] is None):
            raise ValidationError(_("For a third player, enter both a name and a score."))
        sides = range(self.MOST_SIDES if data["player_2_0"] else 2)
        self.sides = [[data[key] for key in data if key.startswith(f"player_{side}") and data[key]] for side in sides]
        self.scores = [data[f"score_{side}"] for side in sides]
        if len({member for side in self.sides for member in side}) < sum(map(len, self.sides)):
            raise ValidationError(_("Somebody is named twice."))
        if data["day"] > self.club.today():
            self.add_error("day", _("That day is still to come."))
