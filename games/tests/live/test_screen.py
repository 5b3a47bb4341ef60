from random import Random

import pytest
from django.utils import translation
from django.utils.html import escape

from games.board import cards, prompts, regions
from games.board.live import Screen, Viewer
from games.bots import beginner
from games.engine.cards import in_order
from games.engine.rules import PRESETS
from games.engine.view import view_of
from games.models import Move
from games.play import flow
from games.tests.support import dealt, people
from games.words import events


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


@pytest.mark.django_db
@pytest.mark.parametrize("language", ["en", "hi"])
def test_a_sentence_shared_between_tables_says_what_happened_at_this_one(language):
    table, rng, kinds = dealt(people(), clock=None, secret="5eed").fork(), Random(0), set()
    players = [
        regions.Who(0, "<b>\0&", ""),
        regions.Who(1, "", "club"),
        regions.Who(2, "", ""),
        regions.Who(3, "É", ""),
    ]
    for _ in range(3):
        while table.match.status == "playing":
            flow.make_move(table, beginner.choose(view_of(table.state, table.state.actor), rng), Move.By.PERSON)
        for event in view_of(table.state, None).log:
            who = players[event.seat]
            listed = " ".join(cards.mention(language, card) for card in in_order(event.cards))
            with translation.override(language):
                expected = events.sentence(event, escape(who), listed)
            assert regions.told(language, event, who) == expected
            kinds.add(event.kind)
        flow.next_round(table)
    assert kinds >= {"draw", "take", "meld", "canasta", "discard", "red_three", "out"}


@pytest.mark.django_db
def test_a_prompt_names_the_player_as_text():
    table = dealt(people(), clock=None).fork()
    table.seats[table.state.actor].name = "<b>&"
    assert "<p>&lt;b&gt;&amp; is playing…" in prompts.prompt("en", table, view_of(table.state, None), None)
