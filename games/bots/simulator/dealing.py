"""Many deals of the hidden cards, each hand as likely as given odds make it. `imagine` deals one, by cruder odds.

It is a Metropolis chain: a card of a hand is swapped with any other hidden card, with the chance that the odds give.
"""

from typing import Any

from numpy.random import Generator

from . import layout as at
from .layout import KINDS, Position
from .marks import uses_lists
from .rows import unseen

FIRST_SWEEPS, SWEEPS = 12, 3  # before the first deal, and between two
NOBODY = -1


@uses_lists
def deal_into(worlds: list[Position], options: list[Position], odds: Any, count: int, rng: Generator) -> None:
    """Each of so many deals with each option of one position, in turn.

    `odds` are by seat, kind and count, and the last count stands for more.
    """
    pos = options[0]
    cards = [kind for kind in range(KINDS) for _ in range(unseen(pos, kind))]
    holders = [seat for seat in range(pos[at.PLAYERS]) for _ in range(_hidden_size(pos, seat))]
    _shuffle(cards, 0, rng)
    held = [0] * (pos[at.PLAYERS] * KINDS)
    for place, seat in enumerate(holders):
        held[seat * KINDS + cards[place]] += 1
    for number in range(count):
        for _ in range(SWEEPS if number else FIRST_SWEEPS):
            _sweep(cards, holders, held, odds, rng)
        _shuffle(cards, len(holders), rng)
        for option in options:
            worlds.append(_world(option, cards, held, len(holders)))


def _hidden_size(pos: Position, seat: int) -> int:
    block = at.seat_at(seat)
    return 0 if seat == pos[at.TURN] else pos[block + at.HAND_SIZE] - pos[block + at.KNOWN_SIZE]


@uses_lists
def _shuffle(cards: list[int], first: int, rng: Generator) -> None:
    for place in range(first, len(cards)):
        other = place + int(rng.random() * (len(cards) - place))
        cards[place], cards[other] = cards[other], cards[place]


@uses_lists
def _sweep(cards: list[int], holders: list[int], held: list[int], odds: Any, rng: Generator) -> None:
    for place, seat in enumerate(holders):
        other = int(rng.random() * len(cards))
        other_seat = holders[other] if other < len(holders) else NOBODY
        given, got = cards[place], cards[other]
        if given == got or seat == other_seat:
            continue
        ratio = _ratio(held, odds, seat, given, got)
        if other_seat != NOBODY:
            ratio *= _ratio(held, odds, other_seat, got, given)
        if rng.random() < ratio:
            cards[place], cards[other] = got, given
            held[seat * KINDS + given] -= 1
            held[seat * KINDS + got] += 1
            if other_seat != NOBODY:
                held[other_seat * KINDS + got] -= 1
                held[other_seat * KINDS + given] += 1


@uses_lists
def _ratio(held: list[int], odds: Any, seat: int, given: int, got: int) -> float:
    """How much likelier the seat's hand is after that swap."""
    most = odds.shape[2] - 1
    of_given, of_got = held[seat * KINDS + given], held[seat * KINDS + got]
    before = odds[seat, given, min(of_given, most)] * odds[seat, got, min(of_got, most)]
    after = odds[seat, given, min(of_given - 1, most)] * odds[seat, got, min(of_got + 1, most)]
    return float(after / before)


@uses_lists
def _world(pos: Position, cards: list[int], held: list[int], in_hands: int) -> Position:
    """Whatever `pos` has in the hidden places is overwritten."""
    world = pos.copy()
    place = in_hands
    for seat in range(pos[at.PLAYERS]):
        block = at.seat_at(seat)
        for kind in range(KINDS):
            world[block + at.RESERVE + kind] = 0
        for _ in range(pos[block + at.RESERVE_SIZE]):
            world[block + at.RESERVE + cards[place]] += 1
            place += 1
        if seat != pos[at.TURN]:
            world[block + at.HAND_POINTS] = 0
            for kind in range(KINDS):
                world[block + at.HAND + kind] = pos[block + at.KNOWN + kind] + held[seat * KINDS + kind]
                world[block + at.HAND_POINTS] += world[block + at.HAND + kind] * at.VALUE[kind]
    for number in range(pos[at.STOCK]):
        world[len(world) - 1 - number] = cards[place + number]
    return world
