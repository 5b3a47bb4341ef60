"""Train the master's reading of the other hands, for all games: `python -m games.bots.learning.reading --out FILE`."""

import argparse
from functools import cache
from math import comb
from pathlib import Path
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from ..compiled.network import FastNetwork
from ..expert.network import Counts, Floats, trained
from ..master.reading import COUNTS, RAMPS, log_odds, rows_of
from ..simulation import simulated_games
from ..simulator import layout as at
from ..simulator.layout import KINDS
from ..simulator.rows import unseen
from .fitting import Weights, random_layers
from .selfplay import SelfPlay

FIRST, SECOND = 64, 32
BATCH, STEPS, RATE = 1024, 20_000, 3e-3
HELD_OUT = 0.05


class Hands(NamedTuple):
    """A row for each kind of card in each hand."""

    rows: Counts
    chances: Floats  # of each count, if the unseen cards lay at random
    counts: Counts


@cache
def by_chance(copies: int, hidden: int, size: int) -> tuple[float, ...]:
    """
    >>> by_chance(copies=1, hidden=4, size=2)
    (0.5, 0.5, 0.0, 0.0, 0.0)
    """
    ways = [comb(copies, count) * comb(hidden - copies, size - count) for count in range(size + 1)] + [0] * COUNTS
    return tuple(count / sum(ways) for count in [*ways[: COUNTS - 1], sum(ways[COUNTS - 1 :])])


def hands_of(game: str, rounds: int, seed: int) -> Hands:
    """At each decision of self-play, one of the other hands."""
    play, network = SelfPlay(game, seed), FastNetwork(game, trained(game).weights)
    rows, chances, counts = [], [], []
    while play.rounds < rounds:
        play.step(network)
        for array in play.positions:
            pos = array.tolist()
            seat = (pos[at.TURN] + play.rng.randrange(1, pos[at.PLAYERS])) % pos[at.PLAYERS]
            block = at.seat_at(seat)
            copies = [unseen(pos, kind) for kind in range(KINDS)]
            hides = [pos[block + at.HAND + kind] - pos[block + at.KNOWN + kind] for kind in range(KINDS)]
            rows.append(rows_of(pos, seat))
            chances += [by_chance(count, sum(copies), sum(hides)) for count in copies]
            counts += hides
    return Hands(np.concatenate(rows), np.array(chances, np.float32), np.minimum(counts, COUNTS - 1))


def loss(weights: Weights, hands: Hands) -> Any:
    """The mean surprise at a count, in nats."""
    logits = log_odds(weights, hands.rows) + jnp.log(hands.chances + 1e-12)
    return optax.softmax_cross_entropy_with_integer_labels(logits, hands.counts).mean()


def fitted(hands: Hands, steps: int, rng: np.random.Generator) -> Weights:
    shapes = {"first": (RAMPS.size, FIRST, 1.4), "second": (FIRST, SECOND, 1.4), "out": (SECOND, COUNTS, 0.05)}
    weights = random_layers(shapes, rng)
    optimiser = optax.adamw(optax.linear_schedule(RATE, 0, steps))
    state = optimiser.init(weights)

    @jax.jit
    def step(weights: Weights, state: Any, batch: Hands) -> tuple[Weights, Any]:
        changes, state = optimiser.update(jax.grad(loss)(weights, batch), state, weights)
        return optax.apply_updates(weights, changes), state

    for _ in range(steps):
        places = rng.integers(len(hands.counts), size=BATCH)
        weights, state = step(weights, state, Hands(*(array[places] for array in hands)))
    return {name: np.asarray(array) for name, array in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000, help="of each game")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True, help="the file for the weights")
    args = parser.parse_args()
    games = simulated_games()
    hands = Hands(*map(np.concatenate, zip(*(hands_of(game, args.rounds, args.seed) for game in games), strict=True)))
    weights = fitted(hands, STEPS, np.random.default_rng(args.seed))
    np.savez_compressed(args.out, allow_pickle=False, **weights)
    by_chance_alone = {name: 0 * array for name, array in weights.items()}
    for game in games:
        fresh = hands_of(game, round(HELD_OUT * args.rounds), args.seed + 1)
        print(f"{game}: surprise {loss(weights, fresh):.3f}, against {loss(by_chance_alone, fresh):.3f} by chance")


if __name__ == "__main__":
    main()
