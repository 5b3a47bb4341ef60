"""Training, and the compiled simulator beside the plain one. Compiling takes most of a minute, so it is one test."""

from itertools import islice
from random import Random

import numpy as np
import pytest

from games.bots.expert import judge
from games.bots.expert.network import trained
from games.bots.simulation import simulated_games, simulation_of
from games.bots.simulator import batch, turn
from games.bots.simulator import layout as at
from games.coach.advice import remarks
from games.coach.advice.decisions import Decision
from games.engine.game import PRESETS
from games.engine.moves import parse_move
from games.engine.round import deal
from games.engine.view import view_of
from games.measure import playouts
from games.measure.coach import blunders
from games.tests.engine.test_properties import play
from games.tests.support import SIMULATED


def test_the_site_needs_little():
    assert sum(simulation_of(game).weights.stat().st_size for game in simulated_games()) < 5_000_000


def same_rounds_compiled_and_plain():
    from games.bots.compiled import simulator as compiled
    from games.bots.compiled import tables

    for rules in SIMULATED.values():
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


def the_coachs_claims_hold_at_the_rounds_end():
    """By real scores and the real hands, so neither the network's prices nor its imagined deals can confirm them."""
    states = (state for seed in range(60) for state in play(PRESETS["standard"], seed)[0][:-1:3])
    planted = ((state, move) for state in states for _, move in blunders(view_of(state, state.actor)) if not move.melds)
    claimed, found = [], []
    for state, move in islice(planted, 16):
        if note := remarks.judge(Decision(1, 1, state, (move,))):
            plays = [[*map(parse_move, note[key])] for key in ("plan", "against")]
            claimed.append(note["loss"])
            found.append(playouts.gain_with_the_real_hands(state, plays, 80, Random(0)))
    assert len(found) >= 8 and sum(found) > sum(claimed) / 2


@pytest.mark.slow
def test_compiled_it_plays_the_same_confirms_the_coach_and_learns():
    from games.bots.compiled.network import FastNetwork
    from games.bots.learning import fitting
    from games.bots.learning.selfplay import SelfPlay

    same_rounds_compiled_and_plain()
    the_coachs_claims_hold_at_the_rounds_end()
    weights = fitting.untrained("american", np.random.default_rng(0))
    network, selfplay = FastNetwork("american", weights), SelfPlay("american", seed=0, table_count=8)
    while selfplay.rounds < 8:
        selfplay.step(network)
    ranks, tables, _targets = samples = selfplay.batch(200)
    in_numpy = network.outputs(ranks, np.arange(len(ranks)), tables)
    assert np.asarray(fitting.outputs_of(weights, network, ranks, tables)) == pytest.approx(in_numpy, abs=1e-4)

    fitter = fitting.Fitter(network)
    for _ in range(150):
        fitter.step(samples, 5e-3)
    assert fitting.loss(fitter.weights, network, *samples) < fitting.loss(weights, network, *samples) / 2
