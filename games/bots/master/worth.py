"""What a round's lead is worth to the master: the points, and what they do to its chance of winning the match."""

import numpy as np

from games.engine.view import View

from .. import chances
from ..expert.judge import Option
from ..expert.network import Floats
from ..expert.stakes import stakes
from ..match_stakes import MATCH_POINTS, result
from ..simulation import simulation_of
from ..simulator import layout as at
from ..simulator.ahead import ENDED, LEAD, SCORES
from ..simulator.layout import Position
from ..simulator.score import on_table


class Worth:
    def __init__(self, view: View, seen: Position) -> None:
        rules = view.rules
        best_score = max(score + on_table(seen, at.team_at(seen, team)) for team, score in enumerate(view.scores))
        to_go = chances.points_to_go(rules, view.number, best_score)
        self.view = view
        self.lead = view.scores[view.team] - view.scores[view.next_team]
        self.spread = chances.spread(to_go, view.stock / len(rules.deck()), simulation_of(rules.game).fit)

    def _prospects(self, leads: Floats) -> Floats:
        """From 1 to -1, in a match that goes on."""
        return np.tanh((self.lead + leads) / self.spread / 2)

    def of_option(self, option: Option) -> float:
        decided = stakes(self.view, option)
        undecided = (1 - abs(decided)) * float(self._prospects(np.array(option.value)))
        return option.value + MATCH_POINTS * (decided + undecided)

    def of_results(self, results: Floats) -> Floats:
        """By deal and option."""
        leads = results[..., LEAD]
        prospects = self._prospects(leads)
        for deal, option in np.argwhere(results[..., ENDED]):
            scores = results[deal, option, SCORES : SCORES + self.view.rules.teams].tolist()
            prospects[deal, option] = result(self.view, scores) or prospects[deal, option]
        return leads + MATCH_POINTS * prospects
