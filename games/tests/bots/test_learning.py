"""Training, and the compiled simulator beside the plain one. Compiling takes most of a minute, so it is one test."""

from random import Random

import numpy as np
import pytest

from games.bots.learned import judge
from games.bots.learned.network import FOLDER, Network, trained
from games.bots.sim import batch, turn
from games.bots.sim import layout as at
from games.engine.round import deal
from games.engine.rules import PRESETS


def test_the_site_needs_little():
    assert sum(path.stat().st_size for path in FOLDER.parent.rglob("*.npz")) < 5_000_000


def same_rounds_compiled_and_plain():
    from games.bots.learning import compiled, tables

    for rules in PRESETS.values():
        rng, network, positions = Random(0), trained(rules.game), compiled.no_positions()
        positions.append(tables.seated(deal(rules, rng.sample(rules.deck(), len(rules.deck())), 0)))
        plain = positions[0].tolist()
        assert len(tables.play_out([network], [positions[0]])) == 1
        while plain[at.STAGE] != at.OVER:
            priced, steps, judged = tables.price(network, positions), [], []
            batch.list_first([plain], steps, judged)
            batch.list_melds([plain], steps, judged, priced.values[: len(steps)].tolist())
            assert [option.tolist() for option in priced.judged] == judged
            assert priced.values.tolist() == pytest.approx(judge.values_of(network, judged), abs=0.1)
            [best] = picks = tables.best_of(priced.steps, priced.values, 1)
            tables.advance(positions, priced.steps, picks)
            turn.settle(plain := steps[best])
            turn.draw_if_forced(plain)
            assert positions[0].tolist() == plain


def test_compiled_it_plays_the_same_and_its_gradients_are_right():
    from games.bots.learning import fitting
    from games.bots.learning.compiled import FastNetwork
    from games.bots.learning.selfplay import SelfPlay

    same_rounds_compiled_and_plain()
    weights = fitting.untrained("american", np.random.default_rng(0))
    network, play = FastNetwork("american", weights), SelfPlay("american", seed=0, table_count=8)
    while play.rounds < 8:
        play.step(network)
    ranks, tables, targets = samples = play.batch(200)
    exact = Network("american", {name: array.astype(float) for name, array in weights.items()})

    def loss(net):
        error = fitting.errors(net.layers(ranks, np.arange(len(ranks)), tables)[-1], tables, targets)
        return np.mean((error[:, :2] ** 2).sum(1) + (error[:, 2:] ** 2).sum(1) / fitting.SIDE_WEIGHT) / 2

    for name, gradient in fitting.gradients(network, *samples).items():
        place, before = np.unravel_index(np.abs(gradient).argmax(), gradient.shape), loss(exact)
        exact.weights[name][place] += 1e-6
        assert (loss(exact) - before) / 1e-6 == pytest.approx(gradient[place], rel=0.02), name

    optimiser, before = fitting.Optimiser(weights), loss(network)
    for _ in range(150):
        optimiser.step(fitting.gradients(network, *samples), 3e-3)
    assert loss(network) < before / 2
