"""Random mixes of house rules, for training, the arena and tests."""

from random import Random

from games.engine.rules import HOUSE_RULES, PRESETS, Rules, vary


def random_rules(rng: Random) -> Rules:
    house = {key: rng.choice(choices) for key, choices in HOUSE_RULES.items() if rng.random() < 0.4}
    return vary(rng.choice(list(PRESETS)), house)
