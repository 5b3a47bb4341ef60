"""A card's markup, and a hand's. The pictures are in static/css/cards.css."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.cards import JOKER, VALUE, WILDS, Card, Cards, rank_of
from games.pages.fragments import Context, active_language, fragment, joined
from games.words import cards as words

from .region import RECENT, plain_region


def _about(card: Card) -> Context:
    suit = "joker" if card == JOKER else card[1]
    classes = suit if card == JOKER else f"{suit} r{card[0]}"
    if card in WILDS:
        classes += " wild"
    names = {"name": words.name(card), "index": words.index(card), "short": words.short([card])}
    return {"card": card, "suit": suit, "classes": classes, "value": VALUE[card], **names}


face = fragment("table/board/card.html", 256)(_about)
_silent_face = fragment("table/board/silent_card.html", 256)(_about)
cover = fragment("table/board/cover.html", 256)(_about)
# A card within a sentence.
mention = fragment("table/board/mention.html", 256)(_about)


def faces(language: str, cards: Iterable[Card]) -> SafeString:
    return joined(face(language, card) for card in cards)


def silent_faces(language: str, cards: Iterable[Card]) -> SafeString:
    """For a screen reader to pass over."""
    return joined(_silent_face(language, card) for card in cards)


@fragment("table/board/card_button.html", 2048)
def _button(card: Card, copy: int, fresh: bool) -> Context:
    label = _("%(card)s, new") % {"card": words.name(card)} if fresh else words.name(card)
    return _about(card) | {"copy": copy, "fresh": fresh, "label": label}


@fragment("table/board/group.html", 4000)
def _group(cards: Cards, drawn: Cards, playable: bool) -> Context:
    language = active_language()
    older = Counter(cards) - Counter(drawn)
    copies = Counter[Card]()

    def markup(card: Card) -> str:
        copy, copies[card] = copies[card], copies[card] + 1
        return _button(language, card, copy, copy >= older[card]) if playable else face(language, card)

    return {"cards": joined(map(markup, cards))}


@plain_region("<div {region} data-zone>{inner}</div>", RECENT)
def hand_region(cards: Cards, drawn: Cards, falling: bool, playable: bool) -> SafeString:
    """A sorted hand in groups by rank, with the cards that came this turn marked."""
    language = active_language()
    groups = [tuple(same) for _, same in groupby(cards[::-1] if falling else cards, rank_of)]
    return joined(_group(language, same, tuple(filter(same.__contains__, drawn)), playable) for same in groups)


def hand(language: str, cards: Cards, drawn: Cards = (), falling: bool = False, playable: bool = True) -> SafeString:
    return hand_region("hand", cards, drawn, falling, playable).markup(language)
