"""A live table as one viewer sees it. The round's state becomes a view here and goes no further."""

from collections.abc import Iterator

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


class Screen:
    """What one viewer has been sent."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self._shown: dict[str, Region] = {}

    def changes(self, table: Table) -> Regions:
        """The first call gives every region. Each gives the state, and last, so that the page has the rest by then."""
        language, me = self.viewer.language, table.seat_of(self.viewer.user_id)
        view = view_of(table.state, me.index if me else None) if table.state else None
        changed = [one for one in _regions(table, view, self.viewer, me) if self._shown.get(one.id) != one]
        self._shown.update((one.id, one) for one in changed)
        return rendered(language, [*changed, facts.state(language, table, view, me)])


def _regions(table: Table, view: View | None, viewer: Viewer, me: Seat | None) -> Iterator[Region]:
    if view is None:
        yield sheets.room("room", Version.of(table), viewer.user_id)
    else:
        yield from _cards(table, view, viewer, me)
        yield from _words(table, view, viewer, me)
    yield talk.others(table, viewer)
    if me:
        yield talk.chat(table, viewer)


def _cards(table: Table, view: View, viewer: Viewer, me: Seat | None) -> Iterator[Region]:
    for team, total in enumerate(table.match.totals):
        yield teams.head(view, table.seats, team, total)
        yield from teams.cards(view, team, bool(me))
    for seat, done in zip(table.seats, seats.deeds(view.log, len(table.seats)), strict=True):
        yield from seats.regions(view, seat, seats.connection_of(seat), bool(me))
        if seat is not me:
            yield seats.deed(f"deed-{seats.place_of(view, seat.index)}", done, LOOKS[view.rules.game].has_books)
    yield heaps.stock(view)
    yield heaps.pile(view)
    yield cards.hand_region("hand", view.hand, view.drawn, viewer.falling, True)


def _words(table: Table, view: View, viewer: Viewer, me: Seat | None) -> Iterator[Region]:
    match = table.match
    playing = match.status == Status.PLAYING and not match.paused
    yield prompts.prompt_region(table, view, me)
    yield log.latest(view, table.seats)
    yield nothing("sheet") if playing else sheets.sheet("sheet", Version.of(table), viewer.user_id)
    yield asks.asks(table, view, viewer.user_id, me)
    yield menu.title(table, view)
    yield menu.options(table, me)
    if match.kind == Match.Kind.LESSON:
        yield _guide("guide", table.rules, match.move_count)


@region("table/guide.html", 200)
def _guide(rules: Rules, moves_made: int) -> Context:
    return {"text": lesson_of(rules).guidance(moves_made), "done": moves_made, "steps": len(lesson_of(rules).script)}
