from collections.abc import Iterable
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import names

from .cast import PARTS

LEVELS = {"beginner": _("Beginner bot"), "club": _("Club bot"), "expert": _("Expert bot"), "master": _("Master bot")}
# A bot that is a plain level is named by its seat.
BOT_NAMES = (_("Finch"), _("Heron"), _("Robin"), _("Wren"), _("Swift"), _("Lark"))
PHRASES = {
    "hello": _("Hello!"),
    "luck": _("Good luck!"),
    "nice": _("Well played!"),
    "oops": _("Oops!"),
    "moment": _("One moment, please."),
    "thanks": _("Thank you for the game!"),
}


def bot_name(seat: int | None, bot: str = "") -> str:
    """With no seat: somebody who has deleted their account."""
    if bot in PARTS:
        return str(PARTS[bot].name)
    return str(_("Former player") if seat is None else BOT_NAMES[seat % len(BOT_NAMES)])


def bot_note(bot: str) -> str:
    """What stands beside its name, so that it never passes for a person."""
    return str(_("Bot") if bot in PARTS else LEVELS.get(bot, ""))


def bot_face(bot: str) -> str:
    return bot if bot in PARTS else "bird"


@cache
def marked_bot_names(seat: int, bot: str = "") -> dict[str, str]:
    """That bot's name in each language, folded, with what it is called beside a person of that name."""
    found = dict[str, str]()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            name = bot_name(seat, bot)
            found.setdefault(names.fold(name), _("%(name)s (bot)") % {"name": name})
    return found


def reserved_names() -> set[str]:
    by_seat = {name for seat in range(len(BOT_NAMES)) for name in marked_bot_names(seat)}
    return by_seat | {name for bot in PARTS for name in marked_bot_names(0, bot)}


def seat_name(seat: int, name: str, bot: str) -> str:
    return name or bot_name(seat if bot else None, bot)


def team_name(players: Iterable[object]) -> str:
    return " & ".join(map(str, players))
