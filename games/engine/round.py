"""Dealing a round and playing it: `apply` is the only way from one state to the next."""

from collections.abc import Sequence
from typing import TypeVar

from .cards import FREEZERS, RED_THREES, WILDS, Card, Cards, points
from .errors import IllegalMove
from .melds import count_canastas, extend, without
from .moves import Laid, Move, Silence, cards_of
from .pile import CARDS_TO_KEEP, check_top, is_frozen, must_take, with_top
from .rules import Rules
from .state import Event, State

T = TypeVar("T")


def deal(rules: Rules, deck: Sequence[Card], dealer: int, scores: Sequence[int] = (0, 0)) -> State:
    first = (dealer + 1) % rules.players
    dealt = rules.players * rules.hand_size
    end = dealt + 1
    while rules.cover_upcard and deck[end - 1] in FREEZERS:
        end += 1
    state = State(
        rules=rules,
        scores=tuple(scores),
        hands=((),) * rules.players,
        stock=tuple(deck[end:]),
        pile=tuple(deck[dealt:end]),
        melds=({},) * rules.teams,
        red_threes=((),) * rules.teams,
        turn=first,
    )
    for place in range(rules.players):
        state.turn = (first + place) % rules.players
        _receive(state, tuple(deck[place : dealt : rules.players]), replace=True)
    state.turn, state.drawn = first, ()
    return state


def apply(state: State, move: Move) -> State:
    """The state after the acting seat's move. Raises `IllegalMove`, and never changes `state`."""
    if state.phase == "over":
        raise IllegalMove("round_over")
    if (state.phase == "answer") != (move.do == "answer"):
        raise IllegalMove("awaiting_answer" if state.phase == "answer" else "nobody_asked")
    after = state.copy()
    match move.do:
        case "draw":
            _draw(after)
        case "discard":
            _require_drawn(after)
            _discard(after, move.card or "")
            _end_turn(after)
        case "meld":
            _require_drawn(after)
            if not any(move.melds.values()):
                raise IllegalMove("nothing_laid")
            _lay(after, move.melds)
            _require_cards_kept(after)
        case "take":
            _take(after, move.melds)
            _require_cards_kept(after)
        case "out":
            _go_out(after, move)
            if state.rules.asking == "required" or (state.rules.asking == "optional" and move.ask):
                after = state.copy()
                after.phase, after.asked = "answer", move
                _note(after, Event(state.turn, "ask"))
        case "answer":
            _answer(after, move.yes, isinstance(move, Silence))
        case "pass":
            _pass(after)
    return after


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _note(state: State, event: Event) -> None:
    state.log += (event,)


def _require_drawn(state: State) -> None:
    if state.phase != "play":
        raise IllegalMove("draw_first")


def _require_not_drawn(state: State) -> None:
    if state.phase != "draw":
        raise IllegalMove("already_drew")


def _require_cards_kept(state: State) -> None:
    if state.phase != "over" and len(state.hands[state.turn]) < CARDS_TO_KEEP:
        raise IllegalMove("keep_two")


def _receive(state: State, cards: Cards, replace: bool) -> None:
    """Give the player cards. Red threes go to the table; one that cannot be replaced ends the round."""
    while not RED_THREES.isdisjoint(cards):
        three = next(card for card in cards if card in RED_THREES)
        cards = without(cards, [three])
        state.red_threes = _put(state.red_threes, state.team, (*state.red_threes[state.team], three))
        _note(state, Event(state.turn, "red_three", (three,)))
        if replace and state.stock:
            cards, state.stock = cards + state.stock[:1], state.stock[1:]
        elif replace and state.phase != "over":
            _run_out(state)
    state.hands = _put(state.hands, state.turn, state.hands[state.turn] + cards)
    state.drawn += cards


def _run_out(state: State) -> None:
    state.phase = "over"
    _note(state, Event(state.turn, "stock"))


def _draw(state: State) -> None:
    _require_not_drawn(state)
    if not state.stock:
        raise IllegalMove("stock_empty")
    state.phase = "play"
    _note(state, Event(state.turn, "draw", (), min(state.rules.cards_drawn, len(state.stock))))
    for _ in range(state.rules.cards_drawn):
        if state.stock:
            card, state.stock = state.stock[:1], state.stock[1:]
            _receive(state, card, replace=True)


def _lay(state: State, laid: Laid, top: Card | None = None, going_out: bool = False) -> None:
    """Meld cards from the hand, and the pile's top card if one is given."""
    rules, before = state.rules, state.melds[state.team]
    state.hands = _put(state.hands, state.turn, without(state.hands[state.turn], cards_of(laid)))
    if top:
        laid = with_top(top, laid)
    after = extend(rules, before, laid, going_out)
    cards = tuple(cards_of(laid))
    excused = going_out and not top and rules.concealed_bonus
    if not before and not excused:
        need = rules.requirement(state.scores[state.team])
        if points(cards) < need:
            raise IllegalMove("opening_too_low", have=points(cards), need=need)
    if state.melds_before is None:
        state.melds_before = before
    state.melds = _put(state.melds, state.team, after)
    _note(state, Event(state.turn, "meld", cards))
    for rank in laid:
        if len(before.get(rank, ())) < rules.canasta_size <= len(after[rank]):
            _note(state, Event(state.turn, "canasta", after[rank]))


def _take(state: State, laid: Laid, going_out: bool = False) -> None:
    _require_not_drawn(state)
    rules, pile, melds = state.rules, state.pile, state.melds[state.team]
    top = check_top(rules, pile, melds, state.hands[state.turn])
    naturals = sum(card[0] == top[0] and card not in WILDS for card in laid.get(top[0], ()))
    if naturals < rules.min_naturals and is_frozen(rules, pile, melds):
        raise IllegalMove("pile_frozen", rank=top[0])
    if going_out and rules.replace_pile_threes and not RED_THREES.isdisjoint(pile):
        raise IllegalMove("out_with_red_three")
    state.phase, state.pile = "play", ()
    _note(state, Event(state.turn, "take", pile))
    _lay(state, laid, top, going_out)
    _receive(state, pile[:-1], replace=rules.replace_pile_threes)


def _discard(state: State, card: Card) -> None:
    state.hands = _put(state.hands, state.turn, without(state.hands[state.turn], (card,)))
    state.pile += (card,)
    _note(state, Event(state.turn, "discard", (card,)))


def _end_turn(state: State) -> None:
    if not state.stock and not state.rules.play_on_without_stock:
        _run_out(state)
        return
    if state.melds_before is not None:
        state.has_melded |= {state.turn}
    state.turn = (state.turn + 1) % state.rules.players
    state.phase, state.refused, state.drawn, state.melds_before = "draw", False, (), None


def _go_out(state: State, move: Move) -> None:
    rules = state.rules
    if state.refused:
        raise IllegalMove("partner_said_no")
    if move.take is not None:
        _take(state, move.take, going_out=True)
    _require_drawn(state)
    if move.melds:
        _lay(state, move.melds, going_out=True)
    if move.card:
        _discard(state, move.card)
    if state.hands[state.turn]:
        raise IllegalMove("cards_left", count=len(state.hands[state.turn]))
    if count_canastas(rules, state.melds[state.team]) < rules.canastas_to_go_out:
        raise IllegalMove("needs_canastas", count=rules.canastas_to_go_out)
    state.phase, state.went_out, state.concealed = "over", state.turn, _is_concealed(state)
    _note(state, Event(state.turn, "out"))


def _is_concealed(state: State) -> bool:
    before, after = state.melds_before, state.melds[state.team]
    if not state.rules.concealed_bonus or before is None or state.turn in state.has_melded:
        return False
    new = {rank: cards for rank, cards in after.items() if rank not in before}
    return count_canastas(state.rules, new) > 0 and all(after[rank] == cards for rank, cards in before.items())


def _answer(state: State, yes: bool, late: bool) -> None:
    move = state.asked
    assert move is not None
    _note(state, Event(state.actor, "yes" if yes else "no", number=int(late)))
    state.phase, state.asked = "play" if move.take is None else "draw", None
    if yes:
        _go_out(state, move)
    else:
        state.refused = True


def _pass(state: State) -> None:
    if state.stock or state.phase != "draw":
        raise IllegalMove("cannot_pass")
    if must_take(state.rules, state.pile, state.melds[state.team], state.hands[state.turn]):
        raise IllegalMove("must_take", rank=state.pile[-1][0])
    state.phase = "over"
    _note(state, Event(state.turn, "pass"))
