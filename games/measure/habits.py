"""How often a level does what partners dislike, and whether that pays: `python -m games.measure.habits LEVEL`."""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from games.bots import cast
from games.bots.expert.plays import Situation
from games.bots.simulator import layout as at
from games.engine.cards import JOKER, WILDS, Card
from games.engine.game import PRESETS, variant_of
from games.engine.moves import Move
from games.engine.round import apply
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import view_of

from . import playouts
from .coach import Round, play

PILE_TOO_BIG = 5  # with the discard
DEALS = 60


def _is_gift(state: State, card: Card) -> bool:
    rules, theirs = state.rules, state.melds[state.rules.next_team(state.team)]
    size = len(theirs.get(card[0], ())) if card not in WILDS else 0
    fits = size and (rules.take_onto_canasta or size < rules.canasta_size)
    variant = variant_of(rules)
    return bool(fits) and not (variant.pile_always_needs_a_pair or variant.is_frozen(rules, state.pile, theirs))


def _is_seventh(state: State, card: Card) -> bool:
    closed = variant_of(state.rules).closed_ranks(state.rules, state.melds)
    size = len(state.melds[state.team].get(card[0], ()))
    return card not in WILDS and card[0] not in closed and size == state.rules.canasta_size - 1


def habits(state: State, card: Card) -> Iterator[str]:
    """Those of which this discard is a case, by the engine alone."""
    others = [one for one in variant_of(state.rules).discards(view_of(state, state.turn)) if one[0] != card[0]]
    safe = [one for one in others if not (one in WILDS or _is_gift(state, one) or _is_seventh(state, one))]
    if _is_gift(state, card) and len(state.pile) + 1 >= PILE_TOO_BIG and safe:
        yield "gift"
    if card == JOKER and any(one[0] == "2" for one in state.hand):
        yield "joker before a two"
    if card in WILDS:
        yield "wild card"
    if _is_seventh(state, card) and any(not _is_seventh(state, one) for one in others):
        yield "seventh card"


def rounds_of(level: str, rules: Rules, seed: int, rounds: int) -> list[Round]:
    matches = (play(number, (level, level), rules)[0] for number in count(seed))
    return list(islice((one for match in matches for one in match), rounds))


def tally(rounds: list[Round]) -> Counter[str]:
    found = Counter[str]()
    for state, move in (pair for states, moves in rounds for pair in zip(states, moves, strict=False)):
        if move.do == "discard" and move.card:
            found.update(["discards", *habits(state, move.card)])
        elif move.do == "out":
            found["goings out, asked" if apply(state, move).phase == "answer" else "goings out, not asked"] += 1
        elif move.do == "answer":
            found["said yes" if move.yes else "said no"] += 1
    return found


def worth(rounds: list[Round], most: int) -> dict[str, list[float]]:
    """What each habit gains over the best discard without it, where the network would choose it if it might."""
    found = defaultdict[str, list[float]](list)
    rng = Random(0)
    for state, move in (pair for states, moves in rounds for pair in zip(states, moves, strict=False)):
        if move.do == "discard":
            situation = Situation.of(state)
            situation.start[situation.start[at.ME] + at.AVOIDS] = 0
            cards = dict.fromkeys(variant_of(state.rules).discards(situation.view))
            best, *rest = sorted((situation.priced([Move("discard", card=c)]) for c in cards), key=lambda p: -p.value)
            for habit in habits(state, best.moves[0].cards[0]):
                plain = next((one for one in rest if not any(habits(state, one.moves[0].cards[0]))), None)
                if plain and len(found[habit]) < most:
                    found[habit].append(playouts.gain_with_the_real_hands(state, (best.moves, plain.moves), DEALS, rng))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=cast.BOTS)
    parser.add_argument("--rules", choices=PRESETS, default="standard")
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=920_000)
    parser.add_argument("--play-outs", type=int, default=0, help="positions for each habit; needs Numba")
    args = parser.parse_args()
    rounds = rounds_of(args.level, PRESETS[args.rules], args.seed, args.rounds)
    gains = worth(rounds, args.play_outs) if args.play_outs else {}
    paid = {habit: {"positions": len(found), "gain": playouts.with_error(found)} for habit, found in gains.items()}
    print(json.dumps({"counts": tally(rounds), "play_outs": paid}))


if __name__ == "__main__":
    main()
