"""Tune a game's weights by self-play, and rewrite its style.json: `python -m games.bots.tuning GAME [MINUTES]`.

All weights are nudged at random, the nudged style plays its mirror image on the same deal from both sides, and the
weights move towards whichever did better (simultaneous perturbation). No other opponent takes part.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from games.engine.moves import Move
from games.engine.round import apply, deal
from games.engine.rules import PRESETS, AmericanRules, HandAndFootRules
from games.engine.scoring import round_scores
from games.engine.view import View, view_of

from .american import play as american
from .american import style as american_style
from .hand_and_foot import play as hand_and_foot
from .hand_and_foot import style as hand_and_foot_style
from .workers import pool

DEALS_A_STEP = 200
RATE = 1 / 250  # nudges for each point a round that a nudge gains
MOST_POINTS = 3000


class Subject(NamedTuple):
    choose: Callable[[View, Random, Any], Move]
    guesses: Any  # a style, whose last two fields set the levels apart
    file: Path
    presets: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.guesses._fields[:-2])

    @property
    def nudges(self) -> np.ndarray:
        guesses = np.array(self.guesses[:-2], dtype=float)
        return np.where(guesses, 0.35 * guesses, 30)

    def named(self, weights: np.ndarray) -> dict[str, float]:
        return dict(zip(self.names, weights.tolist(), strict=True))


SUBJECTS = {
    AmericanRules.game: Subject(
        american.choose, american_style.Style(), american_style.TUNED, ("american",) * 3 + ("american-two",)
    ),
    HandAndFootRules.game: Subject(
        hand_and_foot.choose,
        hand_and_foot_style.Style(),
        hand_and_foot_style.TUNED,
        ("hand-and-foot",) * 6 + ("hand-and-foot-two", "hand-and-foot-six"),
    ),
}


def slope(game: str, weights: np.ndarray, seed: int) -> np.ndarray:
    subject, rng = SUBJECTS[game], Random(seed)
    signs = np.array([rng.choice((-1, 1)) for _ in weights])
    styles = [subject.guesses._replace(**subject.named(weights + side * signs * subject.nudges)) for side in (1, -1)]
    rules = PRESETS[rng.choice(subject.presets)]
    deck = rng.sample(rules.deck(), len(rules.deck()))
    start, lead = deal(rules, deck, 0, [rng.choice((0, 0, 3000, 5000))] * 2, rng.randint(1, 3)), 0
    for team in (0, 1):
        state = start
        while state.phase != "over":
            state = apply(state, subject.choose(view_of(state, state.actor), rng, styles[state.actor % 2 != team]))
        scores = round_scores(state)
        lead += scores[team] - scores[1 - team]
    return np.asarray(signs * max(-MOST_POINTS, min(MOST_POINTS, lead / 2)) / 2)


def tune(game: str, minutes: float) -> None:
    subject = SUBJECTS[game]
    weights = np.array(subject.guesses._replace(**json.loads(subject.file.read_text()))[:-2], dtype=float)
    history, end = list[np.ndarray](), time.monotonic() + 60 * minutes
    first = int(time.time()) * 10**6  # Fresh deals, apart from any that the arena plays.
    with pool(os.cpu_count() or 1) as workers:
        while time.monotonic() < end:
            seeds = range(first + len(history) * DEALS_A_STEP, first + (len(history) + 1) * DEALS_A_STEP)
            slopes = list(workers.map(partial(slope, game, weights), seeds, chunksize=10))
            weights = weights + RATE * subject.nudges * np.mean(slopes, axis=0)
            history.append(weights)
    settled = subject.named(np.mean(history[len(history) * 2 // 3 :], axis=0).round(2))
    subject.file.write_text(json.dumps(settled, indent=1) + "\n")
    print(f"{2 * DEALS_A_STEP * len(history):,} rounds played.")


if __name__ == "__main__":
    tune(sys.argv[1], float(sys.argv[2]) if sys.argv[2:] else 10)
