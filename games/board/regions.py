"""The regions that every table has. Each is one element, found again by its id.

Four seats see mostly the same table, and a move changes little of it, so each piece is cached by what it shows.
A piece that only one position can use is kept briefly, so that memory does not grow with the moves played.
"""

from functools import lru_cache
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.cards import FREEZERS, RANKS, WILDS, Card, Cards, count_wilds, in_order
from games.engine.rules import Rules
from games.engine.state import Event
from games.engine.variants import variant_of
from games.engine.view import View
from games.models import Seat
from games.words import cards as card_words
from games.words import events
from games.words.people import LEVELS, seat_name, team_name

from . import cards
from .fragments import Context, fragment, remembered
from .looks import LOOKS
from .looks import stock as stock

Regions = dict[str, str]

# Enough for the seats of one table, or the frames of one replay, to share a piece.
RECENT = 256

# A sentence is cached with these gaps in it. Fill the name last: it is a user's text.
CARDS_GAP, NAME_GAP = "\0", "\1"


class Who(NamedTuple):
    """Enough of a seat to name it in any language."""

    seat: int
    name: str
    bot: str

    @classmethod
    def of(cls, seat: Seat) -> "Who":
        return cls(seat.index, seat.name, seat.bot)

    def __str__(self) -> str:
        return seat_name(self.seat, self.name, self.bot)


def side_name(side: tuple[Who, ...]) -> str:
    return team_name(side)


@remembered(64)
def _unnamed(who: Who) -> str:
    return escape(str(who))


def named(language: str, who: Who) -> str:
    """As markup."""
    return escape(who.name) if who.name else _unnamed(language, who)


@fragment("board/player.html", 6000)
def player(who: Who, partner: bool, guest: bool, connection: str) -> Context:
    notes = [partner and _("partner"), LEVELS.get(who.bot), guest and _("guest")]
    return {"who": who, "initial": str(who)[:1], "notes": list(filter(None, notes)), "connection": connection}


@remembered(256)
def card_count(count: int) -> str:
    words = escape(ngettext("%(count)s card", "%(count)s cards", count) % {"count": count})
    return f'<span class="count" role="img" aria-label="{words}">{count}</span>'


@remembered(4)
def _on_turn() -> str:
    return format_html('<span class="to-play" role="img" aria-label="{}"></span>', _("to play"))


def seat(language: str, view: View, row: Seat, connection: str = "", shown: Cards = ()) -> str:
    rules, number = view.rules, row.index
    return _seat(
        language,
        (number - view.seat) % rules.players,
        player(language, Who.of(row), bool(view.hand) and rules.partner_of(view.seat) == number, row.guest, connection),
        "us" if rules.team_of(number) == view.team else "them",
        view.phase != "over" and view.actor == number,
        view.hand_sizes[number],
        shown,
    )


@lru_cache(RECENT)
def _seat(language: str, place: int, who: str, side: str, active: bool, count: int, shown: Cards) -> SafeString:
    return SafeString(
        f'<div id="seat-{place}" class="seat {side}{" active" * active}">{_on_turn(language) if active else ""}'
        f"{who}{card_count(language, count)}"
        + (f'<div class="shown" data-zone>{cards.faces(language, in_order(shown))}</div>' if shown else "")
        + "</div>"
    )


@fragment("board/meld.html", 4000)
def _meld_label(rank: str, size: int, wilds: int, canasta: bool, closed: bool) -> Context:
    return {"rank": card_words.plural(rank), "size": size, "wilds": wilds, "canasta": canasta, "closed": closed}


@lru_cache(RECENT)
def _meld(language: str, rules: Rules, rank: str, meld: Cards, target: bool, closed: bool) -> str:
    wilds, canasta = count_wilds(meld), len(meld) >= rules.canasta_size
    kind = (f" canasta {'mixed' if 0 < wilds < len(meld) else 'natural'}" if canasta else "") + " dead" * closed
    # Wild cards go underneath, so that a squared-up meld shows its rank.
    fan = cards.faces(language, sorted(meld, key=lambda card: card not in WILDS))
    label = _meld_label(language, rank, len(meld), wilds, canasta, closed)
    inside = f'<span class="fan" aria-hidden="true">{fan}</span>{label}'
    if not target:
        return f'<div class="meld{kind}" data-rank="{rank}">{inside}</div>'
    return f'<button type="button" id="meld-{rank}" class="meld{kind}" data-rank="{rank}">{inside}</button>'


@lru_cache(RECENT)
def _melds(
    language: str, rules: Rules, side: str, melds: tuple[tuple[str, Cards], ...], target: bool, closed: frozenset[str]
) -> SafeString:
    in_place = sorted(melds, key=lambda meld: RANKS.index(meld[0]))
    laid = "".join(_meld(language, rules, rank, meld, target, rank in closed) for rank, meld in in_place)
    return SafeString(f'<div id="{side}-melds" class="melds" data-zone>{laid}</div>')


@fragment("board/team_head.html", RECENT)
def _team_head(side: str, players: tuple[Who, ...], score: int) -> Context:
    return {"side": side, "name": side_name(players), "score": score}


def team(language: str, view: View, seats: list[Seat], number: int, total: int, playable: bool) -> Regions:
    return team_total(language, view, seats, number, total) | team_cards(language, view, number, playable)


def team_total(language: str, view: View, seats: list[Seat], number: int, total: int) -> Regions:
    side = "us" if number == view.team else "them"
    return {f"{side}_head": _team_head(language, side, tuple(map(Who.of, seats[number :: view.rules.teams])), total)}


def team_cards(language: str, view: View, number: int, playable: bool) -> Regions:
    rules, melds = view.rules, view.melds[number]
    side = "us" if number == view.team else "them"
    closed = variant_of(rules).closed_ranks(rules, view.melds)
    return {
        f"{side}_melds": _melds(language, rules, side, tuple(melds.items()), playable and side == "us", closed),
        f"{side}_foot": LOOKS[rules.game].foot(language, view, number, side),
    }


def stock_of(language: str, view: View) -> str:
    return LOOKS[view.rules.game].stock(language, view)


@fragment("board/pile_label.html", 500)
def _pile_label(count: int, frozen: str) -> Context:
    return {"count": count, "frozen": frozen}


def pile(language: str, view: View) -> SafeString:
    frozen = variant_of(view.rules).is_frozen(view.rules, view.pile, view.ours)
    return _pile(language, view.pile, frozen, view.rules.always_frozen)


@lru_cache(RECENT)
def _pile(language: str, pile: Cards, frozen_for_us: bool, always_frozen: bool) -> SafeString:
    """The top card, and the card that freezes the pile lying crosswise beneath it, as on a real table."""
    freezer: Card | None = next((card for card in pile[:-1] if frozen_for_us and card in FREEZERS), None)
    frozen = ""
    if pile and frozen_for_us:
        frozen = "all" if always_frozen or not FREEZERS.isdisjoint(pile) else "us"
    under = f'<span class="freezer" aria-hidden="true">{cards.face(language, freezer)}</span>' if freezer else ""
    return SafeString(
        f'<button type="button" id="pile" class="heap{" frozen" * bool(frozen)}" data-count="{len(pile)}">'
        f'<span class="spot">{under}<span class="top" data-zone>{cards.faces(language, pile[-1:])}</span></span>'
        f"{_pile_label(language, len(pile), frozen)}</button>"
    )


@remembered(1000)
def _sentence(kind: Event, game: str) -> str:
    return events.sentence(kind, NAME_GAP, CARDS_GAP, game)


@lru_cache(RECENT)
def told(language: str, event: Event, who: Who, game: str = Rules.game) -> SafeString:
    sentence: str = _sentence(language, _gist(event), game)
    if CARDS_GAP in sentence:
        sentence = sentence.replace(CARDS_GAP, " ".join(cards.mention(language, c) for c in in_order(event.cards)))
    return SafeString(sentence.replace(NAME_GAP, named(language, who)))


def _gist(event: Event) -> Event:
    """The event without the details that its sentence does not depend on, so that the sentence can be reused."""
    if event.kind in ("meld", "discard", "take"):
        stand_in = "JK" if event.kind == "discard" and event.cards[0] in WILDS else "4C"
        return event._replace(seat=0, cards=(stand_in,) * (len(event.cards) if event.kind == "take" else 1))
    if event.kind == "canasta":
        return event._replace(seat=0, cards=tuple(sorted({"JK" if c in WILDS else f"{c[0]}C" for c in event.cards})))
    return event._replace(seat=0)
