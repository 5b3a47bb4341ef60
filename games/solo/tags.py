"""What playing alone adds to other pages."""

from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.bots.cast import offered
from games.engine.presets import usual_size
from games.engine.rules import STANDARD
from games.matches.seats.line_up import LineUp
from games.models import Match
from games.words.cast import PARTS

from . import ladder, milestones

register = template.Library()

MILESTONES_SHOWN = 2  # of a match, the rarest
ROLES = {"partner": _("Your partner"), "opponent": _("Your opponent"), "other_opponent": _("Your other opponent")}


@register.inclusion_tag("solo/line_up.html", takes_context=True)
def line_up(context: template.Context) -> dict[str, Any]:
    user = context.get("user")
    choices = offered(STANDARD)
    chosen = LineUp.of(user.line_up if isinstance(user, User) else (), choices)
    roles = [(role, ROLES[role], bot, PARTS[bot]) for role, bot in chosen._asdict().items()]
    return {"roles": roles, "parts": {bot: PARTS[bot] for bot in choices}}


@register.inclusion_tag("solo/gains.html", takes_context=True)
def gains(context: template.Context, match: Match) -> dict[str, Any]:
    """What a finished match has brought its player. Nothing is called a first while older matches are uncounted."""
    user = context.get("user")
    if not isinstance(user, User):
        return {}
    game = usual_size(match.preset)
    steps = ladder.standing(user, game).steps if match.policy.is_rated_against_bots else []
    reached = {} if milestones.catch_up(user) else milestones.achieved(user).milestones
    new = [(one, reached[one]) for one in milestones.MILESTONES if one in reached and reached[one].match_id == match.pk]
    return {
        "game": game,
        "step": next((step for step in steps if step.match_id == match.pk), None),
        "reached": new[-MILESTONES_SHOWN:],
        "more": len(new[:-MILESTONES_SHOWN]),
    }
