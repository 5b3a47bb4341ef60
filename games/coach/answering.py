"""The answer at a table that was set to ask for one decision."""

from typing import NamedTuple

from games.engine.moves import Move
from games.engine.state import State
from games.matches.rounds import play_back
from games.models import Match

from .advice.decisions import is_complete


class Answer(NamedTuple):
    start: State
    moves: list[Move]


def first_decision(match: Match, begins_at: int) -> Answer | None:
    """After so many moves, once it is whole."""
    played = play_back(match, match.rounds.earliest("number"))
    moves = []
    for number in played.history().standing[begins_at:]:
        moves.append(played.moves[number - 1])
        if is_complete(played.states[number - 1], moves[-1], played.states[number]):
            return Answer(played.states[begins_at], moves)
    return None
