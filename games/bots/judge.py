"""Pricing a seat's options with a value network. Club and expert play the best one."""

from typing import NamedTuple

import numpy as np

from games.engine.melds import without
from games.engine.moves import DRAW, PASS, Move, cards_of
from games.engine.pile import must_take
from games.engine.plans import possible_takes, way_out
from games.engine.view import View

from . import candidates
from .endgame import after_going_out, match_stakes, may_partner_go_out
from .memory import recall
from .network import Network
from .position import DISCARDING, Rows, drawing, encode, melding, taking

# Ending the match as its winner (or loser) is worth this many points beyond the round's.
MATCH_POINTS = 1500
DISCARDS_PER_MELD = 2


class Option(NamedTuple):
    value: float  # by how much the team is expected to win the round
    move: Move
    row: Rows | None = None  # the position that the move leads to, if the round goes on from there


def options(network: Network, view: View, mind_the_match: bool = True) -> list[Option]:
    """Every candidate in the draw or play phase, best first. A meld is priced with its best discard."""
    out = way_out(view)
    takes = possible_takes(view) if view.phase == "draw" else []
    memory = recall(view)
    base = encode(view, memory)
    if view.phase == "draw":
        moves = [Move("take", laid) for laid in takes]
        changes = [taking(view, laid, base) for laid in takes]
        if view.stock or not must_take(view.rules, view.pile, view.ours, view.hand):
            moves.append(DRAW if view.stock else PASS)
            changes.append(drawing(view))
        found = _priced(network, moves, base + np.array(changes))
    else:
        found = _plays(network, view, base)
    if out:
        ours, theirs = after_going_out(view, memory, out)
        found.append(Option(ours - theirs + mind_the_match * MATCH_POINTS * match_stakes(view, ours, theirs), out))
    return sorted(found, key=lambda option: -option.value)


def _priced(network: Network, moves: list[Move], rows: Rows) -> list[Option]:
    return list(map(Option, network.values(rows).tolist(), moves, rows))


def _plays(network: Network, view: View, base: Rows) -> list[Option]:
    cards = candidates.discards(view.hand)
    found = _priced(network, [Move("discard", card=c) for c in cards], base + np.array([DISCARDING[c] for c in cards]))
    melds = candidates.melds(view)
    if not melds:
        return found
    cards = [card for _, card in sorted(zip((-option.value for option in found), cards, strict=True))]
    places, rows = [], []
    for place, laid in enumerate(melds):
        left = set(map(candidates.kind_of, without(view.hand, cards_of(laid))))
        after = base + melding(view, laid)
        for card in [card for card in cards if candidates.kind_of(card) in left][:DISCARDS_PER_MELD]:
            places.append(place)
            rows.append(after + DISCARDING[card])
    best = [-np.inf] * len(melds)
    for place, value in zip(places, network.values(np.array(rows)).tolist(), strict=True):
        best[place] = max(best[place], value)
    return found + [Option(value, Move("meld", laid)) for value, laid in zip(best, melds, strict=True)]


def forced(view: View) -> Move | None:
    """The move, where it needs no network."""
    if view.phase == "answer":
        return Move("answer", yes=may_partner_go_out(view))
    if view.phase == "draw" and not possible_takes(view, going_out=True):
        return DRAW if view.stock else PASS
    return None


def best_move(network: Network, view: View) -> Move:
    return forced(view) or options(network, view)[0].move
