"""Entering and correcting what a game came to, and who played it."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.engine.scoring import leader

from . import limits
from .fields import DayField, MemberField, OfClub, ScoreField
from .models import Club, Game
from .nights import duplicate


def _score(label: Any, required: bool = True) -> forms.IntegerField:
    return ScoreField(label=label, required=required, min_value=-limits.SCORE, max_value=limits.SCORE)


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
