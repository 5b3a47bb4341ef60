"""Playing options on in imagined deals: compiled where Numba is installed, and else in plain Python."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from ..expert import judge
from ..expert.network import Floats, Network, trained
from ..simulator import ahead, dealing
from ..simulator import layout as at
from ..simulator.layout import Position

TO_THE_END = 1000  # turns


class Played(NamedTuple):
    results: Floats  # by deal, option, and column of `ahead`
    work: int  # the number of options that were priced


class Playouts:
    SLOWNESS = 16  # against the compiled ones

    deal_into = staticmethod(dealing.deal_into)
    begin = staticmethod(ahead.begin)
    advance = staticmethod(ahead.advance)

    def __init__(self, network: Network) -> None:
        self.network = network

    @staticmethod
    def own_list(positions: Sequence[Position]) -> Any:
        return [pos.copy() for pos in positions]

    def price(self, worlds: Any) -> tuple[Any, Any]:
        """The options in those worlds, and their values."""
        steps, _, values = judge.price(self.network, worlds)
        return steps, values

    def options(self, positions: list[Position]) -> list[list[judge.Option]]:
        return judge.options(self.network, positions)

    def played(self, options: Sequence[Position], odds: Floats, deals: int, turns: int, rng: Generator) -> Played:
        """The options are of one position. Each is played until its seat has had so many turns after this one."""
        seat = options[0][at.TURN]
        last_turn = options[0][at.seat_at(seat) + at.TURNS] + 1 + turns
        worlds = self.own_list([])
        self.deal_into(worlds, self.own_list(options), odds, deals, rng)
        results = np.zeros((len(worlds), ahead.RESULT_SIZE), np.float32)
        going = self.begin(worlds, seat, results)
        work = 0
        while going:
            steps, values = self.price(worlds)
            going = self.advance(worlds, steps, values, seat, last_turn, results)
            work += len(values)
        return Played(results.reshape(deals, len(options), -1), work)


@cache
def is_compiled() -> bool:
    return find_spec("numba") is not None


@cache
def playouts_of(game: str) -> Playouts:
    if not is_compiled():
        return Playouts(trained(game))
    from ..compiled.playouts import FastPlayouts

    return FastPlayouts(trained(game))
