"""Bots against bots on duplicate deals: every sequence of decks is played with A as each side in turn."""

import runpy
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count, groupby
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import Any

from games.engine.errors import EngineError
from games.engine.game import GAMES, PRESETS, Bot
from games.engine.moves import parse_move
from games.engine.round import apply, deal
from games.engine.rules import Rules
from games.engine.scoring import leader, round_scores, totals_after, winner
from games.engine.view import view_of

from . import counts
from .cast import BOTS
from .variety import random_rules
from .workers import pool

MIXED = "mixed"
# Random presets and house rules of one game.
MIXES = {MIXED if game == Rules.game else f"{MIXED}-{game}": game for game in GAMES}
MAX_ROUNDS = 100
MAX_MOVES = 2000
WARM_UP_MOVES = 12
Z = 1.96


@dataclass
class Outcome:
    """One match. Pairs are (A, B)."""

    group: int  # of the matches that have the same decks
    a_won: bool = False
    rounds: int = 0
    lead: float = 0  # over the mean of B's teams
    fault: str = ""
    stalled: bool = False
    seconds: list[float] = field(default_factory=lambda: [0.0, 0.0])
    longest_turn: list[float] = field(default_factory=lambda: [0.0, 0.0])
    turns: list[int] = field(default_factory=lambda: [0, 0])
    counts: list[Counter[str]] = field(default_factory=lambda: [Counter(), Counter()])


@cache
def load(name: str) -> Bot:
    """A level, one of the cast, or a Python file with `choose(view) -> move`. Raises ValueError."""
    if name in BOTS:
        return BOTS[name]
    if not Path(name).is_file():
        raise ValueError(f"{name} is neither a bot ({', '.join(BOTS)}) nor a file.")
    try:
        choose = runpy.run_path(name).get("choose")
    except Exception as error:
        raise ValueError(f"{name} could not be loaded: {error!r}") from error
    if not callable(choose):
        raise ValueError(f"{name} has no function choose(view).")
    return lambda view, rng: parse_move(choose(view.to_json()))


def team_of(name: str) -> list[Bot]:
    """One bot for all of a side's seats, or several as `puffin+swan`. Raises ValueError."""
    partners = name.split("+")
    return list(map(load, partners if BOTS.keys() >= set(partners) else [name]))


@cache
def _warm_up(name: str, rules_name: str) -> None:
    """What one of the site's bots loads or compiles on first use is not the time of a turn."""
    for bot in filter(None, map(BOTS.get, name.split("+"))):
        deals, rules, _, _ = _dealing(rules_name, 0, 0)
        state = deal(rules, deals.sample(rules.deck(), len(rules.deck())), 0)
        for _ in range(WARM_UP_MOVES):
            if state.phase != "over":
                state = apply(state, bot(view_of(state, state.actor), deals))


def _dealing(rules_name: str, seed: int, number: int) -> tuple[Random, Rules, int, int]:
    """The source of a match's decks, its rules, the number of the group of matches that share both, and A's team."""
    if rules_name not in MIXES:
        rules = PRESETS[rules_name]
        group, a_team = divmod(number, rules.teams)
        return Random(f"{seed}/{group}"), rules, group, a_team
    a_team = number
    for group in count():
        deals = Random(f"{seed}/{group}")
        rules = random_rules(deals, MIXES[rules_name])
        if a_team < rules.teams:
            return deals, rules, group, a_team
        a_team -= rules.teams
    raise AssertionError


def play_match(names: tuple[str, str], rules_name: str, seed: int, number: int) -> Outcome:
    """A is one team, and B every other."""
    deals, rules, group, a_team = _dealing(rules_name, seed, number)
    rng = Random(f"{seed}/{number}/bots")
    teams = [team_of(name) for name in names]
    for name in names:
        _warm_up(name, rules_name)
    b_teams = rules.teams_from(a_team)[1:]
    outcome = Outcome(group)
    totals: tuple[int, ...] = (0,) * rules.teams
    dealer = deals.randrange(rules.players)
    while winner(rules, totals, outcome.rounds) is None and outcome.rounds < MAX_ROUNDS:
        deck = deals.sample(rules.deck(), len(rules.deck()))
        state = deal(rules, deck, dealer + outcome.rounds, totals, outcome.rounds + 1)
        this_turn = 0.0
        for _ in range(MAX_MOVES):
            side = int(rules.team_of(state.actor) != a_team)
            view = view_of(state, state.actor)
            seats = [seat for seat in range(rules.players) if (rules.team_of(seat) != a_team) == side]
            bot = teams[side][seats.index(state.actor) % len(teams[side])]
            started = process_time()
            try:
                move = bot(view, rng)
                seconds = process_time() - started
                state = apply(state, move)
            except Exception as error:  # A bot that crashes has made no legal move either.
                cause = error if isinstance(error, EngineError) else repr(error)
                outcome.fault = f"match {number + 1}, round {outcome.rounds + 1}: {names[side]}: {cause}"
                outcome.a_won = bool(side)
                return outcome
            this_turn = seconds if view.phase == "draw" else this_turn + seconds
            outcome.seconds[side] += seconds
            outcome.longest_turn[side] = max(outcome.longest_turn[side], this_turn)
            outcome.turns[side] += view.phase == "draw"
            if state.phase == "over":
                break
        else:
            outcome.stalled = True
            break
        scores = round_scores(state)
        totals = totals_after(state)
        outcome.rounds += 1
        outcome.counts[0] += counts.of_round(state, a_team)
        outcome.counts[1] += counts.of_round(state, b_teams[outcome.rounds % len(b_teams)])
        outcome.lead += scores[a_team] - fmean(scores[team] for team in b_teams)
    outcome.a_won = leader(totals) == a_team
    return outcome


def play_matches(names: tuple[str, str], rules_name: str, seed: int, matches: int, jobs: int) -> Iterator[Outcome]:
    play = partial(play_match, names, rules_name, seed)
    if jobs == 1:
        yield from map(play, range(matches))
        return
    workers: ProcessPoolExecutor = pool(jobs)
    try:
        yield from workers.map(play, range(matches), chunksize=2)
    finally:
        workers.shutdown(cancel_futures=True)


def wilson(wins: int, matches: int) -> list[float]:
    """
    >>> wilson(60, 100)
    [0.502, 0.691]
    """
    centre = (wins + Z * Z / 2) / (matches + Z * Z)
    half = Z * sqrt(wins * (matches - wins) / matches + Z * Z / 4) / (matches + Z * Z)
    return [round(centre - half, 3), round(centre + half, 3)]


def summarise(played: Iterable[Outcome], seconds: float) -> dict[str, Any]:
    outcomes = list(played)
    wins, rounds = sum(o.a_won for o in outcomes), sum(o.rounds for o in outcomes)
    lead = sum(o.lead for o in outcomes) / max(1, rounds)
    # The matches of a group share their decks, so the group is the independent unit.
    groups = [list(group) for _, group in groupby(outcomes, lambda outcome: outcome.group)]
    interval = None
    if len(groups) > 1 and rounds:
        residuals = [sum(o.lead - lead * o.rounds for o in group) for group in groups]
        half = Z * stdev(residuals) / sqrt(len(groups)) / fmean(sum(o.rounds for o in group) for group in groups)
        interval = [round(lead - half, 1), round(lead + half, 1)]
    return {
        "matches": len(outcomes),
        "a_wins": wins,
        "illegal_moves": sum(bool(o.fault) for o in outcomes),
        "rounds_per_second": round(rounds / seconds, 1),
        "rounds": rounds,
        "stalls": sum(o.stalled for o in outcomes),
        "a_win_rate": round(wins / len(outcomes), 3),
        "a_win_rate_95": wilson(wins, len(outcomes)),
        "a_points_per_round": round(lead, 1),
        "a_points_per_round_95": interval,
        "ms_per_turn": [
            round(1000 * sum(o.seconds[side] for o in outcomes) / max(1, sum(o.turns[side] for o in outcomes)), 2)
            for side in (0, 1)
        ],
        "longest_turn_ms": [round(1000 * max(o.longest_turn[side] for o in outcomes)) for side in (0, 1)],
        "per_round": {
            name: [round(sum(o.counts[side][name] for o in outcomes) / max(1, rounds), 2) for side in (0, 1)]
            for name in counts.NAMES
        },
    }
