"""A live table as one viewer sees it. The round's state becomes a view here and goes no further."""

import json
from collections import deque
from html import escape
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString

from accounts.models import User
from games.engine.rules import Rules
from games.engine.shuffle import commitment
from games.engine.variants import variant_of
from games.engine.view import View, view_of
from games.models import Match, Seat
from games.play import company
from games.play.lessons import lesson_of
from games.play.table import Said, Table
from games.words.people import LEVELS, PHRASES

from . import cards, menu, prompts, regions, scores, turn
from .fragments import Context, fragment
from .regions import Regions, Who

Status = Match.Status
LOG_LINES = 16
NO_SHEET = SafeString('<div id="sheet"></div>')


class Viewer(NamedTuple):
    user_id: int | None
    language: str
    falling: bool = False
    silenced: frozenset[int] = frozenset()
    blocked: frozenset[int] = frozenset()  # by this viewer

    @classmethod
    def of(cls, user: User | None, language: str) -> "Viewer":
        if user is None:
            return cls(None, language)
        shuns = dict(user.shunning.values_list("other_id", "block"))
        blocked = frozenset(pk for pk, block in shuns.items() if block)
        return cls(user.pk, language, user.sort_order == User.SortOrder.FALLING, frozenset(shuns), blocked)


class Screen:
    """What one viewer has been sent. A region is rendered again only when something that it shows has changed."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._shown: dict[object, tuple[Any, ...]] = {}
        self._lines: deque[str] = deque(maxlen=LOG_LINES)
        self._logged = 0

    def _differs(self, region: object, *inputs: Any) -> bool:
        differs, self._shown[region] = self._shown.get(region) != inputs, inputs
        return differs

    def changes(self, table: Table) -> Regions:
        """The first call gives every region."""
        match, viewer, me = table.match, self.viewer, table.seat_of(self.viewer.user_id)
        if self._differs("company", [(seat.user_id, seat.name, seat.bot, seat.guest) for seat in table.seats]):
            self._shown = {"company": self._shown["company"]}
        facts: dict[str, Any] = {"version": match.version, "at": table.at, "status": match.status, "seated": bool(me)}
        if table.state is None:
            if me and match.secret and not match.is_finished:
                facts |= {"commitment": commitment(match.secret), "seeded": bool(me.seed)}
            found: Regions = {"room": _page_part("room/room.html", table, viewer, me)}
        else:
            view = view_of(table.state, me.index if me else None)
            facts |= _facts(table, view, me, viewer.language)
            found = self._cards(table, view, me) | self._words(table, view, me)
        if self._differs("others", table.state is None and (table.chat, match.removed, match.host_id)):
            found["company"] = _company(table, viewer)
        if me and self._differs("chat", table.chat):
            lines = tuple(said for said in table.chat if said.user_id not in viewer.silenced)
            names = tuple((seat.user_id, seat.name) for seat in table.people) if lines else ()
            found["chat"] = _chat(viewer.language, lines, names)
        # Last, so that the page has every other region by the time it reads this.
        found["state"] = SafeString(f'<div id="state" hidden>{escape(json.dumps(facts), quote=False)}</div>')
        return found

    def _cards(self, table: Table, view: View, me: Seat | None) -> Regions:
        language, found = self.viewer.language, Regions()
        closed = variant_of(view.rules).closed_ranks(view.rules, view.melds)
        for team, total in enumerate(table.match.totals):
            if self._differs(("total", team), total):
                found |= regions.team_total(language, view, table.seats, team, total)
            if self._differs(
                ("team", team), view.melds[team], view.red_threes[team], view.scores, closed, view.reserves
            ):
                found |= regions.team_cards(language, view, team, bool(me))
        actor = None if view.phase == "over" else view.actor
        for seat, size in zip(table.seats, view.hand_sizes, strict=True):
            if self._differs(seat.index, size, actor == seat.index, seat.online, seat.away):
                place = (seat.index - view.seat) % len(table.seats)
                found[f"seat_{place}"] = regions.seat(language, view, seat, _connection(seat))
        if self._differs("stock", view.stock):
            found["stock"] = regions.stock_of(language, view)
        if self._differs("pile", view.pile, bool(view.ours)):
            found["pile"] = regions.pile(language, view)
        if self._differs("hand", view.hand, view.drawn):
            found["hand"] = cards.hand(language, view.hand, view.drawn, self.viewer.falling)
        return found

    def _words(self, table: Table, view: View, me: Seat | None) -> Regions:
        match, language, found = table.match, self.viewer.language, Regions()
        if self._differs("prompt", prompt := prompts.prompt(language, table, view, me)):
            found["prompt"] = prompt
        if self._differs("log", match.round_number, len(view.log)):
            found["log"] = self._log(table, view, me)
        playing = match.status == Status.PLAYING and not match.paused
        # Whom the others wait for is shown only to those who wait. Whatever else a sheet shows is rare.
        waiting = not playing and (me is None or me.ready) and [seat.ready or seat.away for seat in table.seats]
        rare = (match.paused or match.is_finished) and match.version
        if self._differs("sheet", playing, match.round_number, waiting, rare):
            found["sheet"] = NO_SHEET if playing else _page_part("table/sheet.html", table, self.viewer, me)
        if self._differs("votes", *(votes := _pause_votes(table, me))):
            found["votes"] = _votes(language, *votes)
        if self._differs("menu", match.status, match.paused, match.clock):
            found["menu"] = menu.options(language, table, me)
        if match.kind == Match.Kind.LESSON:
            found["guide"] = _guide(language, table.rules, match.move_count)
        return found

    def _log(self, table: Table, view: View, me: Seat | None) -> SafeString:
        """What has happened since the viewer's last discard."""
        number = table.match.round_number
        if self._differs("round", number):
            self._lines.clear()
            self._logged = max(0, len(view.log) - LOG_LINES)
        for place, event in enumerate(view.log[self._logged :], self._logged):
            if event.kind == "discard" and me and event.seat == me.index:
                self._lines.clear()
            words = regions.told(self.viewer.language, event, Who.of(table.seats[event.seat]), view.rules.game)
            self._lines.append(f'<p id="e{number}-{place}">{words}</p>')
        self._logged = len(view.log)
        return SafeString(f'<div id="log">{"".join(self._lines)}</div>')


def _connection(seat: Seat) -> str:
    return "" if not seat.user_id else "away" if seat.away else "online" if seat.online else "offline"


def _facts(table: Table, view: View, me: Seat | None, language: str) -> dict[str, Any]:
    match = table.match
    playing = match.status == Status.PLAYING and not match.paused
    facts: dict[str, Any] = {"phase": view.phase, "actor": (view.actor - view.seat) % view.rules.players}
    if match.deadline:
        facts["ms"] = round((match.deadline - timezone.now()).total_seconds() * 1000)
    if match.loses_on_time and not match.is_finished:
        facts["loses"] = match.clock
    if me and match.status == Status.PLAYING and not me.ready:
        facts["unseen"] = True
    if me:
        facts |= turn.marks(view)
    if me and playing and view.actor == me.index:
        facts |= turn.allowed(language, table, view)
    return facts


def _company(table: Table, viewer: Viewer) -> SafeString:
    """The other people, with the buttons that mute, block and report them."""
    match = table.match
    others = (
        _other(
            viewer.language,
            match.pk,
            pk,
            name,
            "blocked" if pk in viewer.blocked else "muted" if pk in viewer.silenced else "",
            str(pk) in match.removed and match.host_id == viewer.user_id,
        )
        for pk, name in company.around(table, viewer.user_id).items()
    )
    return SafeString(f'<div id="company">{"".join(others)}</div>')


@fragment("table/other.html", regions.RECENT)
def _other(match_id: str, user_id: int, name: str, shunned: str, may_return: bool) -> Context:
    return {"match_id": match_id, "user_id": user_id, "name": name, "shunned": shunned, "may_return": may_return}


def _page_part(template: str, table: Table, viewer: Viewer, me: Seat | None) -> SafeString:
    """The larger regions, which change too seldom to be worth remembering."""
    match, rules = table.match, table.rules
    team = rules.team_of(me.index) if me else 0
    sides = [tuple(map(Who.of, table.seats[number :: rules.teams])) for number in (team, 1 - team)]
    with translation.override(viewer.language):
        context: Context = {
            "match": match,
            "me": me,
            "is_host": me and match.host_id == me.user_id and match.kind != Match.Kind.QUICK,
            "removed": str(viewer.user_id) in match.removed,
            "rules": rules,
            "teams": [table.seats[number :: rules.teams] for number in range(rules.teams)],
            "vacancies": sum(seat.is_empty for seat in table.seats),
            "levels": LEVELS,
            "sides": list(map(regions.side_name, sides)),
            "totals": (match.totals[team], match.totals[1 - team]),
            "we_won": match.winner == team,
            "forfeiter": None if match.forfeited_by is None else table.seats[match.forfeited_by],
            "unready": ", ".join(seat.label for seat in table.present if not seat.ready),
            "resting": ", ".join(seat.label for seat in table.present if seat.wants_pause),
            "closing": lesson_of(rules).closing,
            "signed_in": viewer.user_id is not None,
        }
        if table.state and table.state.phase == "over":
            context["rows"] = scores.for_the_sheet(table.state, team)
            last = table.state.log[-1]
            context["ending"] = regions.told(viewer.language, last, Who.of(table.seats[last.seat]), rules.game)
        return SafeString(render_to_string(template, context).strip())


def _pause_votes(table: Table, me: Seat | None) -> tuple[tuple[Who, ...], bool]:
    if not me or table.match.paused:
        return (), False
    return tuple(Who.of(seat) for seat in table.seats if seat.wants_pause), me.wants_pause


@fragment("table/votes.html", 100)
def _votes(voters: tuple[Who, ...], voted: bool) -> Context:
    return {"names": ", ".join(map(str, voters)), "voted": voted}


@fragment("table/guide.html", 100)
def _guide(rules: Rules, moves_made: int) -> Context:
    return {"text": lesson_of(rules).guidance(moves_made), "done": moves_made, "steps": len(lesson_of(rules).script)}


@fragment("table/chat_lines.html", 1000)
def _chat(lines: tuple[Said, ...], names: tuple[tuple[int | None, str], ...]) -> Context:
    seated = dict(names)
    shown = [
        (said, seated[said.user_id], PHRASES.get(said.phrase, said.text)) for said in lines if said.user_id in seated
    ]
    return {"lines": shown}
