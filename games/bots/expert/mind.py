"""Club, expert and master use one network. Club sees only what lies face up, and the master searches."""

from collections.abc import Callable
from random import Random

from games.engine.game import variant_of
from games.engine.moves import DRAW, PASS, SPECIAL, THREE, Move
from games.engine.rules import Rules
from games.engine.view import View

from ..master import search
from ..master.playouts import is_compiled
from ..match_stakes import asks
from ..mind import Mind, Taste
from ..simulator import layout as at
from ..simulator.convert import move_of, seen_from
from ..simulator.layout import Position
from ..simulator.options import may_take
from .answer import agrees
from .judge import Option, options
from .network import trained
from .plays import EXPERT_AVOIDS, Situation
from .stakes import best_for_the_match, stakes
from .tastes import LIKINGS

CLUB_AVOIDS = EXPERT_AVOIDS | at.WILD_THROW


def routine(view: View) -> Move | None:
    """A move of Modern American that needs no thought."""
    own = variant_of(view.rules).own_moves(view)
    return SPECIAL if "special" in own else THREE if "three" in own else None


def _move(view: View, rng: Random, forgetful: bool, choose: Callable[[Position], Option]) -> Move:
    """`choose` is asked only where there is something to weigh."""
    if view.phase == "answer":
        return Move("answer", yes=agrees(view, rng))
    if move := routine(view):
        return move
    pos = seen_from(view, CLUB_AVOIDS if forgetful else EXPERT_AVOIDS, forgetful)
    if view.phase == "draw" and not may_take(pos):
        return DRAW if view.stock else PASS
    best = choose(pos)
    move = move_of(view, pos, best.step)
    return move._replace(ask=True) if move.do == "out" and asks(view, stakes(view, best)) else move


class NetworkMind(Mind):
    def move(self, view: View, rng: Random, forgetful: bool = False, taste: Taste = "nothing") -> Move:
        def choose(pos: Position) -> Option:
            priced = options(trained(view.rules.game), [pos])[0]
            return best_for_the_match(view, priced, lambda option: LIKINGS[taste](pos, option.step))

        return _move(view, rng, forgetful, choose)

    def searches_well(self, rules: Rules) -> bool:
        """It weighs its lead over one other side alone."""
        return rules.teams == 2 and is_compiled()

    def searched_move(self, view: View, rng: Random, effort: float) -> Move:
        return _move(view, rng, False, lambda pos: search.best(view, pos, effort, rng))

    def stakes(self, view: View, going_out: Move) -> float:
        return Situation(view).priced([going_out]).stakes


MIND = NetworkMind()
