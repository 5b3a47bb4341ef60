from random import Random

import pytest

from games.board.live import Screen, Viewer
from games.bots import beginner
from games.engine.rules import PRESETS
from games.engine.view import view_of
from games.models import Move
from games.play import flow
from games.tests.support import dealt, people


@pytest.mark.django_db
@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_changes_that_a_socket_is_sent_add_up_to_the_whole_table(rules):
    table, rng = dealt(people(rules.players), rules=rules, clock=None, secret="5eed").fork(), Random(0)
    screens = [Screen(Viewer(table.seats[1].user_id, "en")), Screen(Viewer(None, "hi"))]
    pages = [{}, {}]
    while table.match.round_number < 3:
        if table.match.status == "break":
            flow.next_round(table)
        else:
            flow.make_move(table, beginner.choose(view_of(table.state, table.state.actor), rng), Move.By.PERSON)
        table.match.version += 1
        setattr(rng.choice(table.seats), rng.choice(["online", "away", "wants_pause"]), rng.random() < 0.2)
        for screen, page in zip(screens, pages, strict=True):
            if rng.random() < 0.8:  # Some pushes are merged into the next.
                page |= screen.changes(table)
                assert page == Screen(screen.viewer).changes(table)
