"""Reading the other hands from how they were played.

For each other seat and kind of card, a small network says how much likelier than by chance it is that the seat hides
none, one, two, three, or more of them. It learns that from self-play: `games.bots.learning.reading`.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ..expert.network import Counts, Floats, Ramps, weights_in
from ..simulator import layout as at
from ..simulator.cards import is_frozen
from ..simulator.layout import KINDS, RANKS, Position
from ..simulator.melding import canastas_missing
from ..simulator.rows import FLAG, MELDS, Column, lately, unseen

WEIGHTS = Path(__file__).with_name("reading.npz")
COUNTS = 5  # the last stands for so many or more
RECENT = (0, 1, 5, 7, 8, 9)

KIND_COLUMNS = {
    "wild": Column(FLAG),
    "black three": Column(FLAG),
    "red three": Column(FLAG),
    "seven": Column(FLAG),
    "value": Column((5, 10, 20, 50)),
    "unseen": Column((0, 1, 2, 3, 5, 8, 20)),
    "known": Column((0, 1, 2, 3, 5)),
    "its meld": Column(MELDS),
    "its book": Column(FLAG),
    "next meld": Column(MELDS),
    "in the pile": Column((0, 1, 2, 5)),
    "threw": Column(RECENT),
    "declined": Column(RECENT),
    "next threw": Column((0, 1, 9)),
    "previous threw": Column((0, 1, 8, 9)),
}
SEAT_COLUMNS = {
    "hidden": Column((0, 1, 2, 3, 5, 8, 11, 15)),
    "known": Column((0, 3, 10, 25)),
    "turns": Column((0, 1, 2, 4, 8, 16)),
    "threw a wild card": Column((0, 1, 8, 9)),
    "reserve": Column((0, 4, 11)),
    "its need": Column((0, 15, 50, 120, 180)),
    "next need": Column((0, 15)),
    "it lacks": Column((0, 1, 2, 5)),
    "next lacks": Column((0, 1, 2, 5)),
    "its cards": Column((0, 150, 400, 1500)),
    "its wild meld": Column((0, 3, 6, 7)),
    "pile": Column((0, 3, 8, 25)),
    "frozen": Column(FLAG),
    "draws left": Column((0, 8, 24, 64)),
    "players": Column((2, 4, 6)),
    "cards drawn": Column((1, 2)),
    "always frozen": Column(FLAG),
    "dead ranks": Column(FLAG),
    "books": Column(FLAG),
    "lays red": Column(FLAG),
}
RAMPS = Ramps([*KIND_COLUMNS.values(), *SEAT_COLUMNS.values()])


def _kind_row(pos: Position, seat: int, kind: int) -> tuple[int, ...]:
    block = at.seat_at(seat)
    team = at.team_at(pos, seat)
    is_natural = kind < RANKS
    return (
        kind in (at.TWO, at.JOKER),
        kind == at.BLACK,
        kind == at.RED,
        kind == at.SEVEN,
        at.VALUE[kind],
        unseen(pos, kind),
        pos[block + at.KNOWN + kind],
        pos[team + at.MELD + kind] if is_natural else 0,
        pos[team + at.BOOKS + kind] if is_natural else 0,
        pos[at.team_at(pos, seat + 1) + at.MELD + kind] if is_natural else 0,
        pos[at.PILE + kind],
        lately(pos, block, at.THROWN_AT + kind),
        lately(pos, block, at.DECLINED_AT + kind),
        lately(pos, at.seat_at((seat + 1) % pos[at.PLAYERS]), at.THROWN_AT + kind),
        lately(pos, at.seat_at((seat - 1) % pos[at.PLAYERS]), at.THROWN_AT + kind),
    )


def _seat_row(pos: Position, seat: int) -> tuple[int, ...]:
    block = at.seat_at(seat)
    team = at.team_at(pos, seat)
    next_team = at.team_at(pos, seat + 1)
    return (
        pos[block + at.HAND_SIZE] - pos[block + at.KNOWN_SIZE],
        pos[block + at.KNOWN_SIZE],
        pos[block + at.TURNS],
        lately(pos, block, at.THROWN_AT + at.TWO),
        pos[block + at.RESERVE_SIZE],
        pos[team + at.NEED],
        pos[next_team + at.NEED],
        canastas_missing(pos, team),
        canastas_missing(pos, next_team),
        pos[team + at.CARD_POINTS],
        pos[team + at.MELD + at.WILD],
        pos[at.PILE_SIZE],
        is_frozen(pos),
        pos[at.STOCK] // pos[at.CARDS_DRAWN],
        pos[at.PLAYERS],
        pos[at.CARDS_DRAWN],
        pos[at.ALWAYS_FROZEN],
        pos[at.DEAD_RANKS],
        pos[at.MAKES_BOOKS],
        pos[at.LAYS_RED],
    )


def rows_of(pos: Position, seat: int) -> Counts:
    """One for each kind, from what the seat on turn can see."""
    of_the_seat = _seat_row(pos, seat)
    return np.array([_kind_row(pos, seat, kind) + of_the_seat for kind in range(KINDS)], np.int16)


def log_odds(weights: dict[str, Floats], rows: Counts) -> Any:
    """Of each count, against chance. It also serves JAX's arrays."""
    first = (RAMPS.inputs(rows) @ weights["first"] + weights["first_bias"]).clip(0)
    second = (first @ weights["second"] + weights["second_bias"]).clip(0)
    return second @ weights["out"] + weights["out_bias"]


@cache
def _trained() -> dict[str, Floats]:
    return weights_in(WEIGHTS)


def odds_of(pos: Position) -> Floats:
    """By seat, kind and count. Those of the seat on turn mean nothing."""
    rows = np.concatenate([rows_of(pos, seat) for seat in range(pos[at.PLAYERS])])
    odds: Floats = np.exp(log_odds(_trained(), rows)).reshape(-1, KINDS, COUNTS)
    return odds
