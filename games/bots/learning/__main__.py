"""Train one game's network: `python -m games.bots.learning GAME --out FILE`. The run is seeded."""

import argparse
import os
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from tqdm import tqdm

from games.bots.simulation import simulated_games, simulation_of

from ..compiled.network import FastNetwork
from ..expert.network import Floats, weights_in
from . import fitting
from .selfplay import SelfPlay

BATCH = 768
NEW_SAMPLES_PER_BATCH = 450
AVERAGING = 0.0005
SAVE_EVERY = 1000  # batches


def train(game: str, rounds: int, rates: list[float], weights: dict[str, Floats], seed: int, out: Path) -> None:
    """Saves the running average of the weights, which is steadier than their last values."""
    average = FastNetwork(game, weights)
    fitter = fitting.Fitter(average)
    play = SelfPlay(game, seed)
    with tqdm(total=rounds, unit="round", mininterval=20, smoothing=0.5) as progress:
        while play.rounds < rounds:
            play.step(average)
            progress.update(play.rounds - progress.n)
            while (fitter.steps + 8) * NEW_SAMPLES_PER_BATCH < play.seen:
                fitter.step(play.batch(BATCH), rate=float(np.interp(play.rounds, [0, rounds], rates)))
                share = max(AVERAGING, 8 / (fitter.steps + 50))
                for name, array in weights.items():
                    array += share * (np.asarray(fitter.weights[name]) - array)
                if fitter.steps % SAVE_EVERY == 0:
                    _save(weights, out)
    _save(weights, out)


def _save(weights: dict[str, Floats], out: Path) -> None:
    np.savez_compressed(unfinished := out.with_suffix(".part.npz"), allow_pickle=False, **weights)
    unfinished.replace(out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=simulated_games())
    parser.add_argument("--rounds", type=int, default=500_000)
    parser.add_argument("--rates", type=float, nargs=2, default=[5e-3, 2.5e-4], help="at the start and at the end")
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True, help="the file for the weights")
    args = parser.parse_args()
    if args.out.resolve() in (simulation_of(game).weights.resolve() for game in simulated_games()):
        parser.error("--out must not be the shipped weights. Copy it over them once the arena agrees.")
    if not args.out.parent.is_dir() or args.out.is_dir():
        parser.error("--out must be a file in a folder that exists.")
    weights = weights_in(args.start) if args.start else fitting.untrained(args.game, np.random.default_rng(args.seed))
    train(args.game, args.rounds, args.rates, weights, args.seed, args.out)


if __name__ == "__main__":
    main()
