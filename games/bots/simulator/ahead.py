"""Playing many imagined deals on, side by side, each seat taking the option that the network prices highest."""

from collections.abc import Sequence
from typing import Any

from . import layout as at
from .layout import Position
from .marks import uses_lists
from .score import lead, team_score
from .turn import draw_if_forced, ends_round, settle

# The columns of a result: the lead, real or expected; whether the round ended; and if so each team's score.
LEAD, ENDED, SCORES = range(3)
RESULT_SIZE = SCORES + at.MOST_SIDES


@uses_lists
def best_of(steps: list[Position], values: Sequence[float], owners: int) -> list[int]:
    """The place of each position's best option, or -1."""
    picks = [-1] * owners
    for place in range(len(values)):
        owner = steps[place][at.OWNER]
        if picks[owner] < 0 or values[place] > values[picks[owner]]:
            picks[owner] = place
    return picks


@uses_lists
def begin(worlds: list[Position], seat: int, results: Any) -> int:
    """The worlds are options of that seat. Returns how many go on."""
    going = 0
    for number, world in enumerate(worlds):
        going += _go_on(world, seat, results, number)
    return going


@uses_lists
def advance(
    worlds: list[Position], steps: list[Position], values: Sequence[float], seat: int, last_turn: int, results: Any
) -> int:
    """A world stops when the seat has had so many turns, or its round ends. Returns how many go on."""
    going = 0
    for number, place in enumerate(best_of(steps, values, len(worlds))):
        if place < 0:
            continue
        world = worlds[number] = steps[place]
        is_last = world[at.TURN] == seat and world[world[at.ME] + at.TURNS] + 1 >= last_turn
        if is_last and world[at.STAGE] == at.DISCARDED and not ends_round(world):
            results[number, LEAD] = values[place]
            world[at.STAGE] = at.OVER
        else:
            going += _go_on(world, seat, results, number)
    return going


def _go_on(world: Position, seat: int, results: Any, number: int) -> bool:
    settle(world)
    draw_if_forced(world)
    if world[at.STAGE] != at.OVER:
        return True
    results[number, LEAD] = lead(world, seat)
    results[number, ENDED] = 1
    for team in range(world[at.SIDES]):
        results[number, SCORES + team] = team_score(world, team)
    return False
