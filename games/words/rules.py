"""Names for presets, house rules and the lines of a score."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.engine.rules import Rules, differences

PRESETS = {"standard": _("Standard"), "classic": _("Classic"), "classic-two": _("Classic for two")}

HOUSE_RULES = {
    "max_wilds": _("Wild cards in a meld"),
    "cards_drawn": _("Cards drawn"),
    "canastas_to_go_out": _("Canastas to go out"),
    "always_frozen": _("The pile is always frozen"),
    "take_onto_canasta": _("Taking the pile onto a finished canasta"),
    "red_threes_need": _("Red threes count"),
    "asking": _("Asking the partner"),
    "target": _("Play to"),
}
_CHOICES = {
    "True": _("yes"),
    "False": _("no"),
    "canasta": _("with a canasta"),
    "meld": _("with any meld"),
    "nothing": _("always"),
    "required": _("required"),
    "optional": _("optional"),
    "never": _("never"),
}

ENDINGS = {
    "score": _("Played to the end"),
    "resigned": _("Resigned"),
    "timeout": _("Out of time"),
    "none": _("No result"),
    "banned": _("A player was banned"),
    "abandoned": _("Abandoned"),
    "fault": _("Stopped by a fault"),
}

SCORE_LINES = {
    "melded": _("Melded cards"),
    "natural": _("Natural canastas"),
    "mixed": _("Mixed canastas"),
    "red_threes": _("Red threes"),
    "going_out": _("Going out"),
    "concealed": _("Concealed"),
    "in_hand": _("Cards left in hand"),
}


def preset_name(name: str) -> str:
    return str(PRESETS.get(name, name))


def choice(value: Any) -> str:
    return str(_CHOICES.get(str(value), value))


def house_rules(rules: Rules) -> list[str]:
    return [f"{HOUSE_RULES[key]}: {choice(value)}" for key, value in differences(rules).items()]
