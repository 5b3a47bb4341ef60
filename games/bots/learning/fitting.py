"""Fitting a network to targets: its loss, and the steps that lower it."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax.nn import relu

from ..expert.network import (
    AT_THE_END,
    BANKED,
    ENDS,
    NEXT_TAKES,
    OUTPUTS,
    POINTS_PER_UNIT,
    TO_COME,
    Counts,
    Floats,
    Network,
)
from ..simulator.layout import RANKS

Weights = dict[str, Floats]
Batch = tuple[Counts, Counts, Floats]
FIRST, SECOND, WIDE, NARROW = 80, 96, 160, 64
SIDE_WEIGHT = 0.15  # of the outputs that only teach
WEIGHT_DECAY = 0.02
WARM_UP_STEPS = 200
STEP_SIZE = 0.2  # for a weight at a rate of one, as Adam's typically is


def untrained(game: str, rng: np.random.Generator) -> dict[str, Floats]:
    sizes = Network(game, {})
    shapes = {
        "first": (sizes.rank_ramps.size, FIRST, 1.4),
        "second": (FIRST, SECOND, 0.4),
        "wide": (SECOND + sizes.table_ramps.size, WIDE, 0.8),
        "narrow": (WIDE, NARROW, 1.2),
        "out": (NARROW, OUTPUTS, 0.05),
    }
    return random_layers(shapes, rng)


def random_layers(shapes: dict[str, tuple[int, int, float]], rng: np.random.Generator) -> Weights:
    """Each shape is a layer's inputs, its outputs, and a gain."""
    weights = {name: rng.normal(0, gain / n**0.5, (n, m)) for name, (n, m, gain) in shapes.items()}
    weights |= {f"{name}_bias": np.zeros(m) for name, (_, m, _) in shapes.items()}
    return {name: array.astype(np.float32) for name, array in weights.items()}


def outputs_of(weights: Weights, network: Network, ranks: Counts, tables: Counts) -> jax.Array:
    """`Network.outputs` in JAX, where `ranks` has eleven rows for each table row."""

    def layer(name: str, inputs: jax.Array | Floats) -> jax.Array:
        return jnp.dot(inputs, weights[name]) + weights[f"{name}_bias"]

    first = relu(layer("first", network.rank_ramps.inputs(ranks)))
    second = relu(layer("second", first))
    pooled = second.reshape(len(tables), RANKS, -1).sum(1)
    wide = relu(layer("wide", jnp.concatenate([pooled, network.table_ramps.inputs(tables)], axis=1)))
    narrow = relu(layer("narrow", wide))
    return layer("out", narrow)


def loss(weights: Weights, network: Network, ranks: Counts, tables: Counts, targets: Floats) -> jax.Array:
    """Half the mean squared error. `targets` has the value in points, and then the two outputs that only teach."""
    found = outputs_of(weights, network, ranks, tables)
    ends = tables[:, ENDS] > 0
    wanted = (targets[:, 0] - tables[:, BANKED]) / POINTS_PER_UNIT
    value_error = jnp.where(ends, found[:, AT_THE_END], found[:, TO_COME]) - wanted
    side_errors = jnp.where(ends[:, None], 0, found[:, NEXT_TAKES:] - targets[:, 1:])
    return jnp.mean(value_error**2 + SIDE_WEIGHT * jnp.sum(side_errors**2, axis=1)) / 2


# The inputs are strongly correlated, so Adam's steps would crawl along most directions. `Fitter` applies the rate.
_optimiser = optax.contrib.muon(learning_rate=1.0, weight_decay=WEIGHT_DECAY, consistent_rms=STEP_SIZE)


@partial(jax.jit, static_argnums=0)
def _step(network: Network, weights: Weights, state: Any, batch: Batch, rate: float) -> tuple[Weights, Any]:
    gradients = jax.grad(loss)(weights, network, *batch)
    changes, state = _optimiser.update(gradients, state, weights)
    return {name: array + rate * changes[name] for name, array in weights.items()}, state


class Fitter:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.weights = {name: array.copy() for name, array in network.weights.items()}
        self.state = _optimiser.init(self.weights)
        self.steps = 0

    def step(self, batch: Batch, rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / WARM_UP_STEPS)
        self.weights, self.state = _step(self.network, self.weights, self.state, batch, rate)
