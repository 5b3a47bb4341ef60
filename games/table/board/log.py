"""What has happened in a round, in sentences."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from django.utils.safestring import SafeString

from games.engine.cards import in_order
from games.engine.state import Event, State
from games.engine.view import View
from games.models import Seat
from games.pages.fragments import active_language, joined, remembered
from games.words import cards as card_words
from games.words import events

from . import cards
from .region import RECENT, Region, plain_region
from .seats import Who

# A screen reader is told of so many events at most, if several come at once.
MOST_ANNOUNCED = 4


@remembered(4000)
def _of_somebody(event: Event, game: str) -> str:
    """With a gap for the name, so that all tables share it."""
    listed = " ".join(cards.mention(active_language(), card) for card in in_order(event.cards))
    return events.sentence(event, "{name}", listed, game)


def told(language: str, event: Event, who: Who, game: str) -> SafeString:
    return _named(language, _of_somebody(language, event, game), who)


def _named(language: str, sentence: str, who: Who) -> SafeString:
    return SafeString(sentence.format(name=escape(who.name) if who.name else _bot(language, who)))


@remembered(200)
def _bot(who: Who) -> str:
    return escape(str(who))


def sentences(language: str, happened: Sequence[Event], seats: list[Seat], game: str) -> SafeString:
    return joined(f"{told(language, event, Who.of(seats[event.seat]), game)} " for event in happened)


@remembered(4000)
def _spoken(event: Event, game: str) -> str:
    """With the cards by their names, and a gap for the player's."""
    return events.sentence(event, "{name}", ", ".join(map(card_words.name, in_order(event.cards))), game)


@plain_region("<div {region}>{inner}</div>", RECENT)
def _latest(first: int, happened: tuple[tuple[Event, Who], ...], game: str) -> SafeString:
    language = active_language()
    words = joined(f"{_named(language, _spoken(language, event, game), who)} " for event, who in happened)
    return SafeString(f'<p id="event-{first}">{words}</p>')


def latest(view: View | State, seats: list[Seat], known: int = 0) -> Region:
    """For those who hear the table, what has happened since the first `known` events. Others see it at the seats."""
    first = max(known if known < len(view.log) else 0, len(view.log) - MOST_ANNOUNCED, 0)
    happened = tuple((event, Who.of(seats[event.seat])) for event in view.log[first:])
    return _latest("log", first, happened, view.rules.game)


def turns(language: str, view: View, seats: list[Seat], look_through: bool) -> list[SafeString]:
    """A line for each turn, the latest first. Where the pile is closed, only the last time round."""
    by_seat = groupby(view.log, lambda event: event.seat)
    found = [sentences(language, list(turn), seats, view.rules.game) for _, turn in by_seat][::-1]
    return found if look_through else found[: view.rules.players]
