"""The cast in the arena: `python -m games.measure.cast ratings` and `finding`. See docs/figures.md."""

import argparse
import json
import os
from collections.abc import Mapping
from functools import partial
from math import log, sqrt
from random import Random
from statistics import fmean
from typing import Any

from games.bots import arena, rating, workers
from games.bots.cast import CAST, TWINS
from games.engine.game import PRESETS

BEGINNER, CLUB, EXPERT = TWINS["beginner"], TWINS["club"], TWINS["expert"]
STYLED = [name for name, character in CAST.items() if character.level == "expert" and name != EXPERT]
PAIRINGS = [
    ("chick", BEGINNER),
    ("chick", CLUB),
    (BEGINNER, CLUB),
    (BEGINNER, EXPERT),
    (CLUB, EXPERT),
    *((name, other) for name in STYLED for other in (CLUB, EXPERT)),
]
NEWCOMERS = [name for name, character in CAST.items() if character.level != "master"]
STEPS_OF_THE_FIT = 2000
CHECKPOINTS = (0, 5, 10, 20, 40)


def fitted(wins: Mapping[tuple[str, str], int], matches: int) -> dict[str, int]:
    """Bradley and Terry's strengths, by Zermelo's iteration. Half a win to each side keeps a clean sweep finite.

    >>> fitted({("raven", CLUB): 75}, 100)
    {'puffin': 1500, 'raven': 1690}
    """
    won = {pair: count + 0.5 for pair, count in wins.items()}
    won |= {(b, a): matches - count + 0.5 for (a, b), count in wins.items()}
    strength = dict.fromkeys((name for name in CAST if any(name in pair for pair in won)), 1.0)
    for _ in range(STEPS_OF_THE_FIT):
        for name in strength:
            others = [other for one, other in won if one == name]
            chances = sum((matches + 1) / (strength[name] + strength[other]) for other in others)
            strength[name] = sum(won[name, other] for other in others) / chances
    exact = {name: rating.CLUB_LEVEL + rating.SCALE * log(strength[name] / strength[CLUB]) for name in strength}
    return {name: 10 * round(value / 10) for name, value in exact.items()}


def ratings(preset: str, matches: int, seed: int) -> dict[str, Any]:
    jobs = os.cpu_count() or 1
    results = {pair: arena.summarise(arena.play_matches(pair, preset, seed, matches, jobs), 1) for pair in PAIRINGS}
    return {
        "ratings": fitted({pair: result["a_wins"] for pair, result in results.items()}, matches),
        "illegal_moves": sum(result["illegal_moves"] for result in results.values()),
        "stalls": sum(result["stalls"] for result in results.values()),
        "per_round_beside_the_expert": {name: results[name, EXPERT]["per_round"] for name in STYLED},
    }


def errors_of_a_newcomer(preset: str, matches: int, plays: bool, seed: int, number: int) -> list[float]:
    """Of the rating, at first and after each match. One of the cast is the player, and takes the suggested opponents.

    Unless it `plays`, each result is drawn with the chance that the ratings give.
    """
    rules, rng = PRESETS[preset], Random(f"{seed}/{number}")
    known = rating.of_bots(rules)
    player = NEWCOMERS[number % len(NEWCOMERS)]
    partners = [CLUB] * (rules.players // rules.teams - 1)
    helping = [known[name] for name in partners]
    estimate = rating.Estimate()
    errors = [estimate.mean - known[player]]
    for played in range(matches):
        opponents = rating.fair_opponents(estimate.mean, partners, rules, played)
        opposing = [known[name] for name in opponents]
        if plays:
            sides = "+".join([player, *partners]), "+".join(opponents)
            won = arena.play_match(sides, preset, rng.getrandbits(32), 0).a_won
        else:
            won = rng.random() < rating.chance([known[player], *helping], opposing)
        estimate = rating.after_match(estimate, helping, opposing, won)
        errors.append(estimate.mean - known[player])
    return errors


def finding(preset: str, matches: int, seed: int, players: int, plays: bool) -> dict[str, Any]:
    with workers.pool(os.cpu_count() or 1) as pool:
        runs = list(pool.map(partial(errors_of_a_newcomer, preset, matches, plays, seed), range(players)))
    checked = [count for count in CHECKPOINTS if count <= matches]
    return {
        "root_mean_square_error": {count: round(sqrt(fmean(run[count] ** 2 for run in runs))) for count in checked},
        "mean_error": round(fmean(run[-1] for run in runs)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["ratings", "finding"])
    parser.add_argument("--rules", choices=PRESETS, default="standard")
    parser.add_argument("--matches", type=int, default=100, help="of each pairing, or of each new player")
    parser.add_argument("--seed", type=int, default=310_000)
    parser.add_argument("--players", type=int, default=40, help="for finding")
    parser.add_argument("--by-chance", action="store_true", help="for finding: draw the results, and play no cards")
    args = parser.parse_args()
    if args.what == "ratings":
        print(json.dumps(ratings(args.rules, args.matches, args.seed)))
    else:
        print(json.dumps(finding(args.rules, args.matches, args.seed, args.players, not args.by_chance)))


if __name__ == "__main__":
    main()
