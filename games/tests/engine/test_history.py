import pytest

from games.engine.errors import IllegalMove
from games.engine.history import History
from games.engine.moves import DRAW, Move
from games.engine.round import apply, deal
from games.engine.rules import STANDARD
from games.management.commands.check_record import verdict
from games.tests.support import discard, meld, stacked

DECK = stacked(["KS KH KD KC KS 4C", "5C"], draws="6C 7C")
KINGS = meld("KS KH KD KC KS")


def undo(count):
    return Move("undo", undone=count)


def test_an_undo_leads_back_past_whatever_was_undone_before():
    history = History(deal(STANDARD, DECK, 3), [DRAW, KINGS, undo(1), discard("4C"), DRAW])
    assert (history.standing, history.since_last_turn_of(0), history.since_last_turn_of(2)) == ([1, 4, 5], 3, 0)
    again = history.play(undo(3))
    assert history.actors == [0, 0, 0, 0, 1, 0] and history.standing == []
    assert (again.hands, again.stock, [event.kind for event in again.log]) == (
        history.states[0].hands,
        history.states[0].stock,
        ["undo"],
    )


def test_an_undo_is_no_move_that_a_player_or_a_bot_can_simply_send():
    with pytest.raises(IllegalMove, match="not_in_this_game"):
        apply(apply(deal(STANDARD, DECK, 3), DRAW), undo(1))


@pytest.mark.parametrize(
    ("count", "error"),
    [(1, None), (2, "that many moves"), (0, "one or more"), (True, "one or more"), ("1", "one or more")],
)
def test_a_record_may_undo_only_what_it_has_played(count, error):
    moves = [{"do": "draw"}, {"do": "undo", "moves": count}, {"do": "draw"}]
    found = verdict({"format": 1, "rules": "standard", "rounds": [{"dealer": 3, "deck": DECK, "moves": moves}]})
    assert found["ok"] if error is None else (found["move"] == 2 and error in found["error"])
