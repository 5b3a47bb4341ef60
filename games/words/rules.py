"""Names for presets, house rules and the lines of a score."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.engine.rules import Rules, differences

PRESETS = {
    "standard": _("Standard"),
    "classic": _("Classic"),
    "classic-two": _("Classic for two"),
    "american": _("Modern American"),
    "american-two": _("Modern American for two"),
}
BLURBS = {
    "standard": _("This site’s own game, and the easiest to begin with: two teams, one canasta to go out."),
    "classic": _("The 1950s game of families the world over: up to three wild cards, and going out concealed."),
    "classic-two": _("The classic game for a couple: draw two cards, and make two canastas to go out."),
    "american": _(
        "The game of America’s clubs: talons, special hands, and great stakes on sevens, aces and wild cards."
    ),
    "american-two": _("The clubs’ game, one against one."),
}

HOUSE_RULES = {
    "max_wilds": _("Wild cards in a meld"),
    "cards_drawn": _("Cards drawn"),
    "canastas_to_go_out": _("Canastas to go out"),
    "always_frozen": _("The pile is always frozen"),
    "take_onto_canasta": _("Taking the pile onto a finished canasta"),
    "red_threes_need": _("Red threes count"),
    "rule_of_five": _("Five natural cards before a wild one"),
    "splash": _("A canasta opens without the points"),
    "wild_meld_opens": _("A wild meld counts as clean"),
    "out_with_unfinished": _("Going out with unfinished sevens, aces or wilds"),
    "special_hands": _("Special hands"),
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
    "league": _("all eleven"),
    "basic": _("the basic four"),
    "none": _("none"),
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
LINE_NAMES = SCORE_LINES | {
    "sevens": _("Canasta of sevens"),
    "aces": _("Canasta of aces"),
    "wilds": _("Wild canasta"),
    "unfinished": _("Unfinished sevens, aces or wilds"),
    "black_threes": _("Black threes"),
    "held": _("Three aces or sevens in hand"),
    "special": _("Special hand"),
}


def preset_name(name: str) -> str:
    return str(PRESETS.get(name, name))


def choice(value: Any) -> str:
    return str(_CHOICES.get(str(value), value))


def house_rules(rules: Rules) -> list[str]:
    return [f"{HOUSE_RULES[key]}: {choice(value)}" for key, value in differences(rules).items()]
