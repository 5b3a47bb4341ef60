"""A new visitor on a phone, from the day's puzzle through a lesson to a reviewed round."""

import pytest
from playwright.sync_api import expect

from games.models import Match, PuzzleTry
from games.puzzles import solving
from games.puzzles.lessons import lesson_on
from games.tests.support import play_on

from .driver import PHONE


def answer(visitor, right=True):
    visitor.connected()
    puzzle = solving.puzzle_of(PuzzleTry.objects.get(match__isnull=False))
    for move in puzzle.plays[0 if right else puzzle.tempting].moves:
        visitor.play(move)
    expect(visitor("#drill-view")).to_contain_text("Right!" if right else "Not this time")


def leave_by(visitor, name):
    with visitor.page.expect_navigation():
        visitor("#drill-view").get_by_text(name).tap()


@pytest.mark.whole_machine
def test_from_the_days_puzzle_through_a_lesson_to_a_reviewed_round(visit):
    visitor = visit(None, "/", size=PHONE, touch=True, reduced_motion="reduce")
    visitor.link("Today’s puzzle").tap()
    visitor.button("Solve it").tap()
    visitor.connected().button("So far").tap()
    visitor.button("Give up, and see the answer").tap()
    expect(visitor("#drill-view")).to_contain_text("Here is the answer")
    leave_by(visitor, "Puzzles and lessons")

    visitor.link("Safe discards").tap()
    visitor.button("Start the lesson").tap()
    answer(visitor, right=False)
    leave_by(visitor, "Try again")
    steps = lesson_on("safe", "standard").steps
    for number in range(2, len(steps) + 1):
        answer(visitor)
        leave_by(visitor, f"On to step {number} of {len(steps)}")
    answer(visitor)
    leave_by(visitor, "Finish the lesson")

    visitor.button("Play against bots").tap()
    visitor.connected().settled()
    visitor.wait_for("s.phase === 'draw'")
    play_on(Match.objects.get(kind="table").pk, until=Match.Status.BREAK)
    visitor.page.reload()
    visitor.connected().see_score().press("#review-round")
    expect(visitor("#review-view")).to_contain_text("Replay this round", timeout=90_000)
