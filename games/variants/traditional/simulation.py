"""What the simulator and the network are told of this game."""

from pathlib import Path

from games.bots.chances import Fit
from games.bots.simulation import Simulation
from games.bots.simulator import layout as at
from games.engine.rules import Rules


def settings(given: Rules) -> dict[int, int]:
    return {at.OUT_AS_OPENING: True, at.ALL_THREES_DOUBLE: True}


SIMULATION = Simulation(
    settings=settings,
    inputs=frozenset(
        {
            "wild room",
            "unseen",
            "frozen",
            "black threes",
            "unseen wilds",
            "unseen black threes",
            "pile wilds",
            "pile black threes",
            "top blocks",
            "our cards",
            "their cards",
            "max wilds",
            "cards drawn",
            "canastas needed",
            "frozen until open",
            "always frozen",
            "onto canasta",
            "threes need",
        }
    ),
    weights=Path(__file__).with_name("weights.npz"),
    shares={"standard": 44, "classic": 40},
    fit=Fit(lead=1.0, outlook=1.25, floor=381, per_stock=1080, per_point=46, still_to_score=873),
    swing=200,
    price=0.12,
)
