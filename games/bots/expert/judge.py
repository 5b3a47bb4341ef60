"""Pricing the simulator's options with a network."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..simulator import batch, turn
from ..simulator import layout as at
from ..simulator.layout import Position
from ..simulator.rows import Row
from .network import Counts, Network


class Option(NamedTuple):
    value: float  # by how much the mover's team is expected to win the round
    step: Position  # after this one move
    judged: Position  # for a meld, after the discard that it was priced with


def _stacked(rows: list[Row]) -> Counts:
    return np.fromiter(chain.from_iterable(rows), np.int32, len(rows) * len(rows[0])).reshape(len(rows), -1)


def values_of(network: Network, judged: list[Position], first: int = 0) -> list[float]:
    if first == len(judged):
        return []
    ranks, numbers, tables = batch.rows_of(judged, first)
    values: list[float] = network.values(_stacked(ranks), np.array(numbers), _stacked(tables)).tolist()
    return values


def price(network: Network, positions: list[Position]) -> tuple[list[Position], list[Position], list[float]]:
    """Of every option in those positions: its step, what was judged for it, and its value."""
    steps: list[Position] = []
    judged: list[Position] = []
    batch.list_first(positions, steps, judged)
    values = values_of(network, judged)
    batch.list_melds(positions, steps, judged, values)
    return steps, judged, values + values_of(network, judged, len(values))


def by_owner(priced: Iterable[Option], owners: int) -> list[list[Option]]:
    found: list[list[Option]] = [[] for _ in range(owners)]
    for option in sorted(priced, key=lambda option: -option.value):
        found[option.step[at.OWNER]].append(option)
    return found


def options(network: Network, positions: list[Position]) -> list[list[Option]]:
    """For each position, best first."""
    steps, judged, values = price(network, positions)
    return by_owner(map(Option, values, steps, judged), len(positions))


def play_on(network: Network, worlds: list[Position], stops: Callable[[int, Option], bool]) -> None:
    """Play the best option in each world, in place, until its round ends or `stops` for its number and next option."""
    running = list(range(len(worlds)))
    while running:
        for number in running:
            turn.draw_if_forced(worlds[number])
        going = []
        for number, found in zip(running, options(network, [worlds[number] for number in running]), strict=True):
            if found and not stops(number, found[0]):
                worlds[number] = found[0].step
                turn.settle(worlds[number])
                going.append(number)
        running = going
