"""A night's game in which every table plays the same deals. It is scored when the last table is over."""

from collections.abc import Container, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.functional import lazy

from games.engine.scoring import lead
from games.matches import dealsets
from games.models import DealSet, Match, Round

from .. import results
from ..models import Change, Club, Draw, Game, Member
from . import matchpoints

CHOICE = "deals"
COUNTS = (2, 3, 4, 6)


def deals_for(club: Club, limit: str) -> DealSet | None:
    key, _colon, count = limit.partition(":")
    if key != CHOICE:
        return None
    return DealSet.objects.create(kind=DealSet.Kind.CLUB, **dealsets.fresh(club.rules, int(count)))


class Line(NamedTuple):
    """One table's play of one deal. The scores and points are by side."""

    game: Game
    scores: Sequence[int] | None
    points: tuple[float | None, ...]
    is_corrected: bool


def _sides(games: Sequence[Game]) -> range:
    """Tables that play the same deals have the same sides."""
    return range(games[0].side_count if games else 0)


def by_deal(games: Sequence[Game], count: int) -> list[list[Line]]:
    """A side's result is its score less the best of the others'."""
    rounds = Round.objects.filter(match__in=[game.match_id for game in games]).values_list("match", "number", "scores")
    scored, found = {(match_id, number): scores for match_id, number, scores in rounds}, []
    for number in range(1, count + 1):
        scores = [game.corrected_deals.get(str(number), scored.get((game.match_id or "", number))) for game in games]
        leads = ([one and lead(one, side) for one in scores] for side in _sides(games))
        points = zip(*map(matchpoints.of_a_deal, leads), strict=True)
        corrected = (str(number) in game.corrected_deals for game in games)
        found.append([Line(*line) for line in zip(games, scores, points, corrected, strict=True)])
    return found


@transaction.atomic
def close_if_over(draw: Draw, ending: Match | None = None) -> None:
    """`ending` is a match whose end has yet to be stored. The lock makes the last of several see the others'."""
    deals = DealSet.objects.select_for_update(no_key=True).get(pk=draw.deals_id or "")
    games = list(draw.games.select_related("match"))
    if deals.closes_at or any(game.is_live and game.match != ending for game in games):
        return
    _count(games, len(deals.decks), settling=games)
    DealSet.objects.filter(pk=deals.pk).update(closes_at=timezone.now())


def _count(games: Sequence[Game], deals: int, settling: Container[Game]) -> None:
    lines = by_deal(games, deals)
    for place, game in enumerate(games):
        if game not in settling:
            continue
        own = [deal[place] for deal in lines]
        shares = [matchpoints.share([line.points[side] for line in own], len(games)) for side in _sides(games)]
        totals = [sum(line.scores[side] for line in own if line.scores) for side in _sides(games)]
        if None in shares:
            results.settle(game, Game.Status.VOID)
        else:
            results.settle(game, Game.Status.PLAYED, totals, shares=[round(share or 0, 6) for share in shares])


def scores_of(game: Game) -> list[Sequence[int] | None]:
    """Deal by deal, as they count."""
    assert game.draw and game.draw.deals
    return [line.scores for [line] in by_deal([game], len(game.draw.deals.decks))]


@transaction.atomic
def correct(game: Game, by: Member, scores: Sequence[Sequence[int] | None], reason: str) -> None:
    """Every table's matchpoints depend on these, so all are counted again, but for any that were settled by hand."""
    game = results.locked_and_over(game)
    assert game.draw is not None
    old_scores = scores_of(game)
    before = game.result | {"deals": old_scores}
    for number, (old, new) in enumerate(zip(old_scores, scores, strict=True), 1):
        if old != new:
            game.corrected_deals[str(number)] = new
    game.save(update_fields=["corrected_deals"])
    games = list(game.draw.games.all())
    _count(games, len(scores), settling=[one for one in games if one.shares or one == game])
    game.refresh_from_db()
    if (after := game.result | {"deals": scores_of(game)}) != before:
        Change.objects.create(game=game, by=by, before=before, after=after, reason=reason)


def _name_now(game: Game, side: int) -> str:
    return game.sides[side]


# A bot's name is in each reader's language.
_name = lazy(_name_now, str)


def shown(deals: DealSet, games: Sequence[Game]) -> dict[str, Any]:
    """For clubs/duplicate.html, once it is over. Pairs are ranked among those who held the same cards."""
    rankings = []
    for side in _sides(games):
        rows = sorted(((game.shares[side], _name(game, side)) for game in games if game.shares), key=lambda r: -r[0])
        rankings.append([(1 + sum(other > own for other, _ in rows), name, 100 * own) for own, name in rows])
    return {
        "rankings": rankings,
        "unranked": [game for game in games if not game.shares],
        "by_deal": by_deal(games, len(deals.decks)),
    }
