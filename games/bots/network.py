"""A small value network: by how many points this seat's team will win the round.

Every rank goes through the same two layers and the results are summed, so what is learned about kings
holds for nines.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import NATURAL_RANKS

from .position import RANK_COLUMNS, R, Rows, T

Floats = NDArray[np.float32]
WEIGHTS = Path(__file__).parent / "weights.npz"
POINTS_PER_UNIT = 1000.0
RANKS = len(NATURAL_RANKS)

# A column enters the network as ramps between neighbouring knots, each running from 0 to 1.
_RANK_KNOTS = {
    R.HAND: (0, 1, 2, 3, 4, 5, 8),
    R.OURS: (0, 3, 4, 5, 6, 7),
    R.OUR_WILDS: (0, 1, 2, 4),
    R.THEIRS: (0, 3, 4, 5, 6, 7),
    R.THEIR_WILDS: (0, 1, 2, 4),
    R.PILE: (0, 1, 2, 3, 7),
    R.TOP: (0, 1),
    R.UNSEEN: (0, 1, 2, 3, 5, 8),
    R.NEXT_HOLDS: (0, 1, 2, 5),
    R.PARTNER_HOLDS: (0, 1, 2, 5),
    R.PREVIOUS_HOLDS: (0, 1, 2, 5),
    R.NEXT_DISCARDED: (0, 1, 3),
    R.PARTNER_DISCARDED: (0, 2),
    R.PREVIOUS_DISCARDED: (0, 1, 3),
    R.NEXT_DECLINED: (0, 1),
    R.VALUE: (5, 10, 20),
}
_HAND_KNOTS = (0, 1, 2, 4, 7, 12, 35)
_TABLE_KNOTS: dict[int, tuple[int, ...]] = dict.fromkeys(range(T.TWOS, T.BANKED), (0, 1)) | {
    T.TWOS: (0, 5),
    T.JOKERS: (0, 3),
    T.WILDS: (0, 1, 2, 3, 7),
    T.BLACK_THREES: (0, 1, 2, 4),
    T.HAND: _HAND_KNOTS,
    T.HAND_POINTS: (0, 200, 600),
    T.NEXT_HAND: _HAND_KNOTS,
    T.PARTNER_HAND: _HAND_KNOTS,
    T.PREVIOUS_HAND: _HAND_KNOTS,
    T.NEXT_WILDS: (0, 3),
    T.PARTNER_WILDS: (0, 3),
    T.PREVIOUS_WILDS: (0, 3),
    T.UNSEEN_WILDS: (0, 4, 12),
    T.PILE: (0, 1, 3, 6, 12, 22, 50),
    T.PILE_WILDS: (0, 4),
    T.STOCK: (0, 1, 2, 3, 4, 8, 16, 32, 48, 77),
    T.OUR_NEED: (0, 15, 50, 90, 120),
    T.THEIR_NEED: (0, 15, 50, 90, 120),
    T.OUR_THREES: (0, 3, 4),
    T.THEIR_THREES: (0, 3, 4),
    T.OUR_CANASTAS: (0, 1, 2, 3, 8),
    T.THEIR_CANASTAS: (0, 1, 2, 3, 8),
    T.MAX_WILDS: (1, 2, 3, 4),
    T.CARDS_DRAWN: (1, 2),
    T.CANASTAS_NEEDED: (1, 2, 3),
}


class _Ramps:
    def __init__(self, knots: dict[int, tuple[int, ...]], first: int, width: int) -> None:
        ramps = [(c - first, low, high) for c, ks in knots.items() for low, high in zip(ks, ks[1:], strict=False)]
        self.size = len(ramps)
        self.slopes = np.zeros((width, self.size), np.float32)
        self.offsets = np.zeros(self.size, np.float32)
        for place, (column, low, high) in enumerate(ramps):
            self.slopes[column, place], self.offsets[place] = 1 / (high - low), -low / (high - low)

    def __call__(self, counts: Rows) -> Floats:
        out: Floats = counts.astype(np.float32) @ self.slopes
        out += self.offsets
        return out.clip(0, 1, out=out)


_rank_inputs = _Ramps({int(column): knots for column, knots in _RANK_KNOTS.items()}, 0, len(R))
_table_inputs = _Ramps(_TABLE_KNOTS, RANK_COLUMNS, len(T))


def _relu(values: Floats, bias: Floats) -> Floats:
    values += bias
    return np.maximum(values, 0, out=values)


class Network:
    def __init__(self, weights: dict[str, Floats]) -> None:
        self.weights = weights

    @classmethod
    def untrained(cls, rng: np.random.Generator, rank: int = 48, wide: int = 96, narrow: int = 48) -> "Network":
        shapes = {
            "rank": (_rank_inputs.size, rank, 1.0),
            "context": (_table_inputs.size, rank, 0.5),
            "rank2": (rank, rank, 1.4),
            "pooled": (rank, wide, 0.2),
            "table": (_table_inputs.size, wide, 1.0),
            "narrow": (wide, narrow, 1.4),
            "out": (narrow, 1, 0.02),
        }
        weights = {name: rng.normal(0, gain / n**0.5, (n, m)) for name, (n, m, gain) in shapes.items()}
        weights |= {f"{name}_bias": np.zeros(shapes[name][1]) for name in ("rank", "rank2", "table", "narrow", "out")}
        return cls({name: array.astype(np.float32) for name, array in weights.items()})

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **self.weights)

    def copy(self) -> "Network":
        return Network({name: array.copy() for name, array in self.weights.items()})

    def _layers(self, rows: Rows) -> tuple[Any, ...]:
        w, count = self.weights, len(rows)
        ranks = _rank_inputs(rows[:, :RANK_COLUMNS].reshape(-1, len(R)))
        table = _table_inputs(rows[:, RANK_COLUMNS:])
        context = table @ w["context"] + w["rank_bias"]
        first = _relu((ranks @ w["rank"]).reshape(count, RANKS, -1), context[:, None]).reshape(count * RANKS, -1)
        second = _relu(first @ w["rank2"], w["rank2_bias"])
        pooled = np.einsum("nrh->nh", second.reshape(count, RANKS, -1))
        wide = _relu(pooled @ w["pooled"] + table @ w["table"], w["table_bias"])
        narrow = _relu(wide @ w["narrow"], w["narrow_bias"])
        values = (narrow @ w["out"] + w["out_bias"])[:, 0] * POINTS_PER_UNIT + rows[:, T.BANKED]
        return ranks, table, first, second, pooled, wide, narrow, values

    def values(self, rows: Rows) -> Floats:
        values: Floats = self._layers(rows)[-1]
        return values

    def gradients(self, rows: Rows, targets: Floats) -> dict[str, Floats]:
        """Of half the mean squared error, measured in units of `POINTS_PER_UNIT`."""
        w, count = self.weights, len(rows)
        ranks, table, first, second, pooled, wide, narrow, values = self._layers(rows)
        d_out = ((values - targets) / (POINTS_PER_UNIT * count))[:, None]
        d_narrow = (d_out @ w["out"].T) * (narrow > 0)
        d_wide = (d_narrow @ w["narrow"].T) * (wide > 0)
        d_second = np.repeat(d_wide @ w["pooled"].T, RANKS, axis=0) * (second > 0)
        d_first = (d_second @ w["rank2"].T) * (first > 0)
        d_context = np.einsum("nrh->nh", d_first.reshape(count, RANKS, -1))
        return {
            "rank": ranks.T @ d_first,
            "context": table.T @ d_context,
            "rank2": first.T @ d_second,
            "pooled": pooled.T @ d_wide,
            "table": table.T @ d_wide,
            "narrow": wide.T @ d_narrow,
            "out": narrow.T @ d_out,
            "rank_bias": d_context.sum(0),
            "rank2_bias": d_second.sum(0),
            "table_bias": d_wide.sum(0),
            "narrow_bias": d_narrow.sum(0),
            "out_bias": d_out.sum(0),
        }


@cache
def trained() -> Network:
    with np.load(WEIGHTS) as stored:
        return Network(dict(stored))
