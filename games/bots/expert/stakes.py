"""Choosing among the network's options with the match in mind."""

from collections.abc import Callable

from games.engine.view import View

from ..match_stakes import MATCH_POINTS, MEAN_CARD, likely_result
from ..simulator import layout as at
from ..simulator import score
from ..simulator.turn import ends_round
from .judge import Option

GREAT_CANASTA = 1500  # of sevens, aces or wild cards


def stakes(view: View, option: Option) -> float:
    """The likely result, from 1 to -1, if the option ends the round."""
    pos = option.judged
    if not ends_round(pos):
        return 0
    rules = view.rules

    def unseen(team: int) -> int:
        blocks = (at.seat_at(seat) for seat in range(team, rules.players, rules.teams) if seat != view.seat)
        return sum(pos[block + at.HAND_SIZE] + pos[block + at.RESERVE_SIZE] for block in blocks)

    scores = [score.on_table(pos, at.team_at(pos, team)) - MEAN_CARD * unseen(team) for team in range(rules.teams)]
    ours = score.on_table(pos, pos[at.US]) if pos[at.SHOWN] else scores[view.team]
    ours -= score.in_hand(pos, view.seat, 0)
    known = {view.team: ours, view.next_team: ours - option.value}
    return likely_result(view, [known.get(team, guess) for team, guess in enumerate(scores)])


def _banks(view: View, option: Option) -> int:
    """The bonuses on the team's table after it."""
    return option.step[at.team_at(option.step, view.seat) + at.BONUS]


def prudent(view: View, options: list[Option]) -> list[Option]:
    """Some canastas are not left for later, whatever a network thinks of a position that it has seldom met."""
    rules = view.rules
    least = min(_banks(view, option) for option in options)
    is_last_turn = not rules.play_on_without_stock and view.stock <= (rules.players - 1) * rules.cards_drawn
    pressing = least + (1 if is_last_turn else GREAT_CANASTA)
    if any(option.step[at.STAGE] == at.MELDED and _banks(view, option) >= pressing for option in options):
        return [option for option in options if _banks(view, option) >= pressing or option.step[at.STAGE] >= at.OUT]
    return options


def best_for_the_match(
    view: View, options: list[Option], liking: Callable[[Option], float] = lambda option: 0
) -> Option:
    def worth(option: Option) -> float:
        return option.value + liking(option) + MATCH_POINTS * stakes(view, option)

    return max(prudent(view, options), key=worth)
