"""A round's breakdown as rows, with a column for each team."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.scoring import Line, breakdown
from games.engine.state import State
from games.words.rules import SCORE_LINES


class Row(NamedTuple):
    label: str
    lines: tuple[Line, ...]
    is_total: bool = False

    @property
    def has_cards(self) -> bool:
        return any(line.groups for line in self.lines)


def rows(state: State, first: int, with_cards: bool) -> tuple[Row, ...]:
    """Team `first` gets the first column."""
    teams = (first, 1 - first)
    columns = [breakdown(state, team) for team in teams]
    found = [
        Row(str(label), tuple(line if with_cards else Line(line.points) for line in lines))
        for (key, label), *lines in zip(SCORE_LINES.items(), *columns, strict=True)
        if key != "concealed" or state.rules.concealed_bonus
    ]
    running = (state.scores[team] + column.total for team, column in zip(teams, columns, strict=True))
    return (
        *found,
        Row(_("This round"), tuple(Line(column.total) for column in columns), True),
        Row(_("Match total"), tuple(map(Line, running)), True),
    )
