"""`Network` for large batches. BLAS multiplies, and these loops do all else in one pass."""

import numpy as np

from ..expert.network import Counts, Floats, Network, Ramps
from ..simulator.layout import RANKS
from .simulator import jit


@jit
def _ramped(counts: Counts, places: Counts, lows: Floats, slopes: Floats) -> Floats:
    inputs = np.empty((len(counts), len(places)), np.float32)
    for row in range(len(counts)):
        for ramp in range(len(places)):
            inputs[row, ramp] = counts[row, places[ramp]]
        for ramp in range(len(places)):
            inputs[row, ramp] = min(max((inputs[row, ramp] - lows[ramp]) * slopes[ramp], np.float32(0)), np.float32(1))
    return inputs


@jit
def _rectified(sums: Floats, bias: Floats) -> Floats:
    for row in range(sums.shape[0]):
        for unit in range(sums.shape[1]):
            sums[row, unit] = max(sums[row, unit] + bias[unit], np.float32(0))
    return sums


@jit
def _pooled(each: Floats, numbers: Counts) -> Floats:
    sums = np.zeros((len(numbers), each.shape[1]), np.float32)
    for option in range(len(numbers)):
        for rank in range(RANKS):
            row = numbers[option, rank]
            for unit in range(each.shape[1]):
                sums[option, unit] += each[row, unit]
    return sums


class FastNetwork(Network):
    rectified = staticmethod(_rectified)
    pooled = staticmethod(_pooled)

    @staticmethod
    def ramped(counts: Counts, ramps: Ramps) -> Floats:
        inputs: Floats = _ramped(counts, ramps.places, ramps.lows, ramps.slopes)
        return inputs
