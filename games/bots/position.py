"""A seat's view as a row of small counts, so that a candidate move is a row to add.

A row is one block of columns for each natural rank, then the columns of the whole table. The weights in
`weights.npz` depend on this layout: changing it means training again.
"""

from enum import IntEnum, auto

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import (
    FREEZERS,
    JOKER,
    NATURAL_RANKS,
    RANK_VALUE,
    RED_THREES,
    VALUE,
    WILDS,
    Card,
    count_wilds,
    points,
)
from games.engine.melds import canasta_bonus
from games.engine.moves import Laid
from games.engine.rules import Rules
from games.engine.state import Melds
from games.engine.view import View

from .memory import Memory

Rows = NDArray[np.int16]


class R(IntEnum):
    """The columns of one rank. NEXT plays after this seat and PREVIOUS before it."""

    HAND = 0
    OURS = auto()
    OUR_WILDS = auto()
    THEIRS = auto()
    THEIR_WILDS = auto()
    PILE = auto()
    TOP = auto()
    UNSEEN = auto()
    NEXT_HOLDS = auto()
    PARTNER_HOLDS = auto()
    PREVIOUS_HOLDS = auto()
    NEXT_DISCARDED = auto()
    PARTNER_DISCARDED = auto()
    PREVIOUS_DISCARDED = auto()
    NEXT_DECLINED = auto()
    VALUE = auto()


RANK_COLUMNS = len(R) * len(NATURAL_RANKS)


class T(IntEnum):
    """The columns of the whole table."""

    TWOS = RANK_COLUMNS
    JOKERS = auto()
    WILDS = auto()
    BLACK_THREES = auto()
    HAND = auto()
    HAND_POINTS = auto()
    NEXT_HAND = auto()
    PARTNER_HAND = auto()
    PREVIOUS_HAND = auto()
    NEXT_WILDS = auto()
    PARTNER_WILDS = auto()
    PREVIOUS_WILDS = auto()
    UNSEEN_WILDS = auto()
    PILE = auto()
    PILE_WILDS = auto()
    FROZEN = auto()
    TOP_BLOCKS = auto()
    STOCK = auto()
    OUR_NEED = auto()
    THEIR_NEED = auto()
    OUR_THREES = auto()
    THEIR_THREES = auto()
    OUR_CANASTAS = auto()
    THEIR_CANASTAS = auto()
    WILL_DRAW = auto()
    HAS_TAKEN = auto()
    MAX_WILDS = auto()
    CARDS_DRAWN = auto()
    CANASTAS_NEEDED = auto()
    HAS_PARTNER = auto()
    FROZEN_UNTIL_OPEN = auto()
    ALWAYS_FROZEN = auto()
    ONTO_CANASTA = auto()
    THREES_NEED_CANASTA = auto()
    BANKED = auto()  # our melds and canastas less theirs; added to the network's output, never fed to it


WIDTH = RANK_COLUMNS + len(T)
_BLOCK = {rank: place * len(R) for place, rank in enumerate(NATURAL_RANKS)}
_CARD_BLOCK = {card: _BLOCK[card[0]] for card in VALUE if card not in WILDS and card[0] != "3"}
_BLANK = [0] * WIDTH
for _rank, _start in _BLOCK.items():
    _BLANK[_start + R.VALUE] = RANK_VALUE[_rank]


def table_points(rules: Rules, melds: Melds) -> int:
    return sum(points(cards) + canasta_bonus(rules, cards) for cards in melds.values())


def _hold(row: list[int], card: Card, count: int) -> None:
    row[T.HAND] += count
    row[T.HAND_POINTS] += count * VALUE[card]
    if card in WILDS:
        row[T.WILDS] += count
        row[T.JOKERS if card == JOKER else T.TWOS] += count
    else:
        row[_CARD_BLOCK[card] + R.HAND if card in _CARD_BLOCK else T.BLACK_THREES] += count


def _tally(row: list[int], cards: list[Card] | tuple[Card, ...], column: int) -> None:
    for card in cards:
        if card in _CARD_BLOCK:
            row[_CARD_BLOCK[card] + column] += 1


def encode(view: View, memory: Memory) -> Rows:
    """The position as it stands, with no card marked as the top of the pile."""
    rules, row = view.rules, _BLANK[:]
    for card in view.hand:
        _hold(row, card, 1)
    _tally(row, view.pile, R.PILE)
    row[T.PILE], row[T.PILE_WILDS] = len(view.pile), count_wilds(view.pile)
    row[T.FROZEN] = rules.always_frozen or not FREEZERS.isdisjoint(view.pile)
    wilds_seen = row[T.WILDS] + row[T.PILE_WILDS]

    for side, melds in enumerate((view.ours, view.theirs)):
        team = (view.team + side) % 2
        row[T.OUR_NEED + side] = 0 if melds else rules.requirement(view.scores[team])
        row[T.OUR_THREES + side] = len(view.red_threes[team])
        row[T.BANKED] += (1 - 2 * side) * table_points(rules, melds)
        for rank, cards in melds.items():
            if rank in _BLOCK:
                start, wilds = _BLOCK[rank] + R.OURS + 2 * side, count_wilds(cards)
                row[start : start + 2] = len(cards), wilds
                row[T.OUR_CANASTAS + side] += len(cards) >= rules.canasta_size
                wilds_seen += wilds

    following = (view.seat + 1) % rules.players
    _tally(row, memory.declined[following], R.NEXT_DECLINED)
    for place in range(rules.players - 1):
        seat = (following + place) % rules.players
        _tally(row, memory.holds[seat], R.NEXT_HOLDS + place)
        _tally(row, memory.discarded[seat], R.NEXT_DISCARDED + place)
        row[T.NEXT_HAND + place] = view.hand_sizes[seat]
        row[T.NEXT_WILDS + place] = count_wilds(memory.holds[seat])
        wilds_seen += row[T.NEXT_WILDS + place]

    copies = 4 * rules.packs
    for start in _BLOCK.values():
        hand, ours, our_wilds, theirs, their_wilds, pile, _, _, a, b, c = row[start : start + R.NEXT_DISCARDED]
        row[start + R.UNSEEN] = copies - hand - ours + our_wilds - theirs + their_wilds - pile - a - b - c
    row[T.UNSEEN_WILDS], row[T.STOCK] = copies + rules.jokers - wilds_seen, view.stock
    row[T.MAX_WILDS : T.BANKED] = (
        rules.max_wilds,
        rules.cards_drawn,
        rules.canastas_to_go_out,
        rules.players > rules.teams,
        rules.frozen_until_open,
        rules.always_frozen,
        rules.take_onto_canasta,
        rules.red_threes_need == "canasta",
    )
    return np.array(row, np.int16)


def _on_top(row: list[int], card: Card) -> None:
    row[_CARD_BLOCK[card] + R.TOP if card in _CARD_BLOCK else T.TOP_BLOCKS] = 1


def _discarding(card: Card) -> Rows:
    row = [0] * WIDTH
    _hold(row, card, -1)
    _on_top(row, card)
    _tally(row, [card], R.PILE)
    row[T.PILE] = 1
    row[T.PILE_WILDS] = row[T.FROZEN] = card in WILDS
    return np.array(row, np.int16)


DISCARDING = {card: _discarding(card) for card in VALUE}


def _meld(row: list[int], view: View, laid: Laid) -> None:
    rules = view.rules
    row[T.OUR_NEED] -= view.requirement
    for rank, cards in laid.items():
        before = view.ours.get(rank, ())
        after = (*before, *cards)
        row[_BLOCK[rank] + R.OURS] += len(cards)
        row[_BLOCK[rank] + R.OUR_WILDS] += count_wilds(cards)
        row[T.OUR_CANASTAS] += len(before) < rules.canasta_size <= len(after)
        row[T.BANKED] += points(cards) + canasta_bonus(rules, after) - canasta_bonus(rules, before)
        for card in cards:
            _hold(row, card, -1)


def melding(view: View, laid: Laid) -> Rows:
    row = [0] * WIDTH
    _meld(row, view, laid)
    return np.array(row, np.int16)


def leaving(view: View) -> Rows:
    """The pile's top card stays where it is, for the next player."""
    row = [0] * WIDTH
    _on_top(row, view.pile[-1])
    return np.array(row, np.int16)


def drawing(view: View) -> Rows:
    change = leaving(view)
    change[T.WILL_DRAW] = 1
    return change


def taking(view: View, laid: Laid, base: Rows) -> Rows:
    row, top = [0] * WIDTH, view.pile[-1]
    for card in view.pile:
        if card in RED_THREES:
            row[T.OUR_THREES] += 1
        else:
            _hold(row, card, 1)
    _meld(row, view, {**laid, top[0]: [*laid.get(top[0], ()), top]})
    row[T.HAS_TAKEN] = 1
    change = np.array(row, np.int16)
    emptied = [*range(R.PILE, RANK_COLUMNS, len(R)), T.PILE, T.PILE_WILDS]
    if not view.rules.always_frozen:
        emptied.append(T.FROZEN)
    change[emptied] = -base[emptied]
    return change
