"""A live table as one viewer sees it. The round's state becomes a view here and goes no further."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Model
from django.utils.safestring import SafeString

from games.engine.rules import Rules
from games.engine.view import View, view_of
from games.models import Match, Seat
from games.play.lessons import lesson_of
from games.play.table import Table

from . import asks, cards, facts, heaps, log, menu, prompts, seats, sheets, talk, teams
from .fragments import Context
from .looks import LOOKS
from .region import Region, Regions, Version, nothing, region, rendered
from .viewer import Viewer as Viewer

Status = Match.Status
# Released names.
LOG_LINES = log.MOST_ANNOUNCED
NO_SHEET = SafeString('<div id="sheet"></div>')


def _columns(model: type[Model], *but: str) -> "attrgetter[object]":
    return attrgetter(*(field.attname for field in model._meta.concrete_fields if field.attname not in but))


# Every column but those that a move changes.
_of_match = _columns(Match, "version", "move_count", "deadline", "turn_left", "due_at", "active_at")
_of_seat = _columns(Seat)


class Common(NamedTuple):
    """What is the same for all who look at one version of a table."""

    setting: tuple[object, ...]  # all that `_setting` reads, which moves leave alone
    holdings: Sequence[tuple[object, ...]] = ()
    deeds: Sequence[seats.Deed] = ()
    regions: Sequence[Region] = ()


@lru_cache(16)
def _common(version: Version) -> Common:
    table, match = version.table, version.table.match
    setting = table.chat, table.stints, _of_match(match), *map(_of_seat, table.seats)
    if table.state is None:
        return Common(setting)
    view = view_of(table.state, None)
    regions = heaps.stock(view), log.latest(view, table.seats), menu.title(table, view)
    return Common(setting, seats.holdings(view), seats.deeds(view.log, len(table.seats)), regions)


class Screen:
    """What one viewer has been sent."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._shown: dict[str, Region] = {}
        self._setting: tuple[object, ...] = ()

    def changes(self, table: Table) -> Regions:
        """The first call gives every region. Each gives the state, and last, so that the page has the rest by then."""
        viewer, me, common = self.viewer, table.seat_of(self.viewer.user_id), _common(Version.of(table))
        view = view_of(table.state, me.index if me else None) if table.state else None
        found = (
            list(_play(table, view, viewer, me, common))
            if view
            else [sheets.room("room", Version.of(table), viewer.user_id)]
        )
        if common.setting != self._setting:
            found += _setting(table, view, viewer, me)
        changed = [one for one in found if self._shown.get(one.id) != one]
        self._shown.update((one.id, one) for one in changed)
        self._setting = common.setting
        return rendered(viewer.language, [*changed, facts.state(viewer.language, table, view, me)])


def _setting(table: Table, view: View | None, viewer: Viewer, me: Seat | None) -> Iterator[Region]:
    """Who is at the table, and on what terms."""
    yield talk.others(table, viewer)
    if me:
        yield talk.chat(table, viewer)
    if view:
        yield from seats.people(
            [seats.Sitter.of(seat, seats.connection_of(seat)) for seat in table.seats], view.seat, bool(me)
        )
        yield from (teams.head(view, table.seats, team, total) for team, total in enumerate(table.match.totals))
        yield menu.options(table, me)


def _play(table: Table, view: View, viewer: Viewer, me: Seat | None, common: Common) -> Iterator[Region]:
    match, has_books = table.match, LOOKS[view.rules.game].has_books
    yield from common.regions
    for team in range(view.rules.teams):
        yield from teams.cards(view, team, bool(me))
    for seat, (held, done) in enumerate(zip(common.holdings, common.deeds, strict=True)):
        place = seats.place_of(view, seat)
        yield seats.holding(f"holding-{place}", *held)
        if place or not me:
            yield seats.deed(f"deed-{place}", done, has_books)
    yield heaps.pile(view)
    yield cards.hand_region("hand", view.hand, view.drawn, viewer.falling, True)
    yield prompts.prompt_region(table, view, me)
    playing = match.status == Status.PLAYING and not match.paused
    yield nothing("sheet") if playing else sheets.sheet("sheet", Version.of(table), viewer.user_id)
    yield asks.asks(table, view, viewer.user_id, me)
    if match.kind == Match.Kind.LESSON:
        yield _guide("guide", table.rules, match.move_count)


@region("table/guide.html", 200)
def _guide(rules: Rules, moves_made: int) -> Context:
    return {"text": lesson_of(rules).guidance(moves_made), "done": moves_made, "steps": len(lesson_of(rules).script)}
