"""What has happened in a round, in sentences."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from django.utils.safestring import SafeString

from games.engine.cards import in_order
from games.engine.rules import Rules
from games.engine.state import Event
from games.engine.view import View
from games.models import Seat
from games.words import events

from . import cards
from .fragments import Context, active_language, fragment, joined, remembered
from .region import RECENT, Region, region
from .seats import Who

# A screen reader is told of so many events at most, if several come at once.
MOST_ANNOUNCED = 4


@remembered(4000)
def _of_somebody(event: Event, game: str) -> str:
    """With a gap for the name, so that all tables share it."""
    listed = " ".join(cards.mention(active_language(), card) for card in in_order(event.cards))
    return events.sentence(event, "{name}", listed, game)


def told(language: str, event: Event, who: Who, game: str = Rules.game) -> SafeString:
    return SafeString(
        _of_somebody(language, event, game).format(name=escape(who.name) if who.name else _bot(language, who))
    )


@remembered(200)
def _bot(who: Who) -> str:
    return escape(str(who))


def sentences(language: str, happened: Sequence[Event], seats: list[Seat], game: str) -> SafeString:
    return joined(f"{told(language, event, Who.of(seats[event.seat]), game)} " for event in happened)


@fragment("board/log_line.html", 4000)
def _line(number: int, event: Event, who: Who, game: str) -> Context:
    return {"number": SafeString(number), "words": told(active_language(), event, who, game)}


@region("board/log.html", RECENT)
def _latest(first: int, happened: tuple[tuple[Event, Who], ...], game: str) -> Context:
    language = active_language()
    return {"lines": joined(_line(language, number, *said, game) for number, said in enumerate(happened, first))}


def latest(view: View, seats: list[Seat]) -> Region:
    """For those who hear the table. Others see it at the seats."""
    happened = tuple((event, Who.of(seats[event.seat])) for event in view.log[-MOST_ANNOUNCED:])
    return _latest("log", len(view.log) - len(happened), happened, view.rules.game)


def turns(language: str, view: View, seats: list[Seat], look_through: bool) -> list[SafeString]:
    """A line for each turn, the latest first. Where the pile is closed, only the last time round."""
    by_seat = groupby(view.log, lambda event: event.seat)
    found = [sentences(language, list(turn), seats, view.rules.game) for _, turn in by_seat][::-1]
    return found if look_through else found[: view.rules.players]
