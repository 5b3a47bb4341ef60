"""The first release's names for the table's pieces. The site itself uses the modules that these call."""

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import escape
from django.utils.safestring import SafeString

from games.engine.cards import Cards
from games.engine.state import Event
from games.engine.view import View
from games.models import Seat
from games.words.people import team_name

from . import heaps, log, looks, seats, teams
from .fragments import active_language, remembered
from .region import RECENT as RECENT
from .region import Regions as Regions
from .region import rendered
from .seats import Who as Who

CARDS_GAP, NAME_GAP = "\0", "\1"


def side_name(side: tuple[Who, ...]) -> str:
    return team_name(side)


def named(language: str, who: Who) -> str:
    with translation.override(language):
        return escape(who)


@remembered(0)
def player(who: Who, partner: bool, guest: bool, connection: str) -> str:
    return seats.person(f"person-{who.seat}", who, "", partner, guest, connection).markup(active_language())


@remembered(0)
def card_count(count: int) -> str:
    return seats.holding("holding", count, "", 0, False, False).markup(active_language())


def seat(language: str, view: View, row: Seat, connection: str = "", shown: Cards = ()) -> str:
    place = seats.place_of(view, row.index)
    parts = [
        seats.person(
            f"person-{place}",
            Who.of(row),
            row.face,
            view.rules.partner_of(view.seat) == row.index,
            row.guest,
            connection,
        ),
        seats.holding(f"holding-{place}", *seats.holdings(view)[row.index]),
        seats.shown(f"shown-{place}", shown),
    ]
    return render_to_string("board/seat.html", {"place": place, "regions": rendered(language, parts)})


def team(language: str, view: View, seats: list[Seat], number: int, total: int, playable: bool) -> Regions:
    return team_total(language, view, seats, number, total) | team_cards(language, view, number, playable)


def team_total(language: str, view: View, seats: list[Seat], number: int, total: int) -> Regions:
    return rendered(language, [teams.head(view, seats, number, total)])


def team_cards(language: str, view: View, number: int, playable: bool) -> Regions:
    side, slots = "us" if number == view.team else "them", rendered(language, teams.melds(view, number, playable))
    found = rendered(language, teams.notes(view, number, playable))
    found[f"{side}_melds"] = render_to_string("board/melds.html", {"side": side, "regions": slots})
    return {name.replace("notes", "foot"): markup for name, markup in found.items()}


@remembered(0)
def stock(count: int) -> str:
    return looks.stock("stock", count).markup(active_language())


def pile(language: str, view: View) -> SafeString:
    return heaps.pile(view).markup(language)


def told(language: str, event: Event, who: Who) -> SafeString:
    return log.told(language, event, who)
