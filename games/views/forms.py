from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine import recordfile
from games.engine.errors import Malformed
from games.engine.record import RecordError, replay
from games.engine.rules import HOUSE_RULES, PRESETS, STANDARD, differences, vary
from games.models import Comment, Match
from games.play.clock import CLOCKS, DEFAULT_CLOCK
from games.play.seating import DEFAULT_LEVEL
from games.words import errors
from games.words import rules as words
from games.words.people import LEVELS

PRESET_CHOICES = [(name, words.PRESETS.get(name, name)) for name in PRESETS]


class TableForm(forms.Form):
    preset = forms.ChoiceField(label=_("Rules"), choices=PRESET_CHOICES, initial="standard", widget=forms.RadioSelect)
    who = forms.ChoiceField(
        label=_("Who may join"),
        choices=[
            ("private", _("Only those I invite")),
            ("public", _("Anybody, from the lobby")),
            ("practice", _("Just me: practice with bots")),
        ],
        initial="private",
        widget=forms.RadioSelect,
    )
    clock = forms.ChoiceField(
        label=_("Seconds for a turn"),
        choices=[*((str(seconds), str(seconds)) for seconds in CLOCKS), ("off", _("No clock"))],
        initial=str(DEFAULT_CLOCK),
        widget=forms.RadioSelect,
    )
    on_timeout = forms.ChoiceField(
        label=_("When time runs out"), choices=Match.OnTimeout, initial=Match.OnTimeout.BOT, widget=forms.RadioSelect
    )
    level = forms.ChoiceField(
        label=_("Bots for practice"), choices=list(LEVELS.items()), initial=DEFAULT_LEVEL, widget=forms.RadioSelect
    )
    look_through = forms.BooleanField(label=_("Players may look through the pile"), required=False, initial=True)
    rated = forms.BooleanField(
        label=_("Rated"), required=False, help_text=_("For people who have signed up, with a clock and no house rules.")
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data, initial=user.table_form)
        self.user = user
        for key, values in HOUSE_RULES.items():
            choices = [("", _("as in the rules")), *((str(value), words.choice(value)) for value in values)]
            self.fields[key] = forms.ChoiceField(label=words.HOUSE_RULES[key], choices=choices, required=False)
        self.fields["target"] = forms.ChoiceField(
            label=words.HOUSE_RULES["target"],
            choices=[(str(target), str(target)) for target in HOUSE_RULES["target"]],
            initial=str(STANDARD.target),
            required=False,
            widget=forms.RadioSelect,
        )

    def house_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in HOUSE_RULES if key != "target"]

    def solo_presets(self) -> list[str]:
        return [name for name, rules in PRESETS.items() if rules.partner_of(0) is None]

    def has_house_rules(self) -> bool:
        return any(field.value() for field in self.house_fields())

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        house = {key: value for key, values in HOUSE_RULES.items() for value in values if str(value) == data[key]}
        self.rules = vary(data["preset"], house)
        self.options = {
            "kind": Match.Kind.PRACTICE if data["who"] == "practice" else Match.Kind.TABLE,
            "public": data["who"] == "public",
            "clock": None if data["clock"] == "off" else int(data["clock"]),
            **{key: data[key] for key in ("on_timeout", "look_through", "rated")},
        }
        obstacles = [
            (self.user.is_guest, _("Sign up first to host a rated table.")),
            (data["who"] == "practice", _("A practice match cannot be rated.")),
            (differences(self.rules), _("A rated table has no house rules and the usual target.")),
            (
                data["clock"] == "off" or data["on_timeout"] != Match.OnTimeout.LOSE,
                _("A rated table needs a clock, and running out of time must lose the match."),
            ),
        ]
        for present, message in obstacles:
            if self.options["rated"] and present:
                self.add_error("rated", message)


def _day(label: Any) -> forms.DateField:
    def sensible(day: date) -> None:
        if not 1970 < day.year < 9999:
            raise ValidationError(_("Please check the year."))

    return forms.DateField(label=label, required=False, validators=[sensible], widget=forms.DateInput({"type": "date"}))


class HistoryFilter(forms.Form):
    result = forms.ChoiceField(
        label=_("Result"), required=False, choices=[("", _("Any")), ("won", _("Won")), ("lost", _("Lost"))]
    )
    rules = forms.ChoiceField(label=_("Rules"), required=False, choices=[("", _("Any")), *PRESET_CHOICES])
    partner = forms.CharField(label=_("Partner"), required=False, max_length=60)
    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=60)
    since = _day(_("From"))
    until = _day(_("Until"))

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            raise ValidationError(_("“From” is later than “Until”, so no match can fit. Swap the two dates."))


# For the page, which says so before it sends what a proxy may refuse in no words of ours.
TOO_LARGE = {
    "data-most-bytes": recordfile.MAX_RECORD_BYTES,
    "data-too-large": _("That is too large. A record may be 2 MB at most."),
}


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("A record file"), required=False, allow_empty_file=True, widget=forms.FileInput(TOO_LARGE)
    )
    text = forms.CharField(label=_("Or paste a record"), required=False, widget=forms.Textarea({"rows": 8} | TOO_LARGE))

    def clean(self) -> None:
        upload, text = self.cleaned_data.get("file"), self.cleaned_data.get("text", "")
        if self.errors:
            return
        if bool(upload) == bool(text):
            raise ValidationError(_("Choose a file or paste a record: one of the two."))
        try:
            self._read(upload, text)
        except Malformed as error:
            raise ValidationError(errors.sentence(error)) from error
        except RecordError as error:
            raise ValidationError(errors.located(error)) from error

    def _read(self, upload: Any, text: str) -> None:
        if (upload.size if upload else len(text)) > recordfile.MAX_RECORD_BYTES:
            raise Malformed("too_large", limit=recordfile.MAX_RECORD_BYTES // 1_000_000)
        values = recordfile.values(recordfile.decode(upload.read()) if upload else text)
        self.record = next(values)
        if isinstance(self.record, Malformed):
            raise self.record
        for more in values:
            raise more if isinstance(more, Malformed) else ValidationError(_("Please import one record at a time."))
        self.played = replay(self.record)
        if not self.played.rounds:
            raise ValidationError(_("This record has no rounds to replay."))


class CommentForm(forms.Form):
    text = forms.CharField(label=_("Your comment"), max_length=Comment.MAX_LENGTH, widget=forms.Textarea({"rows": 2}))
    on_move = forms.BooleanField(label=_("About the move on the table"), required=False)
    round = forms.IntegerField(required=False, min_value=1, max_value=9999)
    move = forms.IntegerField(required=False, min_value=0, max_value=9999)


class ReportForm(forms.Form):
    reason = forms.CharField(
        label=_("What happened?"), max_length=Comment.MAX_LENGTH, widget=forms.Textarea({"rows": 4})
    )
