"""Checking the coach on fresh matches: `python -m games.measure.coach`. With `--fit`, fit the winning chances."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from math import log
from random import Random
from statistics import fmean
from time import process_time
from typing import Any

from games.bots import chances, coach, levels
from games.bots.network import trained
from games.bots.workers import pool
from games.engine.cards import JOKER, WILDS
from games.engine.melds import canasta_bonus
from games.engine.moves import DRAW, Move
from games.engine.pile import is_frozen
from games.engine.plans import possible_takes
from games.engine.round import apply, deal
from games.engine.rules import STANDARD
from games.engine.scoring import totals_after, winner
from games.engine.state import State
from games.engine.view import View, view_of

BIG_PILE = 8
Round = tuple[list[State], list[Move]]
Sample = tuple[chances.Moment, bool]


def play(seed: int, teams: tuple[str, str]) -> tuple[list[Round], bool]:
    """A match's rounds, and whether team 0 won."""
    rng, rounds, totals = Random(seed), list[Round](), tuple[int, ...]([0, 0])
    while (won := winner(STANDARD, totals)) is None:
        states, moves = [deal(STANDARD, rng.sample(STANDARD.deck(), 108), seed + len(rounds), totals)], []
        while (state := states[-1]).phase != "over":
            moves.append(levels.LEVELS[teams[state.actor % 2]](view_of(state, state.actor), rng))
            states.append(apply(state, moves[-1]))
        rounds.append((states, moves))
        totals = totals_after(state)
    return rounds, won == 0


def blunders(view: View) -> Iterator[tuple[str, Move]]:
    """What any club player would call a blunder, by rules that do not consult the network."""
    if view.phase == "draw" and len(view.pile) >= BIG_PILE and possible_takes(view):
        yield "leaves a big pile", DRAW
    if view.phase != "play" or view.stock < 4:
        return
    frozen, plain = is_frozen(view.rules, view.pile, view.theirs), [card for card in view.hand if card not in WILDS]
    gifts = [card for card in plain if card[0] in view.theirs]
    if gifts and len(gifts) < len(plain) and not frozen and len(view.pile) + 1 >= BIG_PILE:
        yield "gives away a big pile", Move("discard", card=gifts[0])
    if JOKER in view.hand and len(plain) > 2 and (frozen or len(view.pile) < 2):
        yield "throws away a joker", Move("discard", card=JOKER)
    natural = [
        rank for rank, cards in view.ours.items() if canasta_bonus(view.rules, cards) == view.rules.natural_bonus
    ]
    if natural and len(view.hand) > 3 and len(plain) < len(view.hand):
        yield "spoils a natural canasta", Move("meld", {natural[0]: view.hand[-1:]})


def examine(seed: int) -> tuple[Counter[str], float]:
    """Plant blunders in a club match, review an expert's seat, and time the review of a beginner's."""
    counts, network = Counter[str](), trained()
    chances_to_err: dict[str, list[tuple[View, Move]]] = {}
    for states, _ in play(seed, ("club", "club"))[0]:
        for view in (view_of(state, state.actor) for state in states[:-1]):
            for kind, move in blunders(view):
                chances_to_err.setdefault(kind, []).append((view, move))
    for kind, found in chances_to_err.items():
        for view, move in Random(seed).sample(found, min(2, len(found))):
            counts[f"planted: {kind}"] += 1
            counts[f"flagged: {kind}"] += coach.judge(network, view, move, 1) is not None
    for level in ("expert", "club", "beginner"):
        rounds, started = play(seed, (level, "club"))[0], process_time()
        for review in (coach.review_round(*one, 0) for one in rounds):
            counts.update({f"judged: {level}": review["judged"], f"flagged: {level}": len(review["notes"])})
    return counts, process_time() - started


def samples(seed: int) -> list[Sample]:
    level = ("club", "expert")[seed % 2]
    rounds, won = play(seed, (level, level))
    return [(moment, won) for states, _ in rounds for moment in chances.moments(trained(), states)[::3]]


def loss(fit: chances.Fit, data: list[Sample]) -> float:
    return -fmean(log(max(1e-9, abs((not won) - chances.chance(moment, fit)))) for moment, won in data)


def best_fit(data: list[Sample]) -> chances.Fit:
    """Coordinate descent on the log loss. `lead` stays 1 and sets the scale."""
    fit, least = chances.FIT, loss(chances.FIT, data)
    for step in (1.5, 1.5, 1.25, 1.25, 1.1, 1.1, 1.04, 1.04):
        for name in fit._fields[1:]:
            for factor in (step, 1 / step):
                tried = fit._replace(**{name: round(getattr(fit, name) * factor, 2)})
                if (found := loss(tried, data)) < least:
                    fit, least = tried, found
    return fit


def calibration(data: list[Sample]) -> dict[str, Any]:
    said = [(chances.chance(moment), won) for moment, won in data]
    bins = [[(p, won) for p, won in said if min(4, int(5 * p)) == n] for n in range(5)]
    return {
        "positions": len(said),
        "brier": round(fmean((p - won) ** 2 for p, won in said), 3),
        "said_and_won": [[round(fmean(column), 3) for column in zip(*one, strict=True)] for one in bins if one],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=40, help="for blunders; 25 times as many for the chances")
    parser.add_argument("--seed", type=int, default=900_000)
    parser.add_argument("--fit", action="store_true", help="on the seeds from 0")
    args = parser.parse_args()
    with pool(2) as workers:
        first = 0 if args.fit else args.seed
        data = [sample for match in workers.map(samples, range(first, first + 25 * args.matches)) for sample in match]
        if args.fit:
            print(best_fit(data))
            return
        results = list(workers.map(examine, range(args.seed, args.seed + args.matches)))
    counts = dict(sorted(sum((counts for counts, _ in results), Counter[str]()).items()))
    slowest = round(max(seconds for _, seconds in results), 1)
    print(json.dumps({**counts, "slowest_review_seconds": slowest, **calibration(data)}, indent=1))


if __name__ == "__main__":
    main()
