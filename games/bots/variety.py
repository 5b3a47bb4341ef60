"""Random mixes of house rules, for training, the arena and tests."""

from random import Random

from games.engine.rules import GAMES, PRESETS, Rules, vary


def random_rules(rng: Random, game: str = Rules.game) -> Rules:
    house = {key: rng.choice(choices) for key, choices in GAMES[game].house_choices.items() if rng.random() < 0.4}
    return vary(rng.choice([name for name, rules in PRESETS.items() if rules.game == game]), house)
