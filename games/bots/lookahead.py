"""Playing on from a seat's view, in worlds that fit everything it has seen."""

from random import Random

from games.engine.cards import RED_THREES
from games.engine.moves import Move
from games.engine.round import apply
from games.engine.scoring import round_scores, totals_after, winner
from games.engine.state import State
from games.engine.view import View, view_of

from .judge import MATCH_POINTS, best_move, options
from .memory import recall, unseen
from .network import Network


def imagine(view: View, rng: Random) -> State:
    """Deal the unseen cards at random, leaving each player the cards they were seen to pick up."""
    memory = recall(view)
    hidden = unseen(view, memory)
    stock = [card for card in hidden if card in RED_THREES]
    others = rng.sample([card for card in hidden if card not in RED_THREES], len(hidden) - len(stock))
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        known = view.hand if seat == view.seat else memory.holds[seat]
        hands.append((*known, *(others.pop() for _ in range(size - len(known)))))
    stock += others
    rng.shuffle(stock)
    return State(
        rules=view.rules,
        scores=view.scores,
        hands=tuple(hands),
        stock=tuple(stock),
        pile=view.pile,
        melds=view.melds,
        red_threes=view.red_threes,
        turn=view.turn,
        phase=view.phase,
        refused=view.refused,
        has_melded=frozenset(event.seat for event in view.log if event.kind == "meld"),
        log=view.log,
        dealer=view.dealer,
        last_seen={view.seat: view.last_seen} if view.last_seen else {},
    )


def outcome(network: Network, world: State, move: Move, turns: int) -> float:
    """The mover's lead after this move, with all playing on until the mover has had `turns` more turns."""
    seat, team = world.actor, world.team
    state = apply(world, move)
    while state.phase != "over":
        view = view_of(state, state.actor)
        if view.seat == seat and view.phase == "play" and turns <= 0:
            return options(network, view)[0].value
        before = state.turn
        state = apply(state, Move("answer", yes=True) if view.phase == "answer" else best_move(network, view))
        turns -= state.turn == seat != before
    scores, won = round_scores(state), winner(state.rules, totals_after(state))
    return scores[team] - scores[1 - team] + (0 if won is None else MATCH_POINTS if won == team else -MATCH_POINTS)
