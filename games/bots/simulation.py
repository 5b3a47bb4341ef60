"""What the simulator and the value network need to know of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from games.engine.game import GAMES, load_part
from games.engine.rules import Rules

from .chances import Fit


@dataclass(frozen=True, kw_only=True)
class Simulation:
    settings: Callable[[Rules], dict[int, int]]  # by place in `simulator.layout`, beyond what every `Rules` has
    inputs: frozenset[str]  # the optional columns of `simulator.rows` that its network reads
    weights: Path
    shares: Mapping[str, int]  # of self-play, for its usual presets
    fit: Fit  # from `python -m games.measure.coach --fit --rules PRESET`
    # For the master. How many points the gap between two good plays swings from deal to deal, with no pile at stake.
    swing: int
    price: float  # The points that playing one option on in one deal must promise. It sets the time that a turn takes.


def simulation_of(game: str) -> Simulation:
    simulation: Simulation = load_part(GAMES[game].simulation)
    return simulation


def simulated_games() -> list[str]:
    return [key for key, game in GAMES.items() if game.simulation]
