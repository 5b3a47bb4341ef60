"""The first release's network and coach, which the site no longer uses but programs may import."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from games.bots import coach, training
from games.bots.lookahead import imagine
from games.bots.memory import recall
from games.bots.network import Network, trained
from games.bots.position import DISCARDING, encode, leaving, melding
from games.engine.round import apply
from games.engine.rules import PRESETS
from games.engine.view import view_of
from games.measure import coach as check
from games.tests.engine.test_properties import play
from games.tests.support import TRADITIONAL
from games.words.coach import because


def test_it_still_judges_a_move():
    views = (view_of(state, state.actor) for seed in range(9) for state in play(PRESETS["standard"], seed)[0][:-1])
    view, move = next((view, move) for view in views for kind, move in check.blunders(view) if "leaves" in kind)
    note = coach.judge(trained(), view, move, 1)
    assert because(note["reason"], []) == f"You could have taken the pile. Cards in it: {len(view.pile)}."


def test_memory_is_true_and_imagined_worlds_fit_it():
    remembered = 0
    for seed, rules in enumerate(TRADITIONAL * 3):
        for state in play(rules, seed)[0][:-1:3]:
            view = view_of(state, state.turn)
            for held, hand in zip(recall(view).holds, state.hands, strict=True):
                assert not Counter(held) - Counter(hand)
                remembered += len(held)
            if state.phase != "answer":
                assert view_of(imagine(view, Random(0)), state.turn)._replace(drawn=view.drawn) == view
    assert remembered > 100


def test_a_candidates_row_is_the_row_of_the_position_it_leads_to():
    checked = 0
    for seed in range(5):
        states, moves = play(PRESETS["standard"], seed)
        for state, move in zip(states, moves, strict=False):
            if move.do in ("meld", "discard"):
                view, then = (view_of(one, state.turn) for one in (state, apply(state, move)))
                change = melding(view, move.melds) if move.melds else DISCARDING[move.card] - leaving(then)
                # Two freezing cards count as one.
                differing = np.flatnonzero(encode(view, recall(view)) + change - encode(then, recall(then)))
                assert len(differing) <= (move.card in ("JK", "2C", "2D", "2H", "2S"))
                checked += 1
    assert checked > 100


def test_the_networks_gradients_are_right():
    rng = np.random.default_rng(0)
    network = Network({name: array.astype(float) for name, array in Network.untrained(rng).weights.items()})
    rows = np.array([row for row, _ in training.play(network, Random(0), None)])
    targets = rng.normal(0, 500, len(rows))
    for name, gradient in network.gradients(rows, targets).items():
        place, losses = np.unravel_index(np.abs(gradient).argmax(), gradient.shape), []
        for step in (1e-3, -2e-3):
            network.weights[name][place] += step
            losses.append(np.mean(((network.values(rows) - targets) / 1000) ** 2) / 2)
        network.weights[name][place] += 1e-3
        assert (losses[0] - losses[1]) / 2e-3 == pytest.approx(gradient[place], rel=0.1), name


def test_training_is_reproducible():
    kept = [training.train(20, seed).weights["out"].tobytes() for seed in (1, 1, 2)]
    assert kept[0] == kept[1] != kept[2]
