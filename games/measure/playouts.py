"""What one play gains over another, by the real scores of rounds that experts play to their end."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev

from games.bots.master.playouts import TO_THE_END, playouts_of
from games.bots.simulator import turn
from games.bots.simulator.convert import position_of
from games.coach.advice.adviser import adviser_for
from games.coach.advice.by_network import begun
from games.engine.moves import Move
from games.engine.state import State
from games.engine.view import view_of

Z = 1.96


def gain(state: State, plays: Sequence[Sequence[Move]], deals: int, rng: Random) -> float:
    """Of the first play over the second, in imagined deals."""
    adviser = adviser_for(view_of(state, state.turn))
    leads = adviser.played_out(list(map(adviser.priced, plays)), deals, TO_THE_END, rng)
    return fmean(one - other for one, other in leads)


def gain_with_the_real_hands(state: State, plays: Sequence[Sequence[Move]], deals: int, rng: Random) -> float:
    """Only the stock is shuffled, so nothing is imagined. It needs Numba, and a game that the simulator has."""
    from games.bots.compiled.tables import play_out

    priced = list(map(adviser_for(view_of(state, state.turn)).priced, plays))
    world = position_of(state)
    stock = slice(len(world) - len(state.stock), None)
    starts = []
    for _ in range(deals):
        world[stock] = rng.sample(world[stock], len(state.stock))
        for play in priced:
            turn.draw_if_forced(pos := begun(world, play))
            starts.append(pos)
    leads = play_out([playouts_of(state.rules.game).network], starts, state.turn)
    return fmean(leads[::2]) - fmean(leads[1::2])


def with_error(values: Sequence[float]) -> list[int]:
    """The mean, and half its 95% interval.

    >>> with_error([90, 110] * 50)
    [100, 2]
    """
    return [round(fmean(values)), round(Z * stdev(values) / sqrt(len(values)))] if len(values) > 1 else []
