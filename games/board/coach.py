"""A stored review, ready for the replay page."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.engine.cards import Card
from games.engine.moves import parse_move
from games.models import Match, Review, Seat
from games.words.coach import because
from games.words.events import advice

from .charts import line_chart

LESSONS = 3


class Remark(NamedTuple):
    round: int
    move: int
    loss: int
    do: str
    cards: list[Card]
    advice: str
    reason: str

    @property
    def before(self) -> int:
        """The position in which the decision was made."""
        return self.move - 1


def verdict(review: Review, match: Match, seats: list[Seat], sides: list[str], team: int) -> dict[str, Any]:
    """`sides` names `team` first."""
    names, remarks, labels = [seat.label for seat in seats], [], {}
    chances: list[float] = []
    for number, one in enumerate(review.rounds, 1):
        labels[len(chances)] = str(number)
        chances += one["chances"]
        for note in one["notes"]:
            better = parse_move(note["better"])
            reason = because(note["reason"], names)
            remarks.append(Remark(number, note["move"], note["loss"], better.do, better.cards, advice(better), reason))
    if match.ending == Match.Ending.SCORE:
        chances.append(float(match.winner == 0))
    ours = [100 * (1 - chance if team else chance) for chance in chances]
    lines = [(sides[0], ours), (sides[1], [100 - chance for chance in ours])]
    return {
        "remarks": remarks,
        "lessons": sorted(remarks, key=lambda remark: -remark.loss)[:LESSONS],
        "judged": sum(one["judged"] for one in review.rounds),
        "chart": line_chart(_("Chance of winning, round by round"), lines, labels, "%") if chances else None,
    }
