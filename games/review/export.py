"""Matches as records, and everything stored about one person."""

from typing import Any

from accounts.models import User
from games.engine.record import FORMAT
from games.engine.rules import differences
from games.engine.shuffle import commitment
from games.models import Match, Move, Review

from .history import imports, played_by
from .rounds import replayable

Json = dict[str, Any]


def record(match: Match, with_live_round: bool = False) -> Json:
    """The secret is left out until the match is over, since it gives every later deck."""
    rounds = list((match.rounds.all() if with_live_round else replayable(match)).prefetch_related("moves"))
    seats = list(match.seats.all())
    data: Json = {"format": FORMAT, "rules": match.preset}
    if house := differences(match.rules):
        data["house_rules"] = house
    data |= {
        "start_scores": rounds[0].start_scores if rounds else match.totals,
        "players": [{"name": seat.label} | ({"bot": seat.bot} if seat.bot else {}) for seat in seats],
        "table": {key: getattr(match, key) for key in ("clock", "on_timeout", "look_through", "rated")},
        "created_at": match.created_at.isoformat(timespec="seconds"),
        "finished_at": match.finished_at and match.finished_at.isoformat(timespec="seconds"),
    }
    if match.forfeited_by is not None and match.winner is not None:
        data["forfeit"] = {"seat": match.forfeited_by, "how": match.ending}
    if match.secret and match.is_finished:
        seeds = [seat.seed for seat in seats]
        data["shuffle"] = {"commitment": commitment(match.secret), "secret": match.secret, "players": seeds}
    data["rounds"] = [
        {
            "dealer": row.dealer,
            "deck": row.deck,
            "moves": [
                move.data | {"late": True} if move.by == Move.By.CLOCK else move.data for move in row.moves.all()
            ],
            "seconds": [round((move.made_at - row.dealt_at).total_seconds(), 1) for move in row.moves.all()],
        }
        for row in rounds
    ]
    return data


def personal_data(user: User) -> Json:
    return {
        "matches": [
            {"id": seat.match_id, "seat": seat.index, "record": record(seat.match)} for seat in played_by(user)
        ],
        "imports": [record(match) for match in imports(user)],
        "ratings": list(user.ratings.values("preset", "mu", "sigma", "matches")),
        "chat": list(user.chat_lines.values("match", "text", "phrase", "sent_at")),
        "comments": list(user.comments.values("match", "round", "move", "text", "sent_at")),
        "reports": list(user.reports.values("match", "reason", "sent_at")),
        "reviews": list(Review.objects.filter(seat__user=user).values("seat__match", "rounds")),
    }
