"""Practising mistakes: a costly position is set again at a table of its own, and the new answer is graded."""

from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine.moves import parse_move
from games.engine.view import view_of
from games.matches.rounds import play_back
from games.matches.seats import practice
from games.models import Drill, Kind, Match, Review

from . import progress
from .advice.hints import grade
from .answering import first_decision
from .habits import habit_of
from .progress import Mistake

NEVER = datetime.min.replace(tzinfo=UTC)


def _next_mistake(user: User, first: Review | None, habit: str) -> Mistake | None:
    """New ones before those answered wrongly, those of `first` before others, and then the costliest."""
    reviews = {review.pk: review for review in [*progress.latest_reviews(user), *filter(None, [first])]}
    tried = {(one.review_id, one.round, one.move): one for one in user.drills.filter(review__in=reviews)}
    due = []
    for mistake in (mistake for review in reviews.values() for mistake in progress.mistakes(review)):
        drill = tried.get((mistake.review.pk, mistake.round, mistake.note["move"]))
        if habit in ("", mistake.habit) and not (drill and drill.grade == "right"):
            due.append(((drill.set_at if drill else NEVER, mistake.review != first, -mistake.note["loss"]), mistake))
    return min(due, key=lambda one: one[0])[1] if due else None


@transaction.atomic
def begin(user: User, first: Review | None = None, habit: str = "") -> Match | None:
    """The table of the next position, if any is left. One that has no answer yet is that table."""
    User.objects.lock(user)
    mistake = _next_mistake(user, first, habit)
    for drill in user.drills.filter(match__isnull=False).select_related("match"):
        assert drill.match is not None
        stands = not (drill.grade or drill.match.is_finished or drill.match.undone)
        if stands and (first is None or first.pk == drill.review_id) and habit in ("", habit_of(drill.note)):
            return drill.match
        practice.clear_table(drill.match.pk)
    user.drills.update(match=None)
    if mistake is None:
        return None
    review, number, note = mistake
    played = play_back(review.seat.match, review.seat.match.rounds.get(number=number))
    match = practice.try_from(user, played, note["move"] - 1, review.seat.index, Kind.DRILL)
    fresh = {"match": match, "begins_at": match.move_count, "note": note, "grade": "", "set_at": timezone.now()}
    Drill.objects.update_or_create(user=user, review=review, round=number, move=note["move"], defaults=fresh)
    return match


def graded(drill: Drill) -> Drill:
    """With its grade and answer, once the player has decided. The first answer stands."""
    assert drill.match is not None
    if drill.grade or drill.match.undone:  # A whole turn taken back leads to another position.
        return drill
    if answer := first_decision(drill.match, drill.begins_at):
        plan, mistake = ([*map(parse_move, drill.note[key])] for key in ("plan", "against"))
        verdict = grade(view_of(answer.start, answer.start.turn), answer.moves, plan, mistake)
        moves = [move.to_json() for move in answer.moves]
        Drill.objects.filter(pk=drill.pk, grade="").update(grade=verdict, answer=moves)
        drill.refresh_from_db()
    return drill
