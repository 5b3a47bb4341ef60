"""How club and expert think in one game."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, Literal, NamedTuple

from games.engine.game import game_of, load_part
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.view import View

# What a bot likes beyond winning.
Taste = Literal["nothing", "the pile", "going out", "naturals", "freezing"]


class Play(NamedTuple):
    """What a seat decides at one time, with its price."""

    moves: tuple[Move, ...]
    end: Any  # the mind's own picture of where they lead, before any card is turned
    value: float  # by how many points the team is then expected to win the round
    stakes: float  # in the match, if it ends the round


class Mind(ABC):
    @abstractmethod
    def move(self, view: View, rng: Random, forgetful: bool = False, taste: Taste = "nothing") -> Move:
        """A `forgetful` one sees only what lies face up."""

    def searches_well(self, rules: Rules) -> bool:
        """Whether the master is clearly stronger than the expert, under those rules and on this machine."""
        return False

    def searched_move(self, view: View, rng: Random, effort: float) -> Move:
        """The master's, with that share of its usual thought. A mind that cannot search plays as the expert."""
        return self.move(view, rng)

    @abstractmethod
    def stakes(self, view: View, going_out: Move) -> float:
        """Its likely result for the match, from 1 to -1."""


def mind_of(rules: Rules) -> Mind:
    mind: Mind = load_part(game_of(rules).mind)
    return mind
