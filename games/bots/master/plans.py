"""The whole plays that a seat might make: the pile or the stock, or else some melds and what ends them."""

from collections.abc import Iterable
from typing import NamedTuple

from games.engine.view import View

from ..expert.judge import Option
from ..expert.stakes import prudent
from ..simulator import layout as at
from ..simulator import turn
from ..simulator.layout import Position
from .playouts import Playouts

BEAM = 3  # melds that are built on, at each step
# Melds that look this much worse than the best play found are not built on.
HOPELESS = 200


class Plan(NamedTuple):
    steps: tuple[Option, ...]

    @property
    def first(self) -> Option:
        return self.steps[0]

    @property
    def last(self) -> Option:
        """Its value is the plan's, and its step where the plan leads before any card is turned."""
        return self.steps[-1]


def outcome(pos: Position) -> tuple[int, ...]:
    """Equal for two plays that differ only in suits or in the order of their moves."""
    return (pos[at.STAGE], pos[at.TOP], *pos[at.TEAMS : at.SEATS], *pos[pos[at.ME] : pos[at.ME] + at.KINDS])


def _goes_on(option: Option) -> bool:
    return option.step[at.STAGE] == at.MELDED and option.step[option.step[at.ME] + at.HAND_SIZE] > 0


def _after(plan: Plan) -> Position:
    pos = plan.last.step.copy()
    turn.settle(pos)
    return pos


def _best_first(found: Iterable[Plan]) -> list[Plan]:
    return sorted(found, key=lambda plan: -plan.last.value)


def plans(view: View, seen: Position, playouts: Playouts) -> list[Plan]:
    """Best first, by the network."""
    found = dict[tuple[int, ...], Plan]()
    begun, positions = [Plan(())], [seen]
    while begun:
        melded = dict[tuple[int, ...], Plan]()
        for plan, options in zip(begun, playouts.options(positions), strict=True):
            for option in prudent(view, options):
                kept = melded if _goes_on(option) else found
                kept.setdefault(outcome(option.step), Plan((*plan.steps, option)))
        best = max(plan.last.value for plan in (*found.values(), *melded.values()))
        begun = [plan for plan in _best_first(melded.values())[:BEAM] if plan.last.value > best - HOPELESS]
        positions = list(map(_after, begun))
    return _best_first(found.values())
