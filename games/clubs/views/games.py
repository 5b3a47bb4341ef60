"""One game's page, the list of results, and seasons."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from accounts.access import next_url
from games.matches.refusal import Refused
from games.pages.spreadsheets import csv_file
from games.words import dates

from .. import forms, limits, result_forms, results, standings, tables
from ..models import Change, Game, Season
from ..nights import duplicate
from .access import Role, Visit, club_view

GAMES_A_PAGE, ROWS_AT_FIRST = 30, 100


@club_view(Role.MEMBER)
def listing(visit: Visit) -> HttpResponse:
    offered = (
        tables.with_people(visit.club.games.filter(status=Game.Status.OFFERED)).select_related("pad").order_by("pk")
    )
    games = visit.club.games.exclude(status__in=(Game.Status.OPEN, Game.Status.OFFERED)).exclude(
        status=Game.Status.FRIENDLY, match__finished_at=None
    )
    games = tables.with_people(games).prefetch_related("match__seats").order_by("-day", "-pk")
    page = Paginator(games, GAMES_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.page("results", page=page, offered=offered.defer("pad__sheet"))


@club_view(Role.MEMBER)
def game(visit: Visit, game_id: int) -> HttpResponse:
    game = get_object_or_404(tables.with_people(visit.club.games.exclude(status=Game.Status.FRIENDLY)), pk=game_id)
    back = game.draw.event if game.draw else game
    form = _form_for(game, visit.posted) if visit.role == Role.ORGANISER else None
    if isinstance(form, forms.SeatForm) and form.is_valid():
        tables.seat(game, form.cleaned_data["seat"], form.cleaned_data["member"])
    elif isinstance(form, result_forms.ResultForm) and form.is_valid():
        results.correct(game, visit.me, *form.result, form.cleaned_data["reason"])
    elif isinstance(form, result_forms.DealScoresForm) and form.is_valid():
        duplicate.correct(game, visit.me, form.scores, form.cleaned_data["reason"])
    else:
        return visit.page("game", game=game, form=form, changes=_changes(game))
    return redirect(back)


def _form_for(game: Game, posted: Any) -> Form | None:
    if game.is_live:
        return forms.SeatForm(game, posted)
    if game.is_sealed or (game.draw and not game.draw.started):
        return None
    return (result_forms.DealScoresForm if game.draw and game.draw.deals_id else result_forms.ResultForm)(game, posted)


def _changes(game: Game) -> list[Change]:
    """A change of players gets `names`: those of the seats that it changed, before and after."""
    changes = list(game.changes.select_related("by"))
    for change in (one for one in changes if "players" in one.after):
        changed = [
            pair for pair in zip(change.before["players"], change.after["players"], strict=True) if pair[0] != pair[1]
        ]
        members = game.club.members.in_bulk([pk for pair in changed for pk in pair if pk])
        for facts, ids in zip((change.before, change.after), zip(*changed, strict=True), strict=False):
            facts["names"] = [str(members.get(pk, _("Nobody"))) for pk in ids]
    return changes


@club_view(Role.ORGANISER)
def players(visit: Visit, game_id: int) -> HttpResponse:
    game = get_object_or_404(tables.with_people(visit.club.games.exclude(status=Game.Status.FRIENDLY)), pk=game_id)
    form = result_forms.PlayersForm(game, visit.posted)
    if not form.is_valid():
        return visit.page("players", game=game, form=form)
    results.change_players(game, visit.me, form.players, form.cleaned_data["reason"])
    return redirect(game)


@club_view(Role.ORGANISER, post_only=True)
def steer(visit: Visit, game_id: int) -> HttpResponse:
    game = get_object_or_404(visit.club.games, pk=game_id)
    do = visit.request.POST.get("do")
    if do == "end":
        tables.end(game, visit.me)
    else:
        tables.pause(game, do == "pause")
    return redirect(next_url(visit.request, visit.club.get_absolute_url()))


@club_view(Role.ORGANISER)
def real_cards(visit: Visit) -> HttpResponse:
    form = result_forms.RealCardsForm(visit.club, visit.posted)
    if not form.is_valid():
        return visit.page("real_cards", form=form)
    data = form.cleaned_data
    game = results.with_real_cards(visit.club, visit.me, form.sides, form.scores, data["day"])
    make_it_count(visit, game)
    return redirect("clubs:results", visit.club.pk)


def make_it_count(visit: Visit, game: Game) -> None:
    """In a season, or else tell the organiser why it does not."""
    uncounted = standings.outside_every_season(visit.club).filter(pk=game.pk)
    day = dates.day(game.day, "long_with_year")
    if uncounted.exists() and (season := standings.reach_back_to(visit.club, game.day)):
        text = _("“%(season)s” now begins on %(day)s, so that this game counts in it.")
        messages.info(visit.request, text % {"season": season, "day": day})
    elif uncounted.exists():
        text = _("The game is saved, but no season includes %(day)s. To count it, change a season under Standings.")
        messages.error(visit.request, text % {"day": day})


@club_view(Role.ONLOOKER)
def season(visit: Visit, season_id: int | None = None) -> HttpResponse:
    """With no id, the latest that has begun."""
    seasons = list(visit.club.seasons.all())
    begun = (one for one in seasons if one.first_day <= visit.club.today())
    season = get_object_or_404(visit.club.seasons, pk=season_id) if season_id is not None else next(begun, seasons[-1])
    query = visit.request.GET
    rows = standings.table(season, None if "all" in query or "csv" in query else limits.MEMBERS)
    if "csv" in query:
        return csv_file("standings.csv", standings.as_cells(rows))
    return visit.page(
        "season",
        season=season,
        seasons=seasons,
        rows=rows if "all" in query else rows[:ROWS_AT_FIRST],
        uncounted=visit.member and standings.outside_every_season(visit.club).count(),
        more="all" not in query and len(rows) > ROWS_AT_FIRST,
        chart=standings.chart(season, rows, visit.member.pk if visit.member else None),
    )


@club_view(Role.ORGANISER)
def edit_season(visit: Visit, season_id: int | None = None) -> HttpResponse:
    new = Season(club=visit.club, first_day=visit.club.today())
    season = new if season_id is None else get_object_or_404(visit.club.seasons, pk=season_id)
    form = forms.SeasonForm(visit.posted, instance=season)
    if not form.is_valid():
        return visit.page("form", form=form, title=_("New season") if season is new else _("Change this season"))
    if season is new and visit.club.seasons.count() >= limits.SEASONS:
        raise Refused(_("A club may have %(most)s seasons at most."), most=limits.SEASONS)
    season.reaches_back = season.reaches_back and "first_day" not in form.changed_data
    return redirect(form.save())
