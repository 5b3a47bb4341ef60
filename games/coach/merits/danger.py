"""How likely a discard is to give the next player the pile. The engine says what she would need."""

from math import comb

from games.engine.cards import Card, rank_of
from games.engine.errors import IllegalMove
from games.engine.moves import Move
from games.engine.round import apply
from games.engine.state import State

from .knowledge import RECENT_TURNS, Knowledge

WILD = "2C"
SPARE_CARDS = tuple(rank + "C" for rank in "45689TJQK")
# Rough, and only for telling the main reason from the lesser ones.
POINTS_A_CARD = 25
HOLDS_A_WILD, CAN_OPEN, DESPITE_A_SIGN = 0.6, 0.3, 0.4


def naturals_needed(state: State, card: Card) -> int | None:
    for laid in ((), (card, WILD), (card, card)):
        trying = state.copy()
        trying.hand = laid + SPARE_CARDS
        try:
            apply(trying, Move("take", {card[0]: laid} if laid else {}))
        except IllegalMove as refusal:
            if refusal.code != "opening_too_low":
                continue
        return laid.count(card)
    return None


def _at_least(wanted: int, copies: int, drawn: int, cards: int) -> float:
    """The chance of so many of the copies among those drawn from the cards.

    >>> _at_least(0, 3, 5, 40), _at_least(2, 1, 5, 40), _at_least(1, 1, 10, 40)
    (1.0, 0.0, 0.25)
    """
    ways = sum(comb(copies, got) * comb(cards - copies, drawn - got) for got in range(wanted, min(copies, drawn) + 1))
    return ways / comb(cards, drawn)


class Danger:
    def __init__(self, known: Knowledge, state: State, card: Card) -> None:
        """`state` has that card on the pile, and the next player on turn."""
        self.known = known
        self.rank = rank_of(card)
        self.needed = naturals_needed(state, card)  # from her hand; None if nothing would do
        self.shown = known.picked_up(known.next_seat, self.rank)
        self.cards_at_stake = len(known.variant.taken(known.rules, state.pile))
        self.has_opened = state.opened(state.team)

    @property
    def was_thrown(self) -> bool:
        return self.rank in map(rank_of, self.known.thrown_by_next[-RECENT_TURNS:])

    @property
    def was_left(self) -> bool:
        return self.rank in map(rank_of, self.known.left_by_next)

    @property
    def is_on_their_table(self) -> bool:
        return self.rank in self.known.view.theirs

    @property
    def chance(self) -> float:
        known = self.known
        if self.needed is None:
            return 0
        lacking = max(0, self.needed - len(self.shown))
        chance = _at_least(lacking, known.unseen(self.rank), known.hidden(known.next_seat), known.all_unseen)
        if lacking and (self.was_thrown or self.was_left or self.is_on_their_table):
            chance *= DESPITE_A_SIGN
        if self.needed == 1 and len(self.shown) < 2:
            chance *= HOLDS_A_WILD
        return chance if self.has_opened else chance * CAN_OPEN

    @property
    def cost(self) -> float:
        return self.chance * POINTS_A_CARD * (self.cards_at_stake + 1)
