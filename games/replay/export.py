"""Matches as records, and everything stored about one person."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.db.models import QuerySet

from accounts.batches import in_batches, key_batches
from accounts.models import User
from games.bots.cast import level_of
from games.engine.presets import differences
from games.engine.record import FORMAT, Played
from games.engine.shuffle import commitment
from games.matches import secrecy
from games.matches.rounds import replayable, shuffle_of
from games.models import Match, Move, Review, Round

from . import record_files
from .history import imports, played_by

Json = dict[str, Any]
# A move has its time, and may be marked as late.
BYTES_AROUND_A_MOVE, BYTES_AROUND_A_ROUND, BYTES_AROUND_THE_ROUNDS = 24, 100, 20_000


def record(match: Match, with_live_round: bool = False) -> Json:
    """The secret is left out until the match is over, since it gives every later deck. A sealed match has no rounds."""
    in_play = secrecy.is_sealed(match)
    sealed = in_play and not with_live_round
    rounds = [] if sealed else list(match.rounds.all() if with_live_round else replayable(match))
    seats = list(match.seats.all())
    data: Json = {"format": FORMAT, "rules": match.preset}
    if house := differences(match.rules):
        data["house_rules"] = house
    if match.first_round != 1:
        data["first_round"] = match.first_round
    if match.most_rounds:
        data["most_rounds"] = match.most_rounds
    if match.rules.fixed_openings:
        data["fixed_openings"] = match.rule_set["fixed_openings"]
    if sealed:
        data["sealed"] = True
    data |= {
        "start_scores": rounds[0].start_scores if rounds else match.totals,
        "players": [{"name": seat.label} | ({"bot": level_of(seat.bot)} if seat.bot else {}) for seat in seats],
        "table": {key: getattr(match, key) for key in ("clock", "on_timeout", "look_through", "rated")},
        "created_at": match.created_at.isoformat(timespec="seconds"),
        "finished_at": match.finished_at and match.finished_at.isoformat(timespec="seconds"),
    }
    data["table"] |= {mark: True for mark in ("undone", "helped") if getattr(match, mark)}
    if match.stint_count:
        data["stints"] = [
            {"seat": one.seat, "name": one.label, "round": one.round, "after_move": one.after_move}
            for one in match.stints.select_related("user")
        ]
    if match.forfeited_by is not None and match.winner is not None:
        data["forfeit"] = {"seat": match.forfeited_by, "how": match.ending}
    for seat in (seat for seat in seats if seat.gave_up):
        data["gave_up"] = {"seat": seat.index, "how": seat.gave_up}
    secret, seeds = shuffle_of(match, seats)
    if secret and match.is_finished and not in_play:
        data["shuffle"] = {"commitment": commitment(secret), "secret": secret, "players": seeds}
    data["rounds"] = list(map(_round, rounds))
    return data


def _round(row: Round) -> Json:
    moves = list(row.moves.values_list("data", "by", "made_at"))
    return {
        "dealer": row.dealer,
        "deck": row.deck,
        "moves": [data | {"late": True} if by == Move.By.CLOCK else data for data, by, _ in moves],
        "seconds": [round((made_at - row.dealt_at).total_seconds(), 1) for _, _, made_at in moves],
    }


def most_bytes(played: Played) -> int:
    """No export of that match is larger, whatever its names and times."""
    moves = [move.to_json() for one in played.rounds for move in one.moves]
    decks = sum(len(" ".join(one.deck)) + BYTES_AROUND_A_ROUND for one in played.rounds)
    return len(record_files.encode(moves)) + BYTES_AROUND_A_MOVE * len(moves) + decks + BYTES_AROUND_THE_ROUNDS


def personal_parts(user: User) -> dict[str, Iterator[Json]]:
    def values(rows: QuerySet[Any], *fields: str, size: int = 500) -> Iterator[Json]:
        for keys in key_batches(rows.order_by("pk"), size):
            yield from rows.filter(pk__in=keys).order_by("pk").values(*fields)

    seats = chain.from_iterable(in_batches(played_by(user), 100, "match"))
    return {
        "matches": ({"id": seat.match_id, "seat": seat.index, "record": record(seat.match)} for seat in seats),
        "imports": map(record, chain.from_iterable(in_batches(imports(user), 100))),
        "ratings": values(user.ratings.all(), "preset", "mu", "sigma", "matches"),
        "saved_rules": values(user.saved_rules.all(), "name", "preset", "house"),
        "stints": values(user.stints.all(), "match", "seat", "round", "after_move", "moves"),
        "holidays": values(user.holidays.all(), "first_day", "last_day"),
        "groups": values(user.table_groups.all(), "id", "name"),
        "chat": values(user.chat_lines.all(), "match", "text", "phrase", "sent_at"),
        "comments": values(user.comments.all(), "match", "round", "move", "text", "sent_at"),
        "reports": values(user.reports.all(), "match", "reason", "sent_at"),
        "reviews": values(Review.objects.filter(seat__user=user), "seat__match", "rounds", size=20),
        "drills": values(user.drills.all(), "review__seat__match", "round", "move", "answer", "grade", "set_at"),
        "puzzles": values(
            user.puzzle_tries.all(), "preset", "puzzle", "first_answered_at", "was_right_at_first", "due_at", "answer"
        ),
    }
