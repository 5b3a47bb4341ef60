"""Setting a puzzle at a table of its own, and keeping its result. A player has one such table at a time."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.coach.answering import first_decision
from games.engine.moves import parse_move
from games.matches.seats import practice
from games.models import Kind, Match, PuzzleTry

from .answers import Judged, judge
from .collection import SEAT, Puzzle, collection_of

COMES_BACK_AFTER = timedelta(hours=20)  # so that it is there at the same hour of the next day


def puzzle_of(attempt: PuzzleTry) -> Puzzle | None:
    return collection_of(attempt.preset).entries.get(attempt.puzzle)


def _keep(attempt: PuzzleTry, answer: list[dict[str, object]], is_right: bool) -> None:
    """The table's first answer stands. A puzzle that was missed comes back until it is solved on its return."""
    now = timezone.now()
    fields: dict[str, object] = {"answer": answer, "is_right": is_right}
    if attempt.first_answered_at is None:
        fields |= {"first_answered_at": now, "was_right_at_first": is_right}
    if not is_right and attempt.rating is not None:
        fields["due_at"] = now + COMES_BACK_AFTER
    elif attempt.due_at and attempt.due_at <= now:
        fields["due_at"] = None
    PuzzleTry.objects.filter(pk=attempt.pk, match=attempt.match_id, is_right=None).update(**fields)
    attempt.refresh_from_db()


def settle(attempt: PuzzleTry, gives_up: bool = False) -> None:
    """Keep the answer at its table, if there is one by now."""
    puzzle = puzzle_of(attempt)
    if attempt.is_right is not None or not (attempt.match and puzzle):
        return
    if answer := first_decision(attempt.match, attempt.begins_at):
        _keep(attempt, [move.to_json() for move in answer.moves], judge(puzzle, answer.moves).is_right)
    elif gives_up:
        _keep(attempt, [], is_right=False)


def judged(attempt: PuzzleTry, puzzle: Puzzle) -> Judged:
    """With no answer, as if the best had been played."""
    return judge(puzzle, list(map(parse_move, attempt.answer)) or puzzle.plays[0].moves)


def settle_tables(user: User) -> list[PuzzleTry]:
    """A page that was closed at once never asked for its result. Gives her tries that have a table."""
    found = list(user.puzzle_tries.filter(match__isnull=False).select_related("match"))
    for attempt in found:
        settle(attempt)
    return found


def awaits_an_answer(attempt: PuzzleTry) -> bool:
    return attempt.is_right is None and attempt.match is not None and not attempt.match.is_finished


@transaction.atomic
def begin(user: User, puzzle: Puzzle, theme: str = "", lesson: str = "") -> Match:
    """`theme` or `lesson` says what is to follow it."""
    User.objects.lock(user)
    for attempt in user.puzzle_tries.filter(match__isnull=False).select_related("match"):
        assert attempt.match is not None
        if (attempt.puzzle, attempt.lesson) == (puzzle.id, lesson) and awaits_an_answer(attempt):
            return attempt.match
        practice.clear_table(attempt.match.pk)
    user.puzzle_tries.filter(match__isnull=False).update(match=None)
    match = practice.set_position(user, puzzle.start, puzzle.deck.split(), puzzle.lead_up, SEAT, Kind.PUZZLE)
    fresh = {
        "match": match,
        "begins_at": match.move_count,
        "set_at": timezone.now(),
        "theme": theme,
        "lesson": lesson,
        "answer": [],
        "is_right": None,
    }
    first = fresh | {"rating": None if puzzle.claim else puzzle.rating}
    user.puzzle_tries.update_or_create(preset=puzzle.preset, puzzle=puzzle.id, defaults=fresh, create_defaults=first)
    return match
