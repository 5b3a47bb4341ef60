from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from games.engine.cards import JOKER, WILD_RANK, Card
from games.engine.keys import Meld

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SUITS = {
    "C": pgettext_lazy("suit", "clubs"),
    "D": pgettext_lazy("suit", "diamonds"),
    "H": pgettext_lazy("suit", "hearts"),
    "S": pgettext_lazy("suit", "spades"),
}
RANKS = {
    "2": (pgettext_lazy("rank", "two"), pgettext_lazy("rank", "twos")),
    "3": (pgettext_lazy("rank", "three"), pgettext_lazy("rank", "threes")),
    "4": (pgettext_lazy("rank", "four"), pgettext_lazy("rank", "fours")),
    "5": (pgettext_lazy("rank", "five"), pgettext_lazy("rank", "fives")),
    "6": (pgettext_lazy("rank", "six"), pgettext_lazy("rank", "sixes")),
    "7": (pgettext_lazy("rank", "seven"), pgettext_lazy("rank", "sevens")),
    "8": (pgettext_lazy("rank", "eight"), pgettext_lazy("rank", "eights")),
    "9": (pgettext_lazy("rank", "nine"), pgettext_lazy("rank", "nines")),
    "T": (pgettext_lazy("rank", "ten"), pgettext_lazy("rank", "tens")),
    "J": (pgettext_lazy("rank", "jack"), pgettext_lazy("rank", "jacks")),
    "Q": (pgettext_lazy("rank", "queen"), pgettext_lazy("rank", "queens")),
    "K": (pgettext_lazy("rank", "king"), pgettext_lazy("rank", "kings")),
    "A": (pgettext_lazy("rank", "ace"), pgettext_lazy("rank", "aces")),
}

# Translators: the letter in the corner of that card, in the packs that your players use.
LETTERS = {
    "J": pgettext_lazy("a jack’s letter", "J"),
    "Q": pgettext_lazy("a queen’s letter", "Q"),
    "K": pgettext_lazy("a king’s letter", "K"),
    "A": pgettext_lazy("an ace’s letter", "A"),
    "T": "10",
}


def plural(rank: str) -> str:
    return str(RANKS[rank][1])


def index(card: Card) -> str:
    """What is printed in the card's corner."""
    return "★" if card == JOKER else str(LETTERS.get(card[0], card[0]))


def rank_index(rank: str) -> str:
    return index(JOKER if rank == WILD_RANK else f"{rank}C")


def name(card: Card) -> str:
    if card == JOKER:
        return _("joker")
    return _("%(rank)s of %(suit)s") % {"rank": RANKS[card[0]][0], "suit": SUITS[card[1]]}


def short(cards: Iterable[Card]) -> str:
    """
    >>> short(["TS", "KH", "JK"])
    '10♠ K♥ joker'
    """
    return " ".join(name(card) if card == JOKER else index(card) + SUIT_SIGNS[card[1]] for card in cards)


def meld_name(rank: str) -> str:
    return _("wild cards") if rank == WILD_RANK else plural(rank)


def meld_sign(meld: Meld) -> str:
    """
    >>> meld_sign(Meld("T+", ("TS",) * 7)), meld_sign(Meld("H1", ("8H", "9H", "TH")))
    ('10', '8–10♥')
    """
    if meld.kind == "sequence":
        return f"{index(meld.cards[0])}–{short(meld.cards[-1:])}"
    return rank_index(meld.sign)
