"""The part of the table's menu that changes with the match, so that it offers only what will be allowed."""

from typing import NamedTuple

from games.engine.rules import Rules
from games.models import Match, Seat
from games.play.table import Table

from .fragments import Context, fragment


class Terms(NamedTuple):
    clock: int | None
    on_timeout: str
    look_through: bool
    rated: bool


def options(language: str, table: Table, me: Seat | None) -> str:
    match = table.match
    playing = bool(me) and not match.is_finished
    offers = {
        "pause": playing and not (match.public or match.paused),
        "clock": playing and table.may_switch_clock,
        "resign": playing and match.kind != Match.Kind.LESSON,
        "leave": playing and match.kind == Match.Kind.LESSON,
        "warning": playing and match.loses_on_time and not match.paused,
    }
    terms = Terms(match.clock, match.on_timeout, match.look_through, match.rated)
    return _options(language, table.rules, terms, frozenset(name for name, offered in offers.items() if offered))


@fragment("table/menu.html", 256)
def _options(rules: Rules, terms: Terms, offers: frozenset[str]) -> Context:
    return {"rules": rules, "table": terms, "offers": offers}
