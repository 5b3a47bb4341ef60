"""What several of a club's pages have."""

import csv
from collections.abc import Iterable
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from .. import duplicate, tables
from ..models import Attendance, Draw, Night
from .access import Visit


def with_answers(visit: Visit, nights: list[Night]) -> list[tuple[Night, Attendance | None]]:
    answers = {one.night_id: one for one in Attendance.objects.filter(night__in=nights, member=visit.member)}
    return [(night, answers.get(night.pk)) for night in nights]


def shown_draw(visit: Visit, draws: list[Draw]) -> dict[str, Any]:
    """For clubs/draw.html: the game that the address asks for, or else the latest."""
    asked = visit.request.GET.get("game")
    draw = next((one for one in draws if str(one.number) == asked), draws[-1] if draws else None)
    games = list(tables.with_people(draw.games.all())) if draw else []
    return {
        **(duplicate.shown(draw.deals, games) if draw and draw.deals and not draw.deals.is_open else {}),
        "draws": draws,
        "draw": draw,
        "games": games,
        "missing": tables.who_is_missing(games),
        "is_running": any(game.is_live for game in games),
    }


def csv_file(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """People's text in `rows` must have been through `as_text`."""
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    # Without the mark Excel does not read UTF-8.
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8", headers=headers)
    csv.writer(response).writerows(rows)
    return response
