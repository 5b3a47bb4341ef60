"""Stored rounds, played back through the engine."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.engine.history import History
from games.engine.moves import Move
from games.engine.round import deal
from games.engine.state import State
from games.models import Match, Round
from games.models import Move as MoveRow


class Reel(NamedTuple):
    round: Round
    moves: list[Move]
    states: list[State]  # `states[n]` is the position after n moves

    def history(self) -> History:
        return History(self.states[0], self.moves)


def replayable(match: Match) -> QuerySet[Round]:
    """Never a round that is still in play."""
    return match.rounds.all() if match.is_finished else match.rounds.filter(scores__isnull=False)


def reel(match: Match, row: Round) -> Reel:
    moves = [MoveRow.as_played(data, by) for data, by in row.moves.values_list("data", "by")]
    start = deal(match.rules, row.deck.split(), row.dealer, row.start_scores, match.counted_as(row.number))
    return Reel(row, moves, History(start, moves).states)
