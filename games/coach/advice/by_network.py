"""The adviser of the games that have a value network."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from games.bots.chances import Fit
from games.bots.expert.judge import Option, play_on, values_of
from games.bots.expert.mind import routine
from games.bots.expert.network import trained
from games.bots.expert.plays import Situation, after, is_same
from games.bots.master.playouts import is_compiled, playouts_of
from games.bots.master.reading import odds_of
from games.bots.mind import Play
from games.bots.simulation import simulation_of
from games.bots.simulator import layout as at
from games.bots.simulator import score, turn
from games.bots.simulator.ahead import LEAD
from games.bots.simulator.cards import top_card
from games.bots.simulator.convert import seen_from
from games.bots.simulator.imagine import imagined
from games.bots.simulator.layout import Position
from games.bots.simulator.options import may_take
from games.bots.simulator.special_hands import special_hand
from games.coach.merits.rule import Merit
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.view import View

from .adviser import Adviser
from .trial import Trial


def _canastas(pos: Position, team: int) -> int:
    return pos[team + at.CLEAN] + pos[team + at.DIRTY] + pos[team + at.ALL_WILD]


def begun(world: Position, play: Play) -> Position:
    pos = after(world, play.moves)
    turn.settle(pos)
    return pos


class NetworkAdviser(Situation, Adviser):
    def may_take(self) -> bool:
        return may_take(self.start)

    def rivals(self, move: Move) -> Iterator[Play]:
        choices = self.choices()
        if move.do == "meld":  # What matters is that it melds at all.
            choices = [option for option in choices if option.step[at.STAGE] != at.MELDED]
        elif move.do == "discard":
            choices.sort(key=lambda option: option.step[at.STAGE] == at.MELDED)
        return (self.finished(first=option) for option in choices)

    def is_same(self, one: Play, other: Play) -> bool:
        return is_same(one, other)

    def routine_reason(self) -> Merit | None:
        move = routine(self.view)
        if move is None:
            return None
        return {"code": "three"} if move.do == "three" else {"code": "special", "points": special_hand(self.start)}

    def try_both(self, trial: Trial, plays: tuple[Play, Play], deals: int, rng: Random) -> None:
        start = self.start
        seat = start[at.TURN]
        us = start[at.US]
        turns = start[start[at.ME] + at.TURNS]
        worlds = [begun(world, play) for world in (imagined(start, rng) for _ in range(deals)) for play in plays]
        values = dict[int, float]()
        takers = dict[int, int]()

        def stops(number: int, option: Option) -> bool:
            pos = option.step
            if pos[at.STAGE] == at.TAKEN:
                takers.setdefault(number, pos[at.US])
            if pos[at.TURN] == seat and pos[at.STAGE] == at.DISCARDED and pos[pos[at.ME] + at.TURNS] > turns:
                values[number] = option.value
            return number in values

        play_on(self.network, worlds, stops)
        leads = [values[number] if number in values else score.lead(end, seat) for number, end in enumerate(worlds)]
        trial.gains.extend(one - other for one, other in zip(leads[::2], leads[1::2], strict=True))
        for number, end in enumerate(worlds):
            taker = us if plays[number % 2].end[at.STAGE] == at.TAKEN else takers.get(number)
            trial.note(
                number % 2,
                pile_lost=taker not in (us, None),
                pile_won=taker == us,
                canasta=_canastas(end, us) > _canastas(start, us),
                they_go_out=bool(end[at.WENT_OUT]) and end[at.US] != us,
            )

    def played_out(self, plays: Sequence[Play], deals: int, turns: int, rng: Random) -> list[list[float]]:
        dealer = np.random.default_rng(rng.getrandbits(64))
        ends = [play.end for play in plays]
        played = playouts_of(self.view.rules.game).played(ends, odds_of(self.start), deals, turns, dealer)
        leads: list[list[float]] = played.results[..., LEAD].tolist()
        return leads

    @staticmethod
    def plays_out_quickly() -> bool:
        return is_compiled()

    @staticmethod
    def outlooks(views: Sequence[View]) -> list[float]:
        ends = list(map(seen_from, views))
        for number, pos in enumerate(ends):
            pos[at.OWNER], pos[at.STAGE], pos[at.TOP] = number, at.DISCARDED, top_card(pos)
        return values_of(trained(views[0].rules.game), ends) if views else []

    @staticmethod
    def fit(rules: Rules) -> Fit:
        return simulation_of(rules.game).fit
