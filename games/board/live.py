"""A live table as one viewer sees it. The round's state becomes a view here and goes no further."""

import json
from html import escape
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString, mark_safe

from accounts.models import User
from games.engine.moves import cards_of
from games.engine.shuffle import commitment
from games.engine.view import View, view_of
from games.models import Match, Seat
from games.play import lesson
from games.play.table import Said, Table
from games.words.people import LEVELS, PHRASES

from . import prompts, regions, scores
from .fragments import Context, fragment
from .regions import Regions, Who

Status = Match.Status
LOG_LINES = 16


class Viewer(NamedTuple):
    user_id: int | None
    language: str
    falling: bool = False
    silenced: frozenset[int] = frozenset()

    @classmethod
    def of(cls, user: User | None, language: str) -> "Viewer":
        if user is None:
            return cls(None, language)
        return cls(user.pk, language, user.sort_order == User.SortOrder.FALLING, user.silenced())


def render(table: Table, viewer: Viewer) -> Regions:
    match, language, me = table.match, viewer.language, table.seat_of(viewer.user_id)
    facts: dict[str, Any] = {"version": match.version, "at": table.at, "status": match.status, "seated": bool(me)}
    if table.state is None:
        if me and match.secret and not match.is_finished:
            facts |= {"commitment": commitment(match.secret), "seeded": bool(me.seed)}
        found: Regions = {"room": _page_part("room/room.html", table, viewer, me)}
    else:
        view = view_of(table.state, me.index if me else None)
        facts |= _facts(table, view, me, language)
        found = regions.common(language, view, table.seats, match.totals, bool(me), viewer.falling)
        for seat in table.seats:
            place = (seat.index - view.seat) % table.rules.players
            found[f"seat_{place}"] = regions.seat(language, view, seat, _connection(seat))
        found |= {
            "prompt": prompts.prompt(language, table, view, me),
            "log": _log(language, table, view, me),
            "sheet": _sheet(table, viewer, me),
            "votes": _votes(language, *_pause_votes(table, me)),
        }
        if match.kind == Match.Kind.LESSON:
            found["guide"] = _guide(language, match.move_count)
    if me:
        names = tuple((seat.user_id, seat.name) for seat in table.people) if table.chat else ()
        found["chat"] = _chat(language, tuple(s for s in table.chat if s.user_id not in viewer.silenced), names)
    # Last, so that the page has every other region by the time it reads this.
    found["state"] = mark_safe(f'<div id="state" hidden>{escape(json.dumps(facts), quote=False)}</div>')
    return found


def _connection(seat: Seat) -> str:
    return "" if not seat.user_id else "away" if seat.away else "online" if seat.online else "offline"


def _facts(table: Table, view: View, me: Seat | None, language: str) -> dict[str, Any]:
    match = table.match
    playing = match.status == Status.PLAYING and not match.paused
    facts: dict[str, Any] = {"phase": view.phase, "actor": (view.actor - view.seat) % view.rules.players}
    if match.deadline:
        facts["ms"] = round((match.deadline - timezone.now()).total_seconds() * 1000)
    if me and match.status == Status.PLAYING and not me.ready:
        facts["unseen"] = True
    if me and playing and view.actor == me.index:
        facts |= {"mine": True, "need": view.requirement, **prompts.plans(language, view, match.look_through)}
        if match.kind == Match.Kind.LESSON:
            step = lesson.SCRIPT[match.move_count].move
            facts["point"] = {"do": step.do, "cards": [step.card] if step.card else cards_of(step.melds)}
    return facts


def _log(language: str, table: Table, view: View, me: Seat | None) -> SafeString:
    """What has happened since the viewer's last discard."""
    end = len(view.log)
    start = max(0, end - LOG_LINES)
    if me:
        mine = (n for n in range(end - 1, start, -1) if view.log[n].kind == "discard" and view.log[n].seat == me.index)
        start = next(mine, start)
    number = table.match.round_number
    lines = (f'<p id="e{number}-{n}">{regions.told(language, view.log[n], table.seats)}</p>' for n in range(start, end))
    return mark_safe(f'<div id="log">{"".join(lines)}</div>')


def _sheet(table: Table, viewer: Viewer, me: Seat | None) -> SafeString:
    if table.match.status == Status.PLAYING and not table.match.paused:
        return mark_safe('<div id="sheet"></div>')
    return _page_part("table/sheet.html", table, viewer, me)


def _page_part(template: str, table: Table, viewer: Viewer, me: Seat | None) -> SafeString:
    """The larger regions, which change too seldom to be worth remembering."""
    match, rules = table.match, table.rules
    team = rules.team_of(me.index) if me else 0
    sides = [tuple(map(Who.of, table.seats[number :: rules.teams])) for number in (team, 1 - team)]
    with translation.override(viewer.language):
        context: Context = {
            "match": match,
            "me": me,
            "is_host": me and match.host_id == me.user_id,
            "teams": [table.seats[number :: rules.teams] for number in range(rules.teams)],
            "vacancies": sum(seat.is_empty for seat in table.seats),
            "levels": LEVELS,
            "sides": list(map(regions.side_name, sides)),
            "totals": (match.totals[team], match.totals[1 - team]),
            "we_won": match.winner == team,
            "forfeiter": None if match.forfeited_by is None else table.seats[match.forfeited_by],
            "unready": ", ".join(seat.label for seat in table.present if not seat.ready),
            "resting": ", ".join(seat.label for seat in table.present if seat.wants_pause),
            "closing": lesson.CLOSING,
            "signed_in": viewer.user_id is not None,
        }
        if table.state and table.state.phase == "over":
            context["rows"] = scores.rows(table.state, team, with_cards=False)
            context["ending"] = regions.told(viewer.language, table.state.log[-1], table.seats)
        return mark_safe(render_to_string(template, context).strip())


def _pause_votes(table: Table, me: Seat | None) -> tuple[tuple[Who, ...], bool]:
    if not me or table.match.paused:
        return (), False
    return tuple(Who.of(seat) for seat in table.seats if seat.wants_pause), me.wants_pause


@fragment("table/votes.html", 100)
def _votes(voters: tuple[Who, ...], voted: bool) -> Context:
    return {"names": ", ".join(map(str, voters)), "voted": voted}


@fragment("table/guide.html", 100)
def _guide(moves_made: int) -> Context:
    return {"text": lesson.guidance(moves_made), "done": moves_made, "steps": len(lesson.SCRIPT)}


@fragment("table/chat_lines.html", 1000)
def _chat(lines: tuple[Said, ...], names: tuple[tuple[int | None, str], ...]) -> Context:
    seated = dict(names)
    shown = [
        (said, seated[said.user_id], PHRASES.get(said.phrase, said.text)) for said in lines if said.user_id in seated
    ]
    return {"lines": shown}
