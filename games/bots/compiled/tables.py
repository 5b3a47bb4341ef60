"""Many rounds played side by side in the compiled simulator."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from games.engine.state import State

from ..expert.network import Counts, Floats, Network
from ..simulator import ahead, score, turn
from ..simulator import layout as at
from ..simulator.convert import position_of
from ..simulator.layout import Position
from . import simulator as compiled
from .simulator import jit


class Priced(NamedTuple):
    """A decision at every table. The arrays have a row for each option, but `ranks`, into which `numbers` points."""

    steps: Any
    judged: Any
    values: Floats
    ranks: Counts
    numbers: Counts
    tables: Counts


def price(network: Network, positions: Any) -> Priced:
    steps, judged = compiled.no_positions(), compiled.no_positions()
    compiled.list_first(positions, steps, judged)
    ranks, numbers, tables = compiled.rows_of(judged, 0)
    values = network.values(ranks, numbers, tables)
    compiled.list_melds(positions, steps, judged, values)
    if len(judged) > len(values):
        more = compiled.rows_of(judged, len(values))
        values = np.concatenate([values, network.values(*more)])
        numbers = np.concatenate([numbers, more[1] + len(ranks)])
        ranks, tables = np.concatenate([ranks, more[0]]), np.concatenate([tables, more[2]])
    return Priced(steps, judged, values, ranks, numbers, tables)


def seated(state: State) -> Counts:
    pos = np.array(position_of(state), np.int16)
    _begin(pos)
    return pos


@jit
def _begin(pos: Position) -> None:
    turn.lay_threes(pos)
    turn.draw_if_forced(pos)


@jit
def best_of(steps: list[Position], values: Sequence[float], tables: int) -> Counts:
    return np.array(ahead.best_of(steps, values, tables))


@jit
def advance(positions: list[Position], steps: list[Position], picks: Counts) -> Counts:
    """Returns the tables whose round has just ended."""
    ended = np.zeros(len(picks), np.bool_)
    for table, place in enumerate(picks):
        if place >= 0:
            pos = positions[table] = steps[place]
            turn.settle(pos)
            turn.draw_if_forced(pos)
            ended[table] = pos[at.STAGE] == at.OVER
    return np.flatnonzero(ended)


@jit
def lead(pos: Position, seat: int) -> int:
    return score.lead(pos, seat)


@jit
def _on_turn(positions: list[Position], team: int, teams: int, movers: list[Position]) -> int:
    """Fills `movers` with the positions in which that team is to move, and a finished one in place of any other."""
    idle = positions[0].copy()
    count = 0
    idle[at.STAGE] = at.OVER
    for pos in positions:
        moves = pos[at.STAGE] != at.OVER and pos[at.TURN] % teams == team
        movers.append(pos if moves else idle)
        count += moves
    return count


def play_out(networks: Sequence[Network], starts: Sequence[Position | Counts], seat: int = 0) -> list[int]:
    """That seat's lead in each. There is a network for each team, or one for all."""
    positions = compiled.listed(starts)
    going = True
    while going:
        going = False
        for team, network in enumerate(networks):
            if _on_turn(positions, team, len(networks), movers := compiled.no_positions()):
                priced = price(network, movers)
                going = True
                advance(positions, priced.steps, best_of(priced.steps, priced.values, len(starts)))
    return [lead(pos, seat) for pos in positions]
