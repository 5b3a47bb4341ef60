"""Rounds that bots play, and the decisions in them."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from games.bots.levels import club, expert
from games.engine.moves import Move
from games.engine.round import apply, deal
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import view_of

from .choices import Choice

LATEST_ROUND, HIGHEST_SCORE = 3, 1800


class Round(NamedTuple):
    deck: list[str]
    states: list[State]
    moves: list[Move]


class Place(NamedTuple):
    round: Round
    moves_made: int
    choice: Choice


def played(rules: Rules, rng: Random) -> Round:
    """Far from the match's end, so that only the round's points count."""
    deck = rng.sample(rules.deck(), len(rules.deck()))
    number = rng.randint(1, LATEST_ROUND)
    scores = [0 if number == 1 else rng.randrange(200, HIGHEST_SCORE, 5) for _ in range(rules.teams)]
    bots = rng.choices((club, expert), k=rules.players)
    one = Round(deck, [deal(rules, deck, rules.players - 1, scores, number)], [])
    while (state := one.states[-1]).phase != "over":
        one.moves.append(bots[state.actor](view_of(state, state.actor), rng))
        one.states.append(apply(state, one.moves[-1]))
    return one


def places(one: Round, rng: Random) -> Iterator[Place]:
    """At the start of each decision, in random order."""
    for made in rng.sample(range(1, len(one.moves)), len(one.moves) - 1):
        if one.moves[made - 1].do not in ("meld", "answer") and (choice := Choice(one.states[made])).is_open:
            yield Place(one, made, choice)
