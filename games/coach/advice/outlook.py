"""The chance of winning after each turn, in any game."""

from collections.abc import Iterator, Sequence
from math import prod
from statistics import fmean

from games.bots.chances import Moment, chance, points_to_go
from games.engine.scoring import on_the_table
from games.engine.state import State
from games.engine.view import view_of

from .adviser import adviser_of


def _to_go(state: State) -> float:
    best_score = max(score + on_the_table(state, team) for team, score in enumerate(state.scores))
    return points_to_go(state.rules, state.number, best_score)


def _turn_ends(states: Sequence[State]) -> Iterator[tuple[State, list[float]]]:
    """Each with every team's latest outlook against the next."""
    rules = states[0].rules
    steps = zip(states, states[1:], strict=False)
    ends = [(before.turn, state) for before, state in steps if state.turn != before.turn and state.phase != "over"]
    values = adviser_of(rules).outlooks([view_of(state, seat) for seat, state in ends])
    latest = [0.0] * rules.teams
    for (seat, state), value in zip(ends, values, strict=True):
        latest[rules.team_of(seat)] = value
        yield state, latest[:]


def _moment(start: State, state: State, latest: list[float], team: int, other: int) -> Moment:
    """Of one team against another. With two teams the outlook averages that of each, whose hands differ."""
    next_team = state.rules.next_team
    views = [sign * latest[a] for a, b, sign in ((team, other, 1), (other, team, -1)) if next_team(a) == b]
    lead = state.scores[team] - state.scores[other]
    return Moment(lead, fmean(views), _to_go(state), len(state.stock) / len(start.stock))


def moments(states: Sequence[State]) -> list[Moment]:
    """Of team 0 against team 1, at the end of each turn."""
    return [_moment(states[0], state, latest, 0, 1) for state, latest in _turn_ends(states)]


def winning_chances(states: Sequence[State]) -> list[list[float]]:
    """For each team. They are in proportion to its chance of beating each of the others."""
    rules = states[0].rules
    fit = adviser_of(rules).fit(rules)
    found: list[list[float]] = [[] for _ in range(rules.teams)]
    for state, latest in _turn_ends(states):
        odds = [
            prod(chance(_moment(states[0], state, latest, team, other), fit) for other in rules.teams_from(team)[1:])
            for team in range(rules.teams)
        ]
        for line, own in zip(found, odds, strict=True):
            line.append(round(own / sum(odds), 3))
    return found
