"""A value network: by how many points the mover's team will win the round.

Every rank goes through the same two layers and the results are summed, so what is learned about kings holds for nines,
and the options of one position share the work on the ranks that they leave alone.
"""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.simulation import simulation_of

from ..simulator.layout import RANKS
from ..simulator.rows import RANK_COLUMNS, TABLE_COLUMNS, Column

Floats = NDArray[np.float32]
Counts = NDArray[Any]
POINTS_PER_UNIT = 1000.0
# The outputs: what is still to come; what the unseen cards cost if the round ends here; and, only to teach the layers
# what matters, whether the next player takes the pile, and which team does in the end.
TO_COME, AT_THE_END, NEXT_TAKES, PILE_GOES, OUTPUTS = range(5)
ENDS, BANKED = -2, -1


class Ramps:
    """Turns each count into inputs that run from 0 to 1 between neighbouring knots."""

    def __init__(self, columns: Iterable[Column]) -> None:
        ramps = [(place, low, high) for place, column in enumerate(columns) for low, high in pairwise(column.knots)]
        places, lows, highs = map(np.array, zip(*ramps, strict=True))
        self.size = len(ramps)
        self.places = places.astype(np.uint32)
        self.lows = lows.astype(np.float32)
        self.slopes = (1 / (highs - lows)).astype(np.float32)

    def inputs(self, counts: Counts) -> Floats:
        """It also serves JAX's arrays."""
        inputs: Floats = ((counts[:, self.places].astype(np.float32) - self.lows) * self.slopes).clip(0, 1)
        return inputs


def _ramps_for(game: str, columns: dict[str, Column]) -> Ramps:
    inputs = simulation_of(game).inputs
    return Ramps(Column(()) if column.optional and name not in inputs else column for name, column in columns.items())


class Network:
    def __init__(self, game: str, weights: dict[str, Floats]) -> None:
        self.game, self.weights = game, weights
        self.rank_ramps, self.table_ramps = _ramps_for(game, RANK_COLUMNS), _ramps_for(game, TABLE_COLUMNS)

    @staticmethod
    def ramped(counts: Counts, ramps: Ramps) -> Floats:
        return ramps.inputs(counts)

    @staticmethod
    def rectified(sums: Floats, bias: Floats) -> Floats:
        sums += bias
        return np.maximum(sums, 0, out=sums)

    @staticmethod
    def pooled(rows: Floats, numbers: Counts) -> Floats:
        sums: Floats = rows[numbers].sum(1)
        return sums

    def outputs(self, ranks: Counts, numbers: Counts, tables: Counts) -> Floats:
        w = self.weights
        first = self.rectified(self.ramped(ranks, self.rank_ramps) @ w["first"], w["first_bias"])
        second = self.rectified(first @ w["second"], w["second_bias"])
        pooled = self.pooled(second, numbers.reshape(-1, RANKS))
        joined = np.concatenate([pooled, self.ramped(tables, self.table_ramps)], axis=1)
        wide = self.rectified(joined @ w["wide"], w["wide_bias"])
        narrow = self.rectified(wide @ w["narrow"], w["narrow_bias"])
        return narrow @ w["out"] + w["out_bias"]

    def values(self, ranks: Counts, numbers: Counts, tables: Counts) -> Floats:
        outputs = self.outputs(ranks, numbers, tables)
        unsure = np.where(tables[:, ENDS], outputs[:, AT_THE_END], outputs[:, TO_COME])
        values: Floats = (unsure * POINTS_PER_UNIT + tables[:, BANKED]).astype(np.float32)
        return values


def weights_in(path: Path) -> dict[str, Floats]:
    with np.load(path) as stored:
        return dict(stored)


@cache
def trained(game: str) -> Network:
    return Network(game, weights_in(simulation_of(game).weights))
