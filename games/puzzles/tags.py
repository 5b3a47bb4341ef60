"""What puzzles add to other pages."""

from typing import Any

from django import template

from games.models import Match, PuzzleTry

from . import solving
from .views.results import course, noticed

register = template.Library()


@register.inclusion_tag("puzzles/guide.html", takes_context=True)
def puzzle_guide(context: template.Context, match: Match) -> dict[str, Any]:
    attempt = PuzzleTry.objects.filter(match=match).first()
    puzzle = attempt and solving.puzzle_of(attempt)
    if not (attempt and puzzle):
        return {}
    view = puzzle.view
    found = {"attempt": attempt, "puzzle": puzzle, "phase": view.phase, "noticed": noticed(attempt, view)}
    return found | course(attempt, puzzle)
