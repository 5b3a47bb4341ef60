"""Each game's bots."""

from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from games.engine.moves import Move
from games.engine.rules import AmericanRules, HandAndFootRules, Rules
from games.engine.view import View

from . import beginner, traditional
from .american import levels as american
from .hand_and_foot import levels as hand_and_foot

Bot = Callable[[View, Random], Move]


class Strategy(NamedTuple):
    levels: Mapping[str, Bot]
    has_coach: bool


STRATEGIES = {
    Rules.game: Strategy(
        {"beginner": beginner.as_a_beginner, "club": traditional.club, "expert": traditional.expert}, has_coach=True
    ),
    AmericanRules.game: Strategy(
        {"beginner": american.beginner, "club": american.club, "expert": american.expert}, has_coach=False
    ),
    HandAndFootRules.game: Strategy(
        {"beginner": hand_and_foot.beginner, "club": hand_and_foot.club, "expert": hand_and_foot.expert},
        has_coach=False,
    ),
}


def strategy_of(rules: Rules) -> Strategy:
    return STRATEGIES[rules.game]
