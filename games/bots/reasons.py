"""A fact about the position that speaks for the better move. `games.words.coach` puts it into words."""

from collections import Counter
from typing import Any

from games.engine.cards import WILDS, Card, count_wilds, points
from games.engine.melds import canasta_bonus, count_canastas
from games.engine.moves import Move, cards_of
from games.engine.pile import is_frozen
from games.engine.view import View

from .memory import recall, unseen

Reason = dict[str, Any]


def reason(view: View, played: Move, better: Move) -> Reason:
    if better.do == "out" and played.do != "out":
        return {"code": "could_go_out", "count": sum(view.hand_sizes[1 - view.team :: view.rules.teams])}
    if played.do == "out":
        return {"code": "out_early" if better.do != "out" else "better_out", "count": view.stock}
    if view.phase == "draw":
        if played.do != "take":
            return {"code": "pile_left", "count": len(view.pile)}
        spent = cards_of(played.melds)
        if better.do == "pass":
            return {"code": "could_pass"}
        if better.do == "draw" and not spent:
            return {"code": "pile_small", "count": len(view.pile), "wilds": count_wilds(unseen(view, recall(view)))}
        return {"code": "pile_dear", "count": len(view.pile), "spent": len(spent), "wilds": count_wilds(spent)}
    if played.do == "meld":
        return _about_meld(view, played)
    assert played.card is not None
    return _gift(view, played.card) or (
        _missed_meld(view, better) if better.melds else _about_discard(view, played.card, better)
    )


def _gift(view: View, card: Card) -> Reason | None:
    """The next player can be seen to be able to take the pile with this card."""
    rules, rank = view.rules, card[0]
    following = (view.seat + 1) % rules.players
    barred = not rules.take_onto_canasta and len(view.theirs.get(rank, ())) >= rules.canasta_size
    if card in WILDS or rank == "3" or not view.theirs or barred or not (view.stock or rules.play_on_without_stock):
        return None
    if view.hand_sizes[following] + len(view.pile) < 2 + rules.min_naturals:
        return None
    facts = {"rank": rank, "seat": following, "count": len(view.pile) + 1}
    held = sum(other[0] == rank and other not in WILDS for other in recall(view).holds[following])
    if rank in view.theirs and not is_frozen(rules, view.pile, view.theirs):
        return {"code": "feeds_meld", **facts}
    return {"code": "feeds_pair", "held": held, **facts} if held >= rules.min_naturals else None


def _missed_meld(view: View, better: Move) -> Reason:
    if not view.ours:
        return {"code": "could_open", "points": points(cards_of(better.melds)), "need": view.requirement}
    for rank, cards in better.melds.items():
        before = view.ours.get(rank, ())
        if len(before) < view.rules.canasta_size <= len(before) + len(cards):
            return {"code": "could_finish", "rank": rank, "points": canasta_bonus(view.rules, [*before, *cards])}
    threat = count_canastas(view.rules, view.theirs) >= view.rules.canastas_to_go_out
    return {"code": "caught_holding" if threat else "could_meld", "points": points(cards_of(better.melds))}


def _about_discard(view: View, card: Card, better: Move) -> Reason:
    rank, frozen = card[0], is_frozen(view.rules, view.pile, view.theirs)
    if card in WILDS:
        return {"code": "wild_wasted" if frozen else "wild_spent", "count": len(view.pile), "points": points([card])}
    if better.card in WILDS and not frozen:
        return {"code": "could_freeze", "count": len(view.pile) + 1}
    if rank == "3":
        return {"code": "three_early", "count": len(view.pile) + 1}
    same = sum(other[0] == rank and other not in WILDS for other in view.hand)
    if rank in view.ours and len(view.ours[rank]) < view.rules.canasta_size:
        return {"code": "fits_ours", "rank": rank, "count": len(view.ours[rank])}
    if same == view.rules.min_naturals:
        return {"code": "pair_broken", "rank": rank, "count": len(view.pile) + 1}
    if better.card and better.card[0] == "3":
        return {"code": "could_block", "count": len(view.pile) + 1}
    hidden = Counter(other[0] for other in unseen(view, recall(view)) if other not in WILDS)
    facts = {"rank": rank, "hidden": hidden[rank], "count": len(view.pile) + 1}
    if better.card and better.card not in WILDS and hidden[better.card[0]] < hidden[rank]:
        return {"code": "safer", "other": better.card[0], "fewer": hidden[better.card[0]], **facts}
    return {"code": "still_out", "held": same, **facts}


def _about_meld(view: View, played: Move) -> Reason:
    rules, cards = view.rules, cards_of(played.melds)
    for rank, laid in played.melds.items():
        before = view.ours.get(rank, ())
        if count_wilds(laid) and canasta_bonus(rules, before) == rules.natural_bonus:
            return {"code": "spoils_canasta", "rank": rank, "points": rules.natural_bonus - rules.mixed_bonus}
    if wilds := count_wilds(cards):
        return {"code": "wilds_melded", "wilds": wilds, "left": count_wilds(view.hand) - wilds}
    frozen = is_frozen(rules, view.pile, view.theirs) and bool(view.pile)
    return {
        "code": "pairs_gone" if frozen else "hand_short",
        "left": len(view.hand) - len(cards),
        "count": len(view.pile),
    }
