"""What a seat can work out from its view: the unseen cards, and the chances that follow from them."""

from collections import Counter
from functools import cached_property, lru_cache
from math import comb

from games.engine.cards import JOKER, Cards, rank_of, split_hand
from games.engine.melds import count_canastas
from games.engine.variants.american import checks, hands
from games.engine.variants.american.checks import ACES, SEVENS, THREES, WILD
from games.engine.view import View

from .style import Style

COPIES, WILD_COPIES = 8, 12
RECENT_EVENTS = 24
# Special hands as groups, the largest first, with whether twos and jokers may be among them.
SHAPES = {"garbage": ((4, 4, 3, 3), False), "zip_code": ((4, 3, 3, 2, 2), True), "blast_off": ((5, 4, 3, 2), True)}
WITH_A_WILD_PAIR = {"triples": (3, 3, 3, 3), "quads": (4, 4, 4)}


@lru_cache(4096)
def at_least(wanted: int, copies: int, percent: int) -> float:
    """The chance that so many of these copies turn up, each with this chance.

    >>> at_least(1, 2, 50), at_least(0, 0, 10), at_least(3, 2, 99)
    (0.75, 1.0, 0.0)
    """
    p = percent / 100
    return float(sum(comb(copies, n) * p**n * (1 - p) ** (copies - n) for n in range(max(0, wanted), copies + 1)))


class Reading:
    def __init__(self, view: View, style: Style) -> None:
        self.view, self.style, self.rules = view, style, checks.american(view.rules)
        self.held, self.wilds = split_hand(view.hand)
        self.dead = checks.dead_ranks(self.rules, view.melds)
        self.partner, self.next = self.rules.partner_of(view.seat), (view.seat + 1) % self.rules.players
        self.canastas, self.their_canastas = (count_canastas(self.rules, m) for m in (view.ours, view.theirs))
        self.threatened = self.their_canastas >= self.rules.canastas_to_go_out and (
            self.rules.out_with_unfinished or not checks.unfinished(self.rules, view.theirs)
        )
        # Of the stock, as far as the round is likely to get.
        self.to_come = min(view.stock, 2 * self.rules.players + min(view.hand_sizes)) if self.threatened else view.stock
        self.late = self.to_come <= 3 * self.rules.players
        self.last_turn = view.stock < self.rules.players + 1

    @cached_property
    def known(self) -> list[Counter[str]]:
        """What each other seat picked up with a pile, and has not played since."""
        seats = [Counter[str]() for _ in self.view.hand_sizes]
        for seat, kind, cards, _ in self.view.log if self.style.memory else ():
            if kind == "take" and seat != self.view.seat:
                seats[seat].update(map(rank_of, cards))
            elif seats[seat] and kind in ("meld", "discard"):
                seats[seat] -= Counter(map(rank_of, cards))
        return seats

    @cached_property
    def declined(self) -> set[str]:
        """The ranks that the next player has lately left lying or thrown away."""
        found, top = set(), ""
        for seat, kind, cards, _ in self.view.log[-RECENT_EVENTS:] if self.style.memory else ():
            top = rank_of(cards[0]) if kind == "discard" else "" if kind == "take" else top
            if seat == self.next and (kind == "discard" or (kind == "draw" and self.view.theirs)):
                found.add(top)
        return found

    @cached_property
    def seen(self) -> Counter[str]:
        view = self.view
        melded = [card for melds in view.melds for meld in melds.values() for card in meld]
        return sum(self.known, Counter(map(rank_of, (*view.hand, *view.pile, *melded))))

    def unseen(self, rank: str) -> int:
        return max(0, (WILD_COPIES if rank == WILD else COPIES) - self.seen[rank])

    @cached_property
    def hidden(self) -> int:
        return max(1, len(self.rules.deck()) - self.seen.total() - sum(map(len, self.view.red_threes)))

    def unknown_cards(self, seat: int) -> int:
        return max(0, self.view.hand_sizes[seat] + self.view.reserves[seat] - self.known[seat].total())

    def chance(self, rank: str, have: int) -> float:
        """That the team gets seven of this rank, given so many between the table and this hand."""
        ours = self.to_come * self.style.reach / 2
        if self.partner is not None and self.view.stock > 1:
            ours, have = ours + self.unknown_cards(self.partner), have + self.known[self.partner][rank]
        if rank in self.view.theirs:  # They keep what they get of it.
            ours /= 2
        return at_least(
            self.rules.canasta_size - have, self.unseen(rank), max(0, min(99, round(100 * ours / self.hidden)))
        )

    def worth_starting(self, rank: str, have: int) -> float:
        """The expected bonus of a meld of sevens, aces or wild cards, less the expected penalty and the price."""
        wild = rank == WILD
        stake = self.rules.wild_bonus if wild else self.rules.sevens_and_aces_bonus
        price = self.style.wild_start_cost if wild else self.style.start_cost - self.style.relief * self.late
        return stake * (2 * self.chance(rank, have) - 1) - price

    def worth_holding(self, rank: str, count: int) -> float:
        """Of so many sevens or aces in the hand, with no meld for them."""
        style, too_many = self.style, count - self.rules.held_too_many + 1
        hope = (
            0
            if rank in self.dead or count < 2
            else style.hope * self.rules.sevens_and_aces_bonus * self.chance(rank, count)
        )
        risk = max(0, too_many) * (style.shed_late if self.late else style.shed)
        return hope - risk - style.shed_pair * (count >= 2)

    def promise(self, hand: Cards) -> float:
        """Of these thirteen cards, as a special hand that is still to be completed."""
        counts, played = hands.kinds(hand), hands.played(self.rules)
        naturals = sorted((n for kind, n in counts.items() if kind not in (WILD, JOKER, THREES)), reverse=True)
        wilds = sorted((counts[WILD], counts[JOKER]), reverse=True)
        others = sorted(
            (n for kind, n in counts.items() if kind not in (WILD, JOKER, THREES, SEVENS, ACES)), reverse=True
        )
        both = [counts[SEVENS], counts[ACES]]
        pairs = {"pairs": naturals, "wild_pairs": both + wilds[:1] + others, "miami_pairs": both + wilds + others}
        found = [(key, self.style.pairs_chance, sum(min(2, n) for n in groups[:7])) for key, groups in pairs.items()]
        for key, (shape, wilds_count) in SHAPES.items():
            groups = sorted(naturals + wilds, reverse=True) if wilds_count else naturals
            found.append((key, self.style.shape_chance, sum(map(min, shape, groups))))
        for key, shape in WITH_A_WILD_PAIR.items():
            found.append((key, self.style.shape_chance, sum(map(min, shape, naturals)) + min(2, wilds[0])))
        found.append(("straight", self.style.shape_chance, len(counts)))
        time = min(1, self.to_come / 30)
        return sum(
            played[key].value * max(0, p * time) ** (hands.KINDS - have) for key, p, have in found if key in played
        )
