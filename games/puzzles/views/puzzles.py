"""Finding a puzzle, and sitting down to it."""

from collections import Counter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import user_or_new_guest, visitor
from accounts.models import User
from accounts.throttle import HOUR, Limit
from games.duplicate import days
from games.engine.game import PRESETS
from games.engine.presets import usual_size
from games.engine.rules import STANDARD
from games.lobby import choice
from games.pages.addresses import for_others

from .. import progress, solving
from ..collection import Collection, Puzzle, collection_of, games_with_puzzles
from ..lessons import lessons_of
from ..themes import THEMES
from ..words import THEME_NAMES

TABLES = Limit("puzzles set for one user", 300, HOUR)


def collection_or_404(preset: str) -> Collection:
    if preset not in games_with_puzzles():
        raise Http404
    return collection_of(preset)


def sit_down(user: User, puzzle: Puzzle, theme: str = "", lesson: str = "") -> HttpResponse:
    TABLES.spend(user.pk)
    solving.settle_tables(user)
    return redirect(solving.begin(user, puzzle, theme, lesson))


def _game(request: HttpRequest) -> str:
    """The one asked for, or else the visitor's own."""
    asked = request.GET.get("rules", "")
    game = usual_size(asked if asked in PRESETS else choice.remembered(request) or STANDARD.name)
    return game if game in games_with_puzzles() else STANDARD.name


def _own_part(user: User, game: str) -> dict[str, Any]:
    solving.settle_tables(user)
    return {
        "standing": progress.standing(user, game),
        "due": len(progress.due(user, game)),
        "answered": dict(progress.answered(user, game).values_list("puzzle", "was_right_at_first")),
    }


def index(request: HttpRequest) -> HttpResponse:
    game, user = _game(request), visitor(request)
    own = _own_part(user, game) if user else {"answered": {}}
    answered = own["answered"]
    counts = Counter(puzzle.theme for puzzle in collection_of(game).puzzles)
    todays = progress.of_the_day(game, days.today())
    context = {
        "game": game,
        "games": games_with_puzzles(),
        "todays": todays,
        "todays_result": answered.get(todays.id),
        "themes": [(theme, THEME_NAMES[theme], counts[theme]) for theme in THEMES if counts[theme]],
        "lessons": [
            (lesson, THEME_NAMES[lesson.topic], all(step.id in answered for step in lesson.steps))
            for lesson in lessons_of(game)
        ],
    }
    return render(request, "puzzles/index.html", own | context)


def today(request: HttpRequest) -> HttpResponse:
    game = _game(request)
    return redirect("puzzle", game, progress.of_the_day(game, days.today()).id)


@require_POST
def next_one(request: HttpRequest, preset: str) -> HttpResponse:
    """One that she has left unanswered comes again, so that a hard one cannot be skipped."""
    collection_or_404(preset)
    theme = request.POST.get("theme", "")
    user = user_or_new_guest(request)
    for attempt in filter(solving.awaits_an_answer, solving.settle_tables(user)):
        if attempt.match and (attempt.preset, attempt.theme, attempt.lesson) == (preset, theme, ""):
            return redirect(attempt.match)
    found = progress.next_puzzle(user, preset, theme)
    if found is None:
        raise Http404
    return sit_down(user, found, theme=theme)


def puzzle(request: HttpRequest, preset: str, key: str) -> HttpResponse:
    """The page that a shared link opens. Only its button makes a guest and a table."""
    found = collection_or_404(preset).entries.get(key)
    if found is None or found.claim:
        raise Http404
    if request.method == "POST":
        theme = request.POST.get("theme", "")
        return sit_down(user_or_new_guest(request), found, theme=theme if theme == found.theme else "")
    context = {
        "puzzle": found,
        "view": found.view,
        "is_todays": found == progress.of_the_day(preset, days.today()),
        "link": for_others(request, reverse("puzzle", args=[preset, key])),
    }
    return render(request, "puzzles/puzzle.html", context)
