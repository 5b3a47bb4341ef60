"""A card's markup. The pictures are in static/css/cards.css."""

from collections.abc import Iterable
from itertools import groupby

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.engine.cards import JOKER, VALUE, WILDS, Card, Cards
from games.words import cards as words

from .fragments import joined, remembered


def _classes(card: Card) -> str:
    return ("card joker" if card == JOKER else f"card {card[1]} r{card[0]}") + " wild" * (card in WILDS)


@remembered(256)
def face(card: Card) -> str:
    return format_html(
        '<span class="{}" data-card="{}" data-value="{}" role="img" aria-label="{}">{}</span>',
        _classes(card),
        card,
        VALUE[card],
        words.name(card),
        words.index(card),
    )


def faces(language: str, cards: Iterable[Card]) -> SafeString:
    return joined(face(language, card) for card in cards)


@remembered(256)
def mention(card: Card) -> str:
    """A card within a sentence."""
    suit = "joker" if card == JOKER else card[1]
    return format_html(
        '<b class="pip {}" role="img" aria-label="{}">{}</b>', suit, words.name(card), words.short([card])
    )


@remembered(1024)
def _button(card: Card, copy: int, fresh: bool) -> str:
    return format_html(
        '<button type="button" id="c-{card}-{copy}" class="{classes}" data-card="{card}" data-value="{value}" '
        'aria-label="{name}">{index}</button>',
        card=card,
        copy=copy,
        classes=_classes(card) + " fresh" * fresh,
        value=VALUE[card],
        name=_("%(card)s, new") % {"card": words.name(card)} if fresh else words.name(card),
        index=words.index(card),
    )


def _rank(card: Card) -> str:
    return "wild" if card in WILDS else card[0]


def hand(language: str, cards: Cards, drawn: Cards = (), falling: bool = False, playable: bool = True) -> SafeString:
    """A sorted hand in groups by rank, with the cards that came this turn marked."""
    fresh, groups = list(drawn), []
    for rank, same in groupby(cards[::-1] if falling else cards, _rank):
        markup: list[str] = []
        seen: list[Card] = []
        for card in same:
            is_fresh = card in fresh
            if is_fresh:
                fresh.remove(card)
            markup.append(_button(language, card, seen.count(card), is_fresh) if playable else face(language, card))
            seen.append(card)
        groups.append(f'<span class="rank" data-rank="{rank}">{"".join(markup)}</span>')
    return joined(['<div id="hand" data-zone>', *groups, "</div>"])
