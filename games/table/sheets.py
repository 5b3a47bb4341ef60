"""The waiting room, and the sheet that lies on the table at a pause or the end of a round."""

from typing import NamedTuple

from games.bots.cast import is_offered
from games.engine.rules import Rules
from games.engine.scoring import round_scores, totals_after
from games.engine.state import State
from games.matches.lesson import lesson_of
from games.matches.table import Table
from games.pages.fragments import Context, active_language, fragment
from games.words.people import LEVELS, team_name

from .board import log, scores
from .board.region import Version, region
from .board.seats import Sitter

# These hold whole tables, and are shared only by the pages of one viewer.
FEW = 8
FEW_ROUNDS = 64
NO_WAY_AHEAD = {"target": None, "openings": ()}


@region("table/room/room.html", FEW)
def room(version: Version, user_id: int | None) -> Context:
    table = version.table
    match, rules = table.match, table.rules
    return {
        "match": match,
        "rules": rules,
        "me": table.seat_of(user_id),
        "signed_in": user_id is not None,
        "is_host": user_id and match.host_id == user_id,
        "removed": str(user_id) in match.removed,
        "seats": table.seats,
        "teams": [table.seats[number :: rules.teams] for number in range(rules.teams)],
        "people": len(table.people),
        "vacancies": sum(seat.is_empty for seat in table.seats),
        "levels": {level: name for level, name in LEVELS.items() if is_offered(level, rules)},
        "forfeiter": None if match.forfeited_by is None else table.seats[match.forfeited_by],
    }


class Side(NamedTuple):
    name: str
    players: list[Sitter]
    total: int
    has_won: bool


def _side(table: Table, team: int) -> Side:
    seats = table.seats[team :: table.rules.teams]
    return Side(team_name(seats), list(map(Sitter.of, seats)), table.match.totals[team], table.match.winner == team)


def _ending(table: Table, state: State) -> str:
    return log.sentences(active_language(), state.log[-1:], table.seats, table.rules.game)


def _round(table: Table, state: State, teams: list[int]) -> Context:
    base, count = scores.base_and_count(state, teams[0])
    return {
        "number": state.number,
        "base": base,
        "count": count,
        "this_round": [round_scores(state)[team] for team in teams],
        "ending": _ending(table, state),
    }


def _way_ahead(rules: Rules, totals: list[int], number: int, teams: list[int]) -> Context:
    """After the round of that number."""
    rounds = len(rules.fixed_openings) or rules.fixed_rounds
    return {
        "target": None if rounds else rules.target,
        "to_go": [(totals[team], max(0, rules.target - totals[team])) for team in teams],
        "most_rounds": rounds,
        "openings": [rules.requirement(totals[team], number + 1, team) for team in teams],
    }


def of_past_round(table: Table, state: State, own: int) -> Context:
    """For table/sheet/sums.html. `state` is that round's end."""
    teams = table.rules.teams_from(own)
    totals = list(totals_after(state))
    sides = [_side(table, team)._replace(total=totals[team]) for team in teams]
    return {"sides": sides} | _round(table, state, teams) | _way_ahead(table.rules, totals, state.number, teams)


@fragment("table/sheet/sums.html", FEW_ROUNDS)
def _sums(ended: Version, own: int) -> Context:
    table = ended.table
    assert table.state is not None
    sums = of_past_round(table, table.state, own)
    return sums | NO_WAY_AHEAD if table.match.is_finished else sums


def _ended_round(table: Table) -> Version:
    """It stays the same while the players press Continue one by one."""
    match = table.match
    return Version((match.pk, table.at, match.status, *map(Sitter.of, table.seats)), table)


@region("table/sheet.html", FEW)
def sheet(version: Version, user_id: int | None) -> Context:
    table = version.table
    match = table.match
    state = table.state
    me = table.seat_of(user_id)
    own = table.rules.team_of(me.index) if me else 0
    teams = table.rules.teams_from(own)
    context: Context = {
        "match": match,
        "me": me,
        "signed_in": user_id is not None,
        "sides": [_side(table, team) for team in teams],
        "forfeiter": None if match.forfeited_by is None else table.seats[match.forfeited_by],
        "early_leavers": [seat for seat in table.seats if seat.gave_up],
        "unready": ", ".join(seat.label for seat in table.present if not seat.ready),
        "resting": ", ".join(seat.label for seat in table.present if seat.wants_pause),
        "closing": lesson_of(table.rules).closing,
    }
    if state and state.phase == "over":
        context |= {
            "number": state.number,
            "sums": _sums(active_language(), _ended_round(table), own),
            "ending": _ending(table, state),
        }
    return context
