"""Checking the coach on fresh matches: `python -m games.measure.coach`. With `--fit`, fit the winning chances.

What each remark claims is set against both plays played to the end of the round.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import log
from random import Random
from statistics import fmean
from time import process_time
from typing import Any

from games.bots import cast, chances
from games.bots.expert.plays import Situation
from games.bots.workers import pool
from games.coach.advice import hints, outlook, remarks
from games.coach.advice.adviser import adviser_of
from games.coach.advice.decisions import Decision
from games.coach.merits.weighing import BARE
from games.engine.cards import JOKER, WILDS
from games.engine.game import PRESETS, game_of
from games.engine.moves import DRAW, Move, parse_move
from games.engine.plans import possible_takes
from games.engine.round import apply, deal
from games.engine.rules import STANDARD, Rules
from games.engine.scoring import totals_after, winner
from games.engine.state import State
from games.engine.view import View, view_of
from games.variants.traditional.checks import canasta_bonus
from games.variants.traditional.pile import is_frozen

from . import playouts

BIG_PILE = 8
Round = tuple[list[State], list[Move]]
Sample = tuple[chances.Moment, bool]


def play(seed: int, teams: tuple[str, str], rules: Rules = STANDARD) -> tuple[list[Round], bool]:
    """A match's rounds, and whether team 0 won."""
    rng = Random(seed)
    rounds = list[Round]()
    totals = tuple[int, ...]([0] * rules.teams)
    while (won := winner(rules, totals, len(rounds))) is None:
        deck = rng.sample(rules.deck(), len(rules.deck()))
        states = [deal(rules, deck, seed + len(rounds), totals, len(rounds) + 1)]
        moves = []
        while (state := states[-1]).phase != "over":
            moves.append(cast.BOTS[teams[rules.team_of(state.actor) > 0]](view_of(state, state.actor), rng))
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
    frozen = is_frozen(view.rules, view.pile, view.theirs)
    plain = [card for card in view.hand if card not in WILDS]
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
    """Plant blunders in a club match. Also gives the seconds that judging them took."""
    counts = Counter[str]()
    chances_to_err = dict[str, list[Decision]]()
    for states, _ in play(seed, ("club", "club"))[0]:
        for state in states[:-1]:
            for kind, move in blunders(view_of(state, state.actor)):
                after = Situation.of(state).finished([move]).moves if move.do == "meld" else (move,)
                chances_to_err.setdefault(kind, []).append(Decision(1, 1, state, after))
    started = process_time()
    for kind, found in chances_to_err.items():
        for decision in Random(seed).sample(found, min(2, len(found))):
            counts[f"planted: {kind}"] += 1
            counts[f"flagged: {kind}"] += remarks.judge(decision) is not None
    return counts, process_time() - started


def verify(rules: Rules, deals: int, seed: int) -> dict[str, list[Any]]:
    """Review one seat of a match, a beginner's or club's by turns, and play out every remark and every praise."""
    level = ("beginner", "club")[seed % 2]
    rng = Random(seed)
    (rounds, won), started = play(seed, (level, level), rules), process_time()
    reviews = [remarks.review_round(*one, 0) for one in rounds]
    found: dict[str, list[Any]] = {"seconds": [process_time() - started], "notes": [], "praise": []}
    found["real_hands"] = []
    found["remark_codes"] = [note["reason"].get("code") for one in reviews for note in one["notes"] + one["praise"]]
    own_turns = [state for states, _ in rounds for state in states[:-1] if state.actor == 0]
    found["hint_codes"] = [hints.hint(view_of(state, 0)).reason["code"] for state in own_turns]
    found["turns"] = [review["judged"] for review in reviews]
    found["chances"] = [(moment, won) for states, _ in rounds for moment in outlook.moments(states)[::3]]
    for (states, _), review in zip(rounds, reviews, strict=True):
        for part, notes in (("notes", review["notes"]), ("praise", review["praise"])):
            for note in notes if deals else ():
                state = states[note["move"] - 1]
                plays = [[*map(parse_move, one)] for one in (note["plan"], note["against"])]
                found[part].append((note["loss"], playouts.gain(state, plays, deals, rng), "seen" in note))
                if part == "notes" and game_of(rules).simulation:
                    found["real_hands"].append(playouts.gain_with_the_real_hands(state, plays, 1 + deals // 6, rng))
    return found


def _claims(notes: list[tuple[int, float, bool]]) -> dict[str, Any]:
    if not notes:
        return {}
    claimed, imagined, sights = zip(*notes, strict=True)
    return {
        "count": len(notes),
        "claimed": round(fmean(claimed)),
        "found_in_imagined_deals": playouts.with_error(imagined),
        "found_less_claimed": playouts.with_error([a - b for a, b in zip(imagined, claimed, strict=True)]),
        "with_a_trial_told": sum(sights),
    }


def _reasons(codes: list[str | None]) -> dict[str, int]:
    """Of the times when there was a choice, how many had a reason that teaches."""
    chosen = [code for code in codes if code not in ("no_choice", "cannot_take")]
    return {"choices": len(chosen), "with_a_reason": sum(code not in (None, "close", *BARE) for code in chosen)}


def samples(seed: int, rules: Rules = STANDARD) -> list[Sample]:
    level = ("club", "expert")[seed % 2]
    rounds, won = play(seed, (level, level), rules)
    return [(moment, won) for states, _ in rounds for moment in outlook.moments(states)[::3]]


def loss(fit: chances.Fit, data: list[Sample]) -> float:
    return -fmean(log(max(1e-9, abs((not won) - chances.chance(moment, fit)))) for moment, won in data)


def best_fit(data: list[Sample], fit: chances.Fit) -> chances.Fit:
    """Coordinate descent on the log loss. `lead` stays 1 and sets the scale."""
    least = loss(fit, data)
    for step in (1.5, 1.5, 1.25, 1.25, 1.1, 1.1, 1.04, 1.04):
        for name in fit._fields[1:]:
            for factor in (step, 1 / step):
                tried = fit._replace(**{name: round(getattr(fit, name) * factor, 2)})
                if (found := loss(tried, data)) < least:
                    fit, least = tried, found
    return fit


def calibration(data: list[Sample], fit: chances.Fit) -> dict[str, Any]:
    said = [(chances.chance(moment, fit), won) for moment, won in data]
    bins = [[(p, won) for p, won in said if min(4, int(5 * p)) == n] for n in range(5)]
    return {
        "positions": len(said),
        "brier": round(fmean((p - won) ** 2 for p, won in said), 3),
        "said_and_won": [[round(fmean(column), 3) for column in zip(*one, strict=True)] for one in bins if one],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=40)
    parser.add_argument("--rules", choices=PRESETS, default=STANDARD.name)
    parser.add_argument("--deals", type=int, default=80, help="in which each remark is played out")
    parser.add_argument("--seed", type=int, default=900_000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--fit", action="store_true", help="on the seeds from 0")
    args = parser.parse_args()
    rules = PRESETS[args.rules]
    seeds = range(args.seed, args.seed + args.matches)
    with pool(args.jobs) as workers:
        if args.fit:
            data = [one for match in workers.map(partial(samples, rules=rules), range(args.matches)) for one in match]
            print(best_fit(data, adviser_of(rules).fit(rules)))
            return
        results = list(workers.map(partial(verify, rules, args.deals), seeds))
        planted = sum(
            (counts for counts, _ in workers.map(examine, seeds[:10] if rules == STANDARD else [])), Counter[str]()
        )
    found = {key: [one for result in results for one in result[key]] for key in results[0]}
    figures = {
        "turns": sum(found["turns"]),
        "remarks": _claims(found["notes"]),
        "found_with_the_real_hands": playouts.with_error(found["real_hands"]),
        "praise": _claims(found["praise"]),
        "reasons_in_reviews": _reasons(found["remark_codes"]),
        "reasons_in_hints": _reasons(found["hint_codes"]),
        "review_seconds": {"mean": round(fmean(found["seconds"]), 1), "worst": round(max(found["seconds"]), 1)},
        "chances": calibration(found["chances"], adviser_of(rules).fit(rules)),
    }
    print(json.dumps(figures | dict(sorted(planted.items()))))


if __name__ == "__main__":
    main()
