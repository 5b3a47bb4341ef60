"""Who may see a match whose cards somebody else may still play. Every route that shows cards asks here."""

from django.db.models import Q

from games.models import DealSet, Match, Seat


def is_sealed(match: Match) -> bool:
    """Whether its decks and their secret must stay on the site, even for its own players: no record, no challenge."""
    return match.deals is not None and match.deals.is_open


def took_part(match: Match, user_id: int | None) -> bool:
    sat = Q(seats__user=user_id) | Q(stints__user=user_id) | Q(kind=Match.Kind.IMPORT, host=user_id)
    return user_id is not None and Match.objects.filter(sat, pk=match.pk).exists()


def _same_cards(deals: DealSet, path: str = "") -> Q:
    """Several players of one match may each send it as a challenge."""
    return Q(**{f"{path}source": deals.source_id} if deals.source_id else {f"{path}pk": deals.pk})


def has_seen(deals: DealSet, user_id: int | None) -> bool:
    """Whether this user has sat at these cards, and so may not play them again."""
    matches = Match.objects.filter(_same_cards(deals, "deals__")).exclude(kind=Match.Kind.RETRY)
    sat = matches.filter(seats__user=user_id).exists() or matches.filter(stints__user=user_id).exists()
    return user_id is not None and (sat or bool(deals.source and took_part(deals.source, user_id)))


def _is_done(deals: DealSet, user_id: int | None) -> bool:
    """At a club nobody is done before everybody is: players talk, and may yet stand in at another table."""
    seats = Seat.objects.filter(_same_cards(deals, "match__deals__"), user=user_id, finished_at=None)
    playing = seats.exclude(match__kind=Match.Kind.RETRY)
    return deals.kind != DealSet.Kind.CLUB and has_seen(deals, user_id) and not playing.exists()


def may_see(match: Match, user_id: int | None) -> bool:
    """For watching, a replay, a shared link or a comparison. This only ever takes a right away, and grants none."""
    if not (match.deals_id or match.is_finished):
        return True
    holding = Q(source=match) | (_same_cards(match.deals) if match.deals else Q())
    in_play = list(DealSet.objects.still_open().filter(holding))
    return not in_play or took_part(match, user_id) or all(_is_done(deals, user_id) for deals in in_play)


def inherited_by_a_retry(match: Match) -> DealSet | None:
    """A position that is tried again holds the same cards, and so is as secret."""
    return match.deals or DealSet.objects.still_open().filter(source=match).order_by("closes_at").last()
