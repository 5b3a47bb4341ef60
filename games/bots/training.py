"""Learning the value network by self-play: `python -m games.bots.training`.

TD(λ) on the positions that each seat leaves behind. Most rounds are pure self-play; in the others one team is a
rule-of-thumb player of random temper or an earlier network, so that no single opponent's habits are learned.
"""

import argparse
import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from tqdm import trange

from games.engine.moves import Move
from games.engine.round import apply, deal
from games.engine.rules import CLASSIC, CLASSIC_TWO, STANDARD, Rules
from games.engine.scoring import round_scores
from games.engine.view import View, view_of

from . import beginner
from .judge import best_move, forced, options
from .network import WEIGHTS, Floats, Network
from .position import WIDTH, Rows
from .variety import random_rules

LAMBDA = 0.7
EXPLORE = 0.04  # how often any candidate is tried, so that bad moves get a price too
JITTER = 12.0  # points of noise on every value, so that near ties are all tried
ROUNDS_PER_STEP = 20
BATCHES_PER_STEP = 12
BATCH = 384
REMEMBERED = 400_000
LEARNING_RATE = 1.2e-3
AVERAGING = 0.01
SNAPSHOT_EVERY = 2000
NO_TARGET = 10**6


def pick_rules(rng: Random) -> Rules:
    [rules] = rng.choices([STANDARD, CLASSIC, CLASSIC_TWO, random_rules(rng)], [62, 14, 14, 10])
    return replace(rules, target=NO_TARGET)


def play(network: Network, rng: Random, opponent: Callable[[View], Move] | None) -> list[tuple[Rows, float]]:
    """One round: the learner's positions, each with its λ-return."""
    rules = pick_rules(rng)
    deck = rng.sample(rules.deck(), len(rules.deck()))
    scores = rng.choices([-100, 0, 1500, 3000], [1, 8, 5, 6], k=rules.teams)
    state = deal(rules, deck, rng.randrange(rules.players), scores)
    steps: list[list[tuple[Rows | None, float, bool]]] = [[] for _ in range(rules.players)]
    while state.phase != "over":
        view = view_of(state, state.actor)
        move = opponent(view) if opponent and view.team else forced(view)
        if move is None:
            found = options(network, view)
            explore = rng.random() < EXPLORE
            chosen = rng.choice(found) if explore else max(found[:4], key=lambda o: o.value + rng.gauss(0, JITTER))
            steps[view.seat].append((chosen.row, found[0].value, explore))
            move = chosen.move
        state = apply(state, move)

    result, samples = round_scores(state), []
    for seat, chain in enumerate(steps):
        target = float(result[seat % 2] - result[1 - seat % 2])
        for row, best, explored in reversed(chain):
            if row is not None:
                samples.append((row, target))
                target = LAMBDA * target + (1 - LAMBDA) * best
            if explored:
                target = best
    return samples


class Adam:
    def __init__(self, weights: dict[str, Floats]) -> None:
        self.weights, self.steps = weights, 0
        self.mean = {name: np.zeros_like(array) for name, array in weights.items()}
        self.square = {name: np.zeros_like(array) for name, array in weights.items()}

    def step(self, gradients: dict[str, Floats], rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for name, gradient in gradients.items():
            # The tiny constants keep idle units' moments out of the slow denormal range.
            self.mean[name] += 0.1 * (gradient - self.mean[name]) + 1e-20
            self.square[name] += 0.001 * (gradient * gradient - self.square[name]) + 1e-24
            self.weights[name] -= rate * self.mean[name] / (np.sqrt(self.square[name]) + 1e-8)


def train(rounds: int, seed: int) -> Network:
    """Returns the running average of the weights, which is steadier than their last values."""
    rng, np_rng = Random(seed), np.random.default_rng(seed)
    network = Network.untrained(np_rng)
    average, adam, earlier = network.copy(), Adam(network.weights), [network.copy()]
    rows, targets, seen = np.zeros((REMEMBERED, WIDTH), np.int16), np.zeros(REMEMBERED, np.float32), 0
    for done in trange(1, rounds + 1, unit="round", mininterval=5):
        plain = partial(beginner.choose, rng=rng, attention=rng.uniform(0.6, 1.4), keep=rng.randrange(2, 9))
        [opponent] = rng.choices([None, plain, partial(best_move, rng.choice(earlier[-8:]))], [65, 25, 10])
        for row, target in play(network, rng, opponent):
            rows[seen % REMEMBERED], targets[seen % REMEMBERED] = row, target
            seen += 1
        if done % ROUNDS_PER_STEP == 0:
            window = min(seen, REMEMBERED, 20_000 + seen // 4)
            for _ in range(BATCHES_PER_STEP):
                batch = (seen - 1 - np_rng.integers(window, size=BATCH)) % REMEMBERED
                adam.step(network.gradients(rows[batch], targets[batch]), LEARNING_RATE * (1.05 - done / rounds))
            for name, array in average.weights.items():
                array += max(AVERAGING, 4 * ROUNDS_PER_STEP / (done + 100)) * (network.weights[name] - array)
        if done % SNAPSHOT_EVERY == 0:
            earlier.append(average.copy())
    return average


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=120_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    train(args.rounds, args.seed).save(args.out)


if __name__ == "__main__":
    main()
