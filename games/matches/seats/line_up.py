"""Which of the cast sit down with a player."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.bots.cast import CAST, offered

from ..table import Table, tell_apart


class LineUp(NamedTuple):
    partner: str = "puffin"
    opponent: str = "magpie"
    other_opponent: str = "swan"

    @classmethod
    def of(cls, names: Sequence[object], choices: Collection[str] = CAST) -> "LineUp":
        """Each is another of the cast: one that is unknown, named twice, or no choice, gives way to a neighbour."""
        chosen = list[str]()
        for wanted, usual in zip([*names, *cls()], cls(), strict=False):
            known = wanted if isinstance(wanted, str) and wanted in CAST else usual
            chosen.append(_nearest_free(known, chosen, choices))
        return cls(*chosen)


def _nearest_free(wanted: str, taken: Sequence[str], choices: Collection[str]) -> str:
    """The cast is listed from the weakest up."""
    order = list(CAST)
    free = (name for name in choices if name not in taken)
    return min(free, key=lambda name: abs(order.index(name) - order.index(wanted)))


def fill(table: Table, line_up: LineUp) -> None:
    """The empty seats, as the first person sees them. A table of six has more bots than a line-up names."""
    team_of = table.rules.team_of
    own = team_of(table.people[0].index)
    empty = [seat for seat in table.seats if seat.is_empty]
    partners = [seat for seat in empty if team_of(seat.index) == own]
    opponents = [seat for seat in empty if team_of(seat.index) != own]
    wishes = [
        *zip(partners[:1], [line_up.partner], strict=False),
        *zip(opponents[:2], [line_up.opponent, line_up.other_opponent], strict=False),
        *((seat, line_up.partner) for seat in partners[1:]),
        *((seat, line_up.opponent) for seat in opponents[2:]),
    ]
    for seat, wanted in wishes:
        seat.bot = _nearest_free(wanted, [other.bot for other in table.seats], offered(table.rules))
    tell_apart(table)
