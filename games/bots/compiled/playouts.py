"""`Playouts`, compiled."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..expert.judge import Option, by_owner
from ..expert.network import Counts, Network
from ..master.playouts import Playouts
from ..simulator import ahead, dealing
from ..simulator.layout import Position
from . import tables
from .network import FastNetwork
from .simulator import jit, listed


@jit
def _stacked(positions: list[Position]) -> Counts:
    array = np.empty((len(positions), len(positions[0])), np.int16)
    for number, pos in enumerate(positions):
        for place in range(len(pos)):
            array[number, place] = pos[place]
    return array


class FastPlayouts(Playouts):
    SLOWNESS = 1

    deal_into = staticmethod(jit(dealing.deal_into))
    begin = staticmethod(jit(ahead.begin))
    advance = staticmethod(jit(ahead.advance))

    def __init__(self, network: Network) -> None:
        super().__init__(FastNetwork(network.game, network.weights))

    @staticmethod
    def own_list(positions: Sequence[Position]) -> Any:
        return listed(positions)

    def price(self, worlds: Any) -> tuple[Any, Any]:
        priced = tables.price(self.network, worlds)
        return priced.steps, priced.values

    def options(self, positions: list[Position]) -> list[list[Option]]:
        priced = tables.price(self.network, listed(positions))
        columns = priced.values, _stacked(priced.steps), _stacked(priced.judged)
        return by_owner(map(Option, *(column.tolist() for column in columns)), len(positions))
