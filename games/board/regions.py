"""The regions that every table has. Each is one element, found again by its id."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.cards import FREEZERS, WILDS, Card, Cards, count_wilds, in_order
from games.engine.melds import wild_room
from games.engine.pile import is_frozen
from games.engine.rules import Rules
from games.engine.state import Event
from games.engine.view import View
from games.models import Seat
from games.words import cards as card_words
from games.words import events
from games.words.people import LEVELS, bot_name

from . import cards
from .fragments import Context, fragment, joined, remembered

Regions = dict[str, str]


class Who(NamedTuple):
    """Enough of a seat to name it in any language."""

    seat: int
    name: str
    bot: str

    @classmethod
    def of(cls, seat: Seat) -> "Who":
        return cls(seat.index, seat.name, seat.bot)

    def __str__(self) -> str:
        return self.name or bot_name(self.seat if self.bot else None)


def side_name(side: tuple[Who, ...]) -> str:
    return " & ".join(map(str, side))


@fragment("board/player.html", 6000)
def player(who: Who, partner: bool, guest: bool, connection: str) -> Context:
    notes = [LEVELS.get(who.bot), partner and _("partner"), guest and _("guest")]
    return {"who": who, "initial": str(who)[:1], "notes": list(filter(None, notes)), "connection": connection}


@remembered(256)
def card_count(count: int) -> str:
    words = escape(ngettext("%(count)s card", "%(count)s cards", count) % {"count": count})
    return f'<span class="count" role="img" aria-label="{words}">{count}</span>'


@remembered(4)
def _on_turn() -> str:
    return format_html('<span class="to-play" role="img" aria-label="{}"></span>', _("to play"))


def seat(language: str, view: View, row: Seat, connection: str = "", shown: Cards = ()) -> SafeString:
    place = (row.index - view.seat) % view.rules.players
    partner = bool(view.hand) and view.rules.partner_of(view.seat) == row.index
    active = view.phase != "over" and view.actor == row.index
    side = "us" if view.rules.team_of(row.index) == view.team else "them"
    return mark_safe(
        f'<div id="seat-{place}" class="seat {side}{" active" * active}">{_on_turn(language) if active else ""}'
        f"{player(language, Who.of(row), partner, row.guest, connection)}"
        f"{card_count(language, view.hand_sizes[row.index])}"
        + (f'<div class="shown" data-zone>{cards.faces(language, in_order(shown))}</div>' if shown else "")
        + "</div>"
    )


@fragment("board/meld.html", 4000)
def _meld_label(rank: str, size: int, wilds: int, canasta: bool) -> Context:
    return {"rank": card_words.plural(rank), "size": size, "wilds": wilds, "canasta": canasta}


def _meld(language: str, rules: Rules, rank: str, meld: Cards, target: bool) -> str:
    wilds, canasta = count_wilds(meld), len(meld) >= rules.canasta_size
    kind = f" canasta {'mixed' if wilds else 'natural'}" if canasta else ""
    # Wild cards go underneath, so that a squared-up meld shows its rank.
    fan = cards.faces(language, sorted(meld, key=lambda card: card not in WILDS))
    inside = (
        f'<span class="fan" aria-hidden="true">{fan}</span>{_meld_label(language, rank, len(meld), wilds, canasta)}'
    )
    if not target:
        return f'<div class="meld{kind}" data-rank="{rank}">{inside}</div>'
    facts = f'data-rank="{rank}" data-room="{wild_room(rules, rank, meld)}"'
    return f'<button type="button" id="meld-{rank}" class="meld{kind}" {facts}>{inside}</button>'


@fragment("board/team_head.html", 4000)
def _team_head(side: tuple[Who, ...], score: int) -> Context:
    return {"name": side_name(side), "score": score}


@fragment("board/team_foot.html", 1000)
def _team_foot(threes: Cards, need: int, opened: bool) -> Context:
    return {"threes": threes, "need": need, "opened": opened}


def team(language: str, view: View, seats: list[Seat], number: int, total: int, playable: bool) -> Regions:
    rules, melds = view.rules, view.melds[number]
    side = "us" if number == view.team else "them"
    target = playable and side == "us"
    laid = "".join(_meld(language, rules, rank, melds[rank], target) for rank in "3456789TJQKA" if rank in melds)
    head = _team_head(language, tuple(map(Who.of, seats[number :: rules.teams])), total)
    foot = _team_foot(language, view.red_threes[number], rules.requirement(view.scores[number]), bool(melds))
    return {
        f"{side}_head": mark_safe(f'<header id="{side}-head">{head}</header>'),
        f"{side}_melds": mark_safe(f'<div id="{side}-melds" class="melds" data-zone>{laid}</div>'),
        f"{side}_foot": mark_safe(f'<footer id="{side}-foot" data-zone>{foot}</footer>'),
    }


@fragment("board/stock.html", 500)
def _stock(count: int) -> Context:
    return {"count": count}


@fragment("board/pile_label.html", 500)
def _pile_label(count: int, frozen: str) -> Context:
    return {"count": count, "frozen": frozen}


def pile(language: str, view: View) -> SafeString:
    """The top card, and the card that freezes the pile lying crosswise beneath it, as on a real table."""
    freezer: Card | None = next((card for card in view.pile[:-1] if card in FREEZERS), None)
    frozen = ""
    if view.pile and is_frozen(view.rules, view.pile, view.ours):
        frozen = "all" if view.rules.always_frozen or freezer or view.pile[-1] in FREEZERS else "us"
    under = f'<span class="freezer" aria-hidden="true">{cards.face(language, freezer)}</span>' if freezer else ""
    return mark_safe(
        f'<button type="button" id="pile" class="heap{" frozen" * bool(frozen)}" data-count="{len(view.pile)}">'
        f'<span class="spot">{under}<span class="top" data-zone>{cards.faces(language, view.pile[-1:])}</span></span>'
        f"{_pile_label(language, len(view.pile), frozen)}</button>"
    )


@remembered(4000)
def _sentence(kind: Event, who: Who) -> str:
    return events.sentence(kind, escape(str(who)), "\0")


def told(language: str, event: Event, seats: list[Seat]) -> SafeString:
    sentence = _sentence(language, _gist(event), Who.of(seats[event.seat]))
    if "\0" not in sentence:
        return sentence
    return mark_safe(sentence.replace("\0", " ".join(cards.mention(language, card) for card in in_order(event.cards))))


def _gist(event: Event) -> Event:
    """The event without the details that its sentence does not depend on, so that the sentence can be reused."""
    if event.kind in ("meld", "discard", "take"):
        stand_in = "JK" if event.kind == "discard" and event.cards[0] in WILDS else "4C"
        return event._replace(cards=(stand_in,) * (len(event.cards) if event.kind == "take" else 1))
    return event


def common(
    language: str, view: View, seats: list[Seat], totals: Sequence[int], playable: bool, falling: bool
) -> Regions:
    """Everything but the seats."""
    hand = cards.hand(language, view.hand, view.drawn, falling, playable)
    return {
        **team(language, view, seats, 0, totals[0], playable),
        **team(language, view, seats, 1, totals[1], playable),
        "stock": _stock(language, view.stock),
        "pile": pile(language, view),
        "hand": joined(['<div id="hand" data-zone>', hand, "</div>"]),
    }
