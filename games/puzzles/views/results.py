"""What a puzzle's table shows above the cards, and once it is answered."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import with_user
from accounts.models import User
from games.coach import reasons, verdicts
from games.coach.merits.knowledge import RECENT_TURNS, Knowledge
from games.engine.cards import RED_THREES, Card, in_order
from games.engine.moves import parse_move
from games.engine.view import View
from games.models import PuzzleTry
from games.pages.addresses import for_others

from .. import progress, solving
from ..collection import Puzzle
from ..lessons import lesson_on
from ..words import CLAIM_SENTENCES, THEME_NAMES


class Noticed(NamedTuple):
    name: str
    holds: tuple[Card, ...]
    threw: list[Card]


def _names(attempt: PuzzleTry) -> list[str]:
    assert attempt.match is not None
    return [seat.label for seat in attempt.match.seats.all()]


def noticed(attempt: PuzzleTry, view: View) -> list[Noticed]:
    """What somebody who had played the round so far would remember of the others."""
    known = Knowledge(view)
    found = []
    for seat, name in enumerate(_names(attempt)):
        holds = in_order(card for card in known.still_held(seat) if card not in RED_THREES)
        threw = [event.cards[0] for event in view.log if event.kind == "discard" and event.seat == seat]
        if seat != view.seat:
            found.append(Noticed(name, holds, threw[-RECENT_TURNS:]))
    return found


def course(attempt: PuzzleTry, puzzle: Puzzle) -> dict[str, Any]:
    """Where in a lesson it is, if it is in one."""
    lesson = lesson_on(attempt.lesson, attempt.preset)
    if lesson is None or puzzle not in lesson.steps:
        return {}
    step = lesson.steps.index(puzzle)
    return {
        "lesson": lesson,
        "step": step,
        "next_step": step + 1 if step + 1 < len(lesson.steps) else None,
        "advice": CLAIM_SENTENCES[puzzle.claim] if step < len(lesson.points) else "",
    }


@require_POST
@with_user
def result(request: HttpRequest, user: User, match_id: str) -> HttpResponse:
    attempt = get_object_or_404(PuzzleTry, user=user, match=match_id)
    puzzle = solving.puzzle_of(attempt)
    if puzzle is None:
        raise Http404
    solving.settle(attempt, gives_up="give_up" in request.POST)
    if attempt.is_right is None or attempt.match is None:
        return HttpResponse(status=204)
    judged = solving.judged(attempt, puzzle)
    answer = verdicts.steps(list(map(parse_move, attempt.answer)))
    against = verdicts.steps(judged.against)
    is_first = attempt.first_answered_at is not None and attempt.first_answered_at >= attempt.set_at
    context = {
        "attempt": attempt,
        "puzzle": puzzle,
        "judged": judged,
        "loss": 10 * round(judged.loss / 10),
        "answer": answer,
        "best": verdicts.steps(puzzle.plays[0].moves),
        "tempting": against if against != answer else None,
        "reason": reasons.why(judged.reason, _names(attempt)),
        "shown": judged.reason.get("shown", ()),
        "theme": THEME_NAMES[puzzle.theme],
        "standing": is_first and attempt.rating is not None and progress.standing(user, attempt.preset),
        "has_a_lesson": lesson_on(puzzle.theme, attempt.preset) is not None,
        "link": not puzzle.claim and for_others(request, reverse("puzzle", args=[puzzle.preset, puzzle.id])),
    }
    return render(request, "puzzles/result.html", context | course(attempt, puzzle))
