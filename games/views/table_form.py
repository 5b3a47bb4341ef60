"""The form for a new table."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from games.engine.rules import GAMES, PRESETS, STANDARD, Rules, differences, vary
from games.models import Group, Match, SavedRules
from games.play.clock import CLOCKS, DEFAULT_CLOCK
from games.play.seating import DEFAULT_LEVEL
from games.words import rules as words
from games.words.people import LEVELS

PRESET_CHOICES = [(name, words.PRESETS.get(name, name)) for name in PRESETS]
# Every game's house rules. The page shows those of the chosen preset.
HOUSE_CHOICES = {
    key: list(dict.fromkeys(value for game in reversed(GAMES.values()) for value in game.house_choices.get(key, ())))
    for key in words.HOUSE_RULES
}
ROUND_LIMITS, TIME_LIMITS = (1, 2, 3, 4, 6, 8), (20, 30, 45, 60, 90, 120)


def _limits() -> list[tuple[str, str]]:
    rounds = [
        (f"most_rounds:{n}", ngettext("After one round", "After %(count)s rounds", n) % {"count": n})
        for n in ROUND_LIMITS
    ]
    minutes = [(f"minutes:{n}", gettext("Last round after %(minutes)s minutes") % {"minutes": n}) for n in TIME_LIMITS]
    return [("", gettext("Play it to the end")), *rounds, *minutes]


def _values(preset: str) -> dict[str, str]:
    return {key: str(getattr(PRESETS[preset], key)) for key in PRESETS[preset].house_choices}


def chosen_rules(data: Mapping[str, Any]) -> Rules:
    """From the form's fields as they stand, passing over whatever the game does not have."""
    preset = PRESETS.get(data.get("preset", ""), STANDARD)
    choices = preset.house_choices.items()
    return vary(preset.name, {key: value for key, values in choices for value in values if str(value) == data.get(key)})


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
    name = forms.CharField(
        label=_("Your group’s name (optional)"),
        required=False,
        max_length=Group.MAX_LENGTH,
        help_text=_("A table with a name keeps its link from week to week."),
        widget=forms.TextInput({"list": "groups", "autocomplete": "off"}),
    )
    host_stays = forms.BooleanField(label=_("I am only the host, and will not play"), required=False)
    limit = forms.ChoiceField(label=_("End the match sooner"), choices=_limits, required=False)
    look_through = forms.BooleanField(label=_("Players may look through the pile"), required=False, initial=True)
    rated = forms.BooleanField(
        label=_("Rated"), required=False, help_text=_("For people who have signed up, with a clock and no house rules.")
    )
    save_as = forms.CharField(
        label=_("Keep these rules under a name (optional)"), required=False, max_length=SavedRules.MAX_LENGTH
    )

    def __init__(self, user: User, data: Any, preset: str = "", saved: SavedRules | None = None) -> None:
        """It begins as the user's last table, with the rules of `saved`, or of `preset` if that is another game."""
        last, wanted = (
            user.table_form,
            saved.preset if saved else preset or user.table_form.get("preset", STANDARD.name),
        )
        house = saved.house if saved else last if last.get("preset") == wanted else {}
        values = {key: str(house[key]) for key in HOUSE_CHOICES if house.get(key, "") != ""}
        others = {key: value for key, value in last.items() if key not in (*HOUSE_CHOICES, "save_as")}
        super().__init__(data, initial=others | _values(wanted) | values | {"preset": wanted})
        self.user = user
        for key, choices in HOUSE_CHOICES.items():
            self.fields[key] = forms.ChoiceField(
                label=words.HOUSE_RULES[key],
                choices=[(str(value), words.choice(value, key)) for value in choices],
                required=False,
                widget=forms.RadioSelect if key == "target" else forms.Select,
            )

    def house_fields(self) -> list[forms.BoundField]:
        return [self[key] for key in HOUSE_CHOICES if key != "target"]

    def presets_json(self) -> str:
        """For the page's script: each preset's house rules, with their own value and all their choices."""
        found: dict[str, dict[str, Any]] = {}
        for name, rules in PRESETS.items():
            choices = {key: list(map(str, values)) for key, values in rules.house_choices.items()}
            found[name] = {"values": _values(name), "choices": choices, "game": rules.game}
            found[name] |= {"solo": rules.partner_of(0) is None}
        return json.dumps(found)

    def shown_rules(self) -> Rules:
        return chosen_rules({key: self[key].value() for key in ("preset", *HOUSE_CHOICES)})

    def has_house_rules(self) -> bool:
        own = _values(self["preset"].value()) if self["preset"].value() in PRESETS else {}
        changed = any(self[key].value() not in (None, "", value) for key, value in own.items() if key != "target")
        return changed or bool(self["save_as"].value())

    def clean_name(self) -> str:
        name = names.tidy(self.cleaned_data["name"])
        if not all(char.isprintable() or char in names.JOINERS for char in name):
            raise forms.ValidationError(_("That name has characters that cannot be shown."))
        if len(name) > Group.MAX_LENGTH:
            raise forms.ValidationError(_("That name is too long."))
        return name

    def clean_save_as(self) -> str:
        name = " ".join(self.cleaned_data["save_as"].split())
        if name and self.user.saved_rules.exclude(name=name).count() >= SavedRules.MOST:
            message = _("You can keep %(most)s sets of rules. Remove one first.")
            raise forms.ValidationError(message, params={"most": SavedRules.MOST})
        return name

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        for key, values in PRESETS[data["preset"]].house_choices.items():
            if data[key] not in ("", *map(str, values)):
                self.add_error(key, _("This game does not have that choice."))
        self.rules = chosen_rules(data)
        self.options = {
            "kind": Match.Kind.PRACTICE if data["who"] == "practice" else Match.Kind.TABLE,
            "public": data["who"] == "public",
            "clock": None if data["clock"] == "off" else int(data["clock"]),
            **{key: data[key] for key in ("on_timeout", "look_through", "rated")},
            "host_stays": data["host_stays"] and data["who"] != "practice",
        }
        if data["limit"]:
            key, amount = data["limit"].split(":")
            self.options[key] = int(amount)
        obstacles = [
            (self.user.is_guest, _("Sign up first to host a rated table.")),
            (data["who"] == "practice", _("A practice match cannot be rated.")),
            (differences(self.rules) or data["limit"], _("A rated table has no house rules and the usual target.")),
            (
                data["clock"] == "off" or data["on_timeout"] != Match.OnTimeout.LOSE,
                _("A rated table needs a clock, and running out of time must lose the match."),
            ),
        ]
        for present, message in obstacles:
            if self.options["rated"] and present:
                self.add_error("rated", message)
