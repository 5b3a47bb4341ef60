"""What an attentive player knows when she decides: her view, and all that the table has seen happen."""

from collections import Counter
from functools import cached_property

from games.engine.cards import SUITS, Card, Cards, rank_of
from games.engine.errors import IllegalMove
from games.engine.game import variant_of
from games.engine.moves import Move
from games.engine.state import Event, State, lying
from games.engine.view import View

# Stands for any card that she cannot see. No rule treats it specially.
UNKNOWN = "4C"
RECENT_TURNS = 3


def _forget(held: list[Card], played: Cards) -> None:
    """Any card of a rank may be the one that was picked up."""
    for card in played:
        alike = [one for one in held if rank_of(one) == rank_of(card)]
        if alike:
            held.remove(card if card in alike else alike[0])


def _still_held(events: list[Event]) -> Cards:
    """Of the cards that one seat has picked up with the pile."""
    held: list[Card] = []
    under_the_top: Cards = ()  # These reach the hand only after the meld that takes the pile.
    for event in events:
        if event.kind == "take":
            held.append(event.cards[-1])
            under_the_top = event.cards[:-1]
        elif event.kind in ("meld", "discard"):
            _forget(held, event.cards)
            held += under_the_top
            under_the_top = ()
    return tuple(held)


class Knowledge:
    def __init__(self, view: View) -> None:
        self.view = view
        self.rules = view.rules
        self.variant = variant_of(view.rules)
        self.next_seat = (view.seat + 1) % view.rules.players
        self.partner = view.rules.partner_of(view.seat)
        self.opponents = [seat for seat in range(view.rules.players) if view.rules.team_of(seat) != view.team]

    @cached_property
    def state(self) -> State:
        """For asking the engine where a play leads."""
        view = self.view
        hands = [(UNKNOWN,) * size for size in view.hand_sizes]
        hands[view.seat] = view.hand
        return State(
            rules=view.rules,
            scores=view.scores,
            hands=tuple(hands),
            stock=(UNKNOWN,) * view.stock,
            pile=view.pile,
            melds=view.melds,
            books=view.books,
            red_threes=view.red_threes,
            turn=view.seat,
            phase=view.phase,
            refused=view.refused,
            has_melded=frozenset(event.seat for event in view.log if event.kind == "meld"),
            number=view.number,
            reserves=tuple((UNKNOWN,) * size for size in view.reserves),
            earned_reserve=view.earned_reserve,
        )

    # The other hands

    @cached_property
    def _picked_up(self) -> list[Cards]:
        seats = range(self.rules.players)
        return [_still_held([event for event in self.view.log if event.seat == seat]) for seat in seats]

    def still_held(self, seat: int) -> Cards:
        return self._picked_up[seat]

    def picked_up(self, seat: int, rank: str) -> list[Card]:
        """That seat was seen to take these with the pile, and has not played them."""
        return [card for card in self._picked_up[seat] if rank_of(card) == rank]

    def hidden(self, seat: int) -> int:
        """How many cards of that hand are unknown."""
        return self.view.hand_sizes[seat] - sum(card[0] != "3" for card in self._picked_up[seat])

    @cached_property
    def _seen(self) -> Counter[str]:
        view = self.view
        cards = [*view.hand, *view.pile]
        for melds, books in zip(view.melds, view.books, strict=True):
            cards += (card for meld in lying(melds, books) for card in meld.cards)
        for seat, held in enumerate(self._picked_up):
            if seat != view.seat:
                cards += held
        return Counter(map(rank_of, cards))

    def unseen(self, rank: str) -> int:
        """Of a natural rank."""
        return len(SUITS) * self.rules.packs - self._seen[rank]

    @cached_property
    def all_unseen(self) -> int:
        others = [seat for seat in range(self.rules.players) if seat != self.view.seat]
        return self.view.stock + sum(self.view.reserves) + sum(map(self.hidden, others))

    @cached_property
    def thrown_by_next(self) -> Cards:
        """Oldest first."""
        return tuple(one.cards[0] for one in self.view.log if one.kind == "discard" and one.seat == self.next_seat)

    @cached_property
    def left_by_next(self) -> Cards:
        """The discards that the next player left lying in her last turns, though her team had opened."""
        left: list[Card] = []
        top = None
        has_opened = False
        for event in self.view.log:
            if event.kind == "discard":
                top = event.cards[0]
            elif event.kind == "meld" and self.rules.team_of(event.seat) == self.view.next_team:
                has_opened = True
            elif event.kind == "draw" and event.seat == self.next_seat and has_opened and top:
                left.append(top)
        return tuple(left[-RECENT_TURNS:])

    # The end of the round

    def may_go_out(self, seat: int, state: State) -> bool:
        """Whether it would only have to empty its hand."""
        trying = state.copy()
        trying.turn = seat
        try:
            self.variant.go_out(trying, Move("out", card=UNKNOWN))
        except IllegalMove:
            return False
        return True

    @cached_property
    def nearest_to_out(self) -> int | None:
        """Of the opponents who may go out, the one with the fewest cards."""
        ready = [seat for seat in self.opponents if self.may_go_out(seat, self.state)]
        return min(ready, key=self.view.hand_sizes.__getitem__, default=None)

    @property
    def turns_left(self) -> int:
        """Hers, if everybody draws from the stock."""
        return self.view.stock // (self.rules.players * self.rules.cards_drawn)
