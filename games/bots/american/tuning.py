"""Tune the weights by self-play, and write style.json: `python -m games.bots.american.tuning [MINUTES]`.

All weights are nudged at random, the nudged style plays its mirror image on the same deal from both sides, and the
weights move towards whichever did better (simultaneous perturbation). No other opponent takes part.
"""

import json
import os
import sys
import time
from functools import partial
from random import Random

import numpy as np

from games.engine.round import apply, deal
from games.engine.rules import AMERICAN, AMERICAN_TWO
from games.engine.scoring import round_scores
from games.engine.view import view_of

from ..workers import pool
from .play import choose
from .style import TUNED, Style

NAMES = Style._fields[:-2]
GUESSES = np.array(Style()[: len(NAMES)], dtype=float)
NUDGES = np.where(GUESSES, 0.45 * GUESSES, 30)
DEALS_A_STEP = 400
RATE = 1 / 150  # nudges for each point a round that a nudge gains
MOST_POINTS = 3000


def _style(weights: np.ndarray) -> Style:
    return Style(**dict(zip(NAMES, weights.tolist(), strict=True)))


def slope(weights: np.ndarray, seed: int) -> np.ndarray:
    rng = Random(seed)
    signs = np.array([rng.choice((-1, 1)) for _ in NAMES])
    styles = [_style(weights + side * signs * NUDGES) for side in (1, -1)]
    rules = AMERICAN_TWO if seed % 4 == 0 else AMERICAN
    start = deal(rules, rng.sample(rules.deck(), len(rules.deck())), 0, [rng.choice((0, 0, 3000, 5000))] * 2)
    lead = 0
    for team in (0, 1):
        state = start
        while state.phase != "over":
            state = apply(state, choose(view_of(state, state.actor), rng, styles[state.actor % 2 != team]))
        scores = round_scores(state)
        lead += scores[team] - scores[1 - team]
    return np.asarray(signs * max(-MOST_POINTS, min(MOST_POINTS, lead / 2)) / 2)


def tune(minutes: float) -> None:
    weights = np.array(Style(**json.loads(TUNED.read_text()))[: len(NAMES)], dtype=float)
    history, end = list[np.ndarray](), time.monotonic() + 60 * minutes
    first = int(time.time()) * 10**6  # Fresh deals, apart from any that the arena plays.
    with pool(os.cpu_count() or 1) as workers:
        while time.monotonic() < end:
            seeds = range(first + len(history) * DEALS_A_STEP, first + (len(history) + 1) * DEALS_A_STEP)
            weights = weights + RATE * NUDGES * np.mean(
                list(workers.map(partial(slope, weights), seeds, chunksize=20)), axis=0
            )
            history.append(weights)
    settled = np.mean(history[len(history) * 2 // 3 :], axis=0)
    TUNED.write_text(
        json.dumps({name: round(value, 2) for name, value in zip(NAMES, settled.tolist(), strict=True)}, indent=1)
        + "\n"
    )
    print(f"{2 * DEALS_A_STEP * len(history):,} rounds played.")


if __name__ == "__main__":
    tune(float(sys.argv[1]) if sys.argv[1:] else 10)
