"""What the table tells a player to do, and the ready-made plays that save them taps."""

from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.cards import Cards
from games.engine.errors import IllegalMove
from games.engine.plans import must_take, possible_takes, takes, way_out
from games.engine.view import View
from games.models import Match, Seat
from games.play.table import Table
from games.words import cards, errors

from .fragments import Context, fragment, remembered
from .regions import CARDS_GAP, NAME_GAP, RECENT, Who, named


@fragment("table/prompt.html", 100)
def _with_gaps(situation: str, drew: bool) -> Context:
    return {"situation": situation, "name": NAME_GAP, "drawn": CARDS_GAP * drew}


@remembered(RECENT)
def _drawn(drawn: Cards) -> str:
    return escape(_(" and ").join(map(cards.name, drawn)))


def _prompt(language: str, situation: str, who: tuple[Who, ...] = (), drawn: Cards = ()) -> str:
    prompt = _with_gaps(language, situation, bool(drawn))
    if drawn:
        return SafeString(prompt.replace(CARDS_GAP, _drawn(language, drawn)))
    return SafeString(prompt.replace(NAME_GAP, ", ".join(named(language, one) for one in who))) if who else prompt


def prompt(language: str, table: Table, view: View, me: Seat | None) -> str:
    match, actor = table.match, table.seats[view.actor]
    if match.paused or match.status != Match.Status.PLAYING:
        return _prompt(language, "paused" if match.paused else match.status)
    if me and me.away:
        return _prompt(language, "unattended" if table.unattended else "away")
    if actor is not me:
        if absent := tuple(Who.of(seat) for seat in table.present if not seat.ready and seat is not me):
            awaited = "absent" if match.round_number == 1 else "overdue"
            return _prompt(language, awaited if me else "unseen", absent)
        return _prompt(language, "asking" if view.phase == "answer" else "waiting", (Who.of(actor),))
    if view.phase == "answer":
        return _prompt(language, "asked", (Who.of(table.seats[view.turn]),))
    if view.phase == "draw" and not view.stock:
        if must_take(view):
            return _prompt(language, "must_take")
        return _prompt(language, "may_take" if possible_takes(view) else "must_pass")
    if view.refused:
        return _prompt(language, ("unanswered" if _unanswered(view) else "refused") + "_draw" * (view.phase == "draw"))
    if view.phase == "draw":
        return _prompt(language, "draw" if view.pile else "draw_only")
    return _prompt(language, "play", (), view.drawn if len(view.drawn) <= view.rules.cards_drawn else ())


def _unanswered(view: View) -> bool:
    return next((event.late for event in reversed(view.log) if event.kind == "no"), False)


@remembered(1000)
def _refusal(code: str, facts: tuple[tuple[str, Any], ...]) -> str:
    return errors.sentence(IllegalMove(code, **dict(facts)))


def plans(language: str, view: View, look_through: bool) -> dict[str, Any]:
    """For the player on turn: a way to take the pile or what is missing, and a way to go out."""
    found: dict[str, Any] = {}
    if view.phase == "draw":
        try:
            found["take"] = takes(view)[0]
        except IllegalMove as error:
            found["noTake"] = str(_refusal(language, error.code, tuple(error.facts.items())))
    # Going out through the pile names its cards. Where nobody may look through it, they take it first.
    hidden = "take" in found and not look_through and len(view.pile) > 1
    if not hidden and (out := way_out(view)):
        found["out"] = out.to_json()
    if view.refused:
        found["noOut"] = str(_refusal(language, "partner_silent" if _unanswered(view) else "partner_said_no", ()))
    return found
