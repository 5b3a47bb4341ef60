from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.access import visitor, with_user
from accounts.models import User
from games.bots import rating
from games.bots.cast import offered
from games.engine.game import PRESETS
from games.engine.presets import usual_size, usual_sizes
from games.engine.rules import STANDARD, Rules
from games.lobby import choice
from games.matches.seats.line_up import LineUp
from games.pages.charts import line_chart
from games.players import stats
from games.words import dates
from games.words.cast import PARTS
from games.words.rules import preset_name

from . import ladder, milestones

STEPS_CHARTED = 100


def _next_match(user: User | None, rules: Rules, standing: ladder.Standing) -> dict[str, Any]:
    """An even one, beside the player's usual partner. A table of six is judged as one of four."""
    partner = LineUp.of(user.line_up if user else (), offered(rules)).partner
    has_partner = rules.has_partners
    partners = [partner] if has_partner else []
    opponents = rating.fair_opponents(standing.rating, partners, rules, len(standing.steps))
    if partner in opponents:
        partner = LineUp.of([*opponents, partner], offered(rules)).opponent
    return {
        "next_bots": [partner, *opponents],
        "partner": has_partner and PARTS[partner].name,
        "opponents": [PARTS[bot].name for bot in opponents],
    }


def bots(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    asked = request.GET.get("rules", "")
    rules = PRESETS[asked if asked in PRESETS else choice.remembered(request) or STANDARD.name]
    game, known = usual_size(rules.name), rating.of_bots(rules)
    standing = ladder.standing(user, game) if user else ladder.Standing([])
    records = stats.head_to_head(user) if user else ([], [])
    with_them, against_them = ({record.bot: record for record in side} for side in records)
    context: dict[str, Any] = {
        "rules": rules,
        "game": game,
        "games": usual_sizes(),
        "standing": standing,
        "left": [step for step in standing.steps if step.is_left],
        "cast": [
            (bot, PARTS[bot], known.get(bot), with_them.get(bot), against_them.get(bot))
            for bot in sorted(offered(rules), key=lambda bot: known.get(bot, 0))
        ],
    }
    if known:
        context |= _next_match(user, rules, standing)
    if len(standing.steps) > 1:
        context["chart"] = _chart(game, standing.steps[-STEPS_CHARTED:])
    return render(request, "solo/bots.html", context)


def _chart(game: str, steps: list[ladder.Step]) -> dict[str, Any]:
    days = {place: dates.day(step.day, "short") for place, step in enumerate(steps, 1)}
    line = [steps[0].rating - steps[0].change, *(step.rating for step in steps)]
    return line_chart(_("Rating over time"), [(preset_name(game), line)], days)


@with_user
def own_milestones(request: HttpRequest, user: User) -> HttpResponse:
    """The page asks again until every stored match has been counted."""
    uncounted = milestones.catch_up(user)
    if uncounted:
        return render(request, "solo/milestones.html", {"uncounted": uncounted})
    reached, bests = milestones.achieved(user)
    context = {
        "reached": [(one, reached[one]) for one in milestones.MILESTONES if one in reached],
        "ahead": [one for one in milestones.MILESTONES if one not in reached],
        "bests": {
            game: [(title, found[key]) for key, title in milestones.BESTS.items() if key in found]
            for game, found in bests.items()
        },
    }
    return render(request, "solo/milestones.html", context)
