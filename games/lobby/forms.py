"""The form for a new table."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.bots.cast import is_offered
from games.engine.presets import differences
from games.engine.rules import STANDARD
from games.matches.days import turns
from games.matches.play.clock import CLOCKS, DEFAULT_CLOCK
from games.matches.seats.seating import NO_MASTER, THE_CAST
from games.models import Group, Match, SavedRules
from games.rulebook.forms import RulesForm, house_values, limit_choices, limit_options
from games.words.people import LEVELS
from games.words.rules import days_a_turn, house_rule_names

from .call_link import CallLinkField
from .terms import in_one_line


class TableForm(RulesForm):
    who = forms.ChoiceField(
        label=_("With whom?"),
        choices=[
            ("private", _("People I invite")),
            ("public", _("Anybody, from the lobby")),
            ("practice", _("Just me and bots")),
        ],
        initial="private",
        widget=forms.RadioSelect,
    )
    days = forms.TypedChoiceField(
        label=_("When do you play?"),
        choices=lambda: [("", _("Now, all together")), *((days, days_a_turn(days)) for days in turns.CHOICES)],
        coerce=int,
        empty_value=None,
        required=False,
        initial="",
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
        label=_("How strong are the bots?"),
        choices=[(THE_CAST, _("Those I chose on the first page")), *LEVELS.items()],
        initial=THE_CAST,
        widget=forms.RadioSelect,
    )
    name = forms.CharField(
        label=_("Your group’s name (optional)"),
        required=False,
        max_length=Group.MAX_LENGTH,
        help_text=_("A table with a name keeps its link from week to week."),
        widget=forms.TextInput({"list": "groups", "autocomplete": "off"}),
    )
    call_link = CallLinkField()
    host_stays = forms.BooleanField(label=_("I am only the host, and will not play"), required=False)
    limit = forms.ChoiceField(label=_("End the match sooner"), choices=limit_choices, required=False)
    look_through = forms.BooleanField(label=_("Players may look through the pile"), required=False, initial=True)
    rated = forms.BooleanField(
        label=_("Rated"), required=False, help_text=_("For people who have signed up, with a clock and no house rules.")
    )
    save_as = forms.CharField(
        label=_("Keep these rules under a name (optional)"), required=False, max_length=SavedRules.MAX_LENGTH
    )

    def __init__(self, user: User, data: Any, preset: str = "", saved: SavedRules | None = None) -> None:
        """It begins as the user's last table, with the rules of `saved`, or of `preset` if that is another game."""
        last = user.table_form
        wanted = saved.preset if saved else preset or user.table_form.get("preset", STANDARD.name)
        house = saved.house if saved else last if last.get("preset") == wanted else {}
        house_rules = house_rule_names()
        values = {key: str(house[key]) for key in house_rules if house.get(key, "") != ""}
        others = {key: value for key, value in last.items() if key not in (*house_rules, "save_as")}
        others["days"] = last.get("days") or ""
        super().__init__(data, initial=others | house_values(wanted) | values | {"preset": wanted})
        self.user = user

    def has_house_rules(self) -> bool:
        return super().has_house_rules() or bool(self["save_as"].value())

    def terms(self) -> str:
        return in_one_line({name: self[name].value() for name in self.fields})

    def has_faulty_terms(self) -> bool:
        return bool(self.errors.keys() - {"preset", "who", "days", "level", "name", "call_link", "host_stays"})

    def clean_name(self) -> str:
        return names.title(self.cleaned_data["name"], Group.MAX_LENGTH)

    def clean_save_as(self) -> str:
        name = " ".join(self.cleaned_data["save_as"].split())
        if name and self.user.saved_rules.exclude(name=name).count() >= SavedRules.MOST:
            message = _("You can keep %(most)s sets of rules. Remove one first.")
            raise forms.ValidationError(message, params={"most": SavedRules.MOST})
        return name

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if self.errors:
            return
        if not is_offered(data["level"], self.rules):
            self.add_error("level", NO_MASTER)
            return
        self.options = {
            "public": data["who"] == "public",
            "clock": None if data["clock"] == "off" else int(data["clock"]),
            **{key: data[key] for key in ("on_timeout", "look_through", "rated")},
            "host_stays": data["host_stays"] and data["who"] != "practice",
            "call_link": data["call_link"] if data["who"] == "private" else "",
            **limit_options(data["limit"]),
        }
        over_days = bool(data["days"]) and data["who"] != "practice"
        if over_days:
            self.options |= {"days": data["days"], "clock": None, "on_timeout": Match.OnTimeout.BOT}
            if self.options.get("minutes"):
                self.add_error("limit", _("A match over days can end after some rounds, but not after some minutes."))
        obstacles = [
            (over_days, _("A match over days is not rated.")),
            (self.user.is_guest, _("Sign up first to host a rated table.")),
            (data["who"] == "practice", _("A rated table needs a person in every seat.")),
            (differences(self.rules) or data.get("limit"), _("A rated table has no house rules and the usual target.")),
            (
                data["clock"] == "off" or data["on_timeout"] != Match.OnTimeout.LOSE,
                _("A rated table needs a clock, and running out of time must lose the match."),
            ),
        ]
        for present, message in obstacles:
            if self.options["rated"] and present:
                self.add_error("rated", message)
