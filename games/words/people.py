from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

LEVELS = {"beginner": _("Beginner bot"), "club": _("Club bot"), "expert": _("Expert bot")}
BOT_NAMES = (_("Finch"), _("Heron"), _("Robin"), _("Wren"), _("Swift"), _("Lark"))
PHRASES = {
    "hello": _("Hello!"),
    "luck": _("Good luck!"),
    "nice": _("Well played!"),
    "oops": _("Oops!"),
    "moment": _("One moment, please."),
    "thanks": _("Thank you for the game!"),
}


def bot_name(seat: int | None) -> str:
    """With no seat: somebody who has deleted their account."""
    return str(_("Former player") if seat is None else BOT_NAMES[seat % len(BOT_NAMES)])


def seat_name(seat: int, name: str, bot: str) -> str:
    return name or bot_name(seat if bot else None)


def team_name(players: Iterable[object]) -> str:
    return " & ".join(map(str, players))
