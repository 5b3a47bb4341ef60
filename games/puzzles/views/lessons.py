from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django_stubs_ext import StrOrPromise

from accounts.access import user_or_new_guest, visitor
from games.matches.access import number_in

from .. import progress
from ..claims import needs_a_pair
from ..lessons import Lesson, lesson_on, lessons_of
from ..words import ALWAYS_FROZEN, CLAIM_SENTENCES, INTRODUCTIONS, THEME_NAMES
from .puzzles import collection_or_404, sit_down


def _introduction(found: Lesson) -> StrOrPromise:
    is_always_frozen = found.topic == "freezing" and needs_a_pair(found.steps[0].state, ())
    return ALWAYS_FROZEN if is_always_frozen else INTRODUCTIONS[found.topic]


def lesson(request: HttpRequest, preset: str, topic: str) -> HttpResponse:
    """Its page, before and after. A post sets the step that it names."""
    collection_or_404(preset)
    found = lesson_on(topic, preset)
    if found is None:
        raise Http404
    if request.method == "POST":
        step = found.steps[number_in(request.POST.get("step"), len(found.steps)) or 0]
        return sit_down(user_or_new_guest(request), step, lesson=topic)
    user = visitor(request)
    answered = set(progress.answered(user, preset).values_list("puzzle", flat=True)) if user else set()
    to_do = [number for number, step in enumerate(found.steps) if step.id not in answered]
    topics = [one.topic for one in lessons_of(preset)]
    following = topics[topics.index(topic) + 1 :]
    context = {
        "lesson": found,
        "title": THEME_NAMES[topic],
        "introduction": _introduction(found),
        "points": [(CLAIM_SENTENCES[point.claim], point.evidence) for point in found.points],
        "is_done": not to_do,
        "step": to_do[0] if to_do else 0,
        "following": following and (following[0], THEME_NAMES[following[0]]),
    }
    return render(request, "puzzles/lesson.html", context)
