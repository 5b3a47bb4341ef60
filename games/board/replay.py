"""A finished round on the same table as live play: a frame for each position."""

from collections import Counter
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.engine.cards import WILDS
from games.engine.scoring import totals_after
from games.engine.state import State
from games.engine.variants import variant_of
from games.engine.view import view_of
from games.models import Seat
from games.review.rounds import Reel

from . import cards, regions, scores
from .fragments import active_language, joined, remembered
from .regions import Regions


class Line(NamedTuple):
    """A move in the list and on the timeline."""

    number: int
    seat: int
    words: SafeString
    mark: str
    ends_turn: bool


def marks() -> dict[str, str]:
    return {
        "open": _("Opening"),
        "take": _("Pile taken"),
        "freeze": _("Pile frozen"),
        "canasta": _("Canasta"),
        "out": _("Going out"),
    }


def _mark(before: State, after: State) -> str:
    happened = after.log[len(before.log) :]
    kinds = {"out" if event.kind == "special" else event.kind for event in happened}
    for kind in ("out", "take", "canasta"):
        if kind in kinds:
            return kind
    if "meld" in kinds and not before.melds[before.team]:
        return "open"
    wild = "discard" in kinds and happened[0].cards[0] in WILDS
    return "freeze" if wild and variant_of(after.rules).is_frozen(after.rules, after.pile, {}) else ""


class Projector:
    """`eyes` is the seat whose view is shown, or None for all hands. `bottom` sits nearest the reader."""

    def __init__(self, reel: Reel, seats: list[Seat], bottom: int, eyes: int | None, falling: bool) -> None:
        self.reel, self.seats, self.eyes, self.falling = reel, seats, eyes, falling
        self.bottom = bottom if eyes is None else eyes
        self.language = active_language()
        self.lines = [self._line(number) for number in range(1, len(reel.states))]

    def _line(self, number: int) -> Line:
        before, after = self.reel.states[number - 1 : number + 1]
        happened = after.log[len(before.log) :]
        words = " ".join(
            regions.told(self.language, event, regions.Who.of(self.seats[event.seat]), after.rules.game)
            for event in happened
        )
        if self.reel.moves[number - 1].do == "draw" and self.eyes in (None, before.turn) and after.drawn:
            new = (Counter(after.drawn) - Counter(before.drawn)).elements()
            words += "".join(f" {cards.mention(self.language, card)}" for card in new)
        ends_turn = after.turn != before.turn or after.phase == "over"
        return Line(number, before.actor, mark_safe(words), _mark(before, after), ends_turn)

    def frame(self, number: int) -> Regions:
        language, state = self.language, self.reel.states[number]
        view = view_of(state, self.bottom)
        totals = totals_after(state) if state.phase == "over" else state.scores
        found: Regions = {
            "stock": regions.stock_of(language, view),
            "pile": regions.pile(language, view),
            "hand": cards.hand(language, view.hand, falling=self.falling, playable=False),
        }
        for team, total in enumerate(totals):
            found |= regions.team(language, view, self.seats, team, total, playable=False)
        for seat in self.seats:
            place = (seat.index - self.bottom) % len(self.seats)
            shown = state.hands[seat.index] if place and self.eyes is None else ()
            found[f"seat_{place}"] = regions.seat(language, view, seat, shown=shown)
        words = self.lines[number - 1].words if number else _("The cards are dealt.")
        found["prompt"] = format_html('<div id="prompt"><p>{}</p></div>', words)
        return found | self._score(state, view.team)

    def _score(self, state: State, team: int) -> Regions:
        """The score as it stands. With one seat's eyes, the other hands stay unknown until the end."""
        if self.eyes is not None and state.phase != "over":
            state = state.copy()
            state.hands = tuple(hand if seat == self.eyes else () for seat, hand in enumerate(state.hands))
            state.reserves = ((),) * len(state.reserves)
        return {f"score_{n}": _score_row(self.language, n, row) for n, row in enumerate(scores.rows(state, team, True))}

    def film(self) -> dict[str, Any]:
        """Every frame, as indexes into one pool of distinct regions."""
        pool: dict[str, int] = {}
        frames = [
            [pool.setdefault(markup, len(pool)) for markup in self.frame(number).values()]
            for number in range(len(self.reel.states))
        ]
        actors = [(state.actor - self.bottom) % len(self.seats) for state in self.reel.states]
        return {"pool": list(pool), "frames": frames, "actors": actors}


@remembered(500)
def _score_row(number: int, row: scores.Row) -> str:
    language = active_language()
    cells = format_html("<span>{}</span><b>{}</b><b>{}</b>", row.label, *(line.points for line in row.lines))
    if not row.has_cards:
        return f'<div id="score-{number}"><p class="line{" total" * row.is_total}">{cells}</p></div>'
    columns = (
        joined(f'<span class="fan">{cards.faces(language, group)}</span>' for group in line.groups)
        for line in row.lines
    )
    behind = "".join(f"<div>{column}</div>" for column in columns)
    summary = f'<summary class="line">{cells}</summary>'
    return f'<div id="score-{number}"><details>{summary}<div class="behind">{behind}</div></details></div>'
