"""Rounds of self-play, and what is learned from them: TD(λ) on the options that each seat chose.

In some rounds one team is forgetful, so that the same network can play at club level. In others it also has a temper:
it is too keen to take, to meld or to go out, as many people are. Its own positions then teach nothing.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.simulation import simulation_of
from games.engine.game import GAMES
from games.engine.round import deal
from games.engine.rules import Rules

from ..compiled import simulator as compiled
from ..compiled import tables
from ..compiled.simulator import jit
from ..expert.network import Counts, Floats, Network
from ..simulator import layout as at
from ..simulator import score
from ..simulator.layout import RANKS, Position
from ..simulator.rows import RANK_COLUMNS, TABLE_COLUMNS
from ..variety import random_rules

TABLES = 96
LAMBDA = 0.5
REMEMBERED = 600_000
MOST_STEPS = 1500  # of a round
# Noise on every value, in points: mostly a little, so that near ties are all tried; seldom so much that anything is.
NOISES, NOISE_SHARES = (5.0, 90.0, 1500.0), (0.935, 0.055, 0.01)
TRUSTED = 50  # A choice that is further below the best one says nothing about the positions before it.
# Beside `Simulation.shares`: of any other preset, and of random house rules.
OTHER_SHARE, HOUSE_SHARE = 5, 14
FORGETFUL_SHARE, TEMPERED_SHARE = 0.1, 0.2
SEAT, STAGE, SAMPLE, BEST, CHOSEN = range(5)


class Samples(NamedTuple):
    ranks: Counts
    tables: Counts
    targets: Floats

    @classmethod
    def room_for(cls, count: int) -> "Samples":
        return cls(
            np.zeros((count, RANKS, len(RANK_COLUMNS)), np.int8),
            np.zeros((count, len(TABLE_COLUMNS)), np.int16),
            np.zeros((count, 3), np.float32),
        )


class SelfPlay:
    def __init__(self, game: str, seed: int, table_count: int = TABLES) -> None:
        self.game = game
        self.rng = Random(seed)
        self.np_rng = np.random.default_rng(seed)
        self.memory = Samples.room_for(REMEMBERED)
        self.seen = 0
        self.rounds = 0
        self.waiting = Samples.room_for(table_count * MOST_STEPS)
        self.log, self.logged = np.zeros((table_count, MOST_STEPS, 5), np.float32), np.zeros((table_count, 2), np.int64)
        self.tempers = np.zeros((table_count, at.OVER + 1), np.float32)  # team 1's liking for each stage, and for wilds
        self.positions = compiled.no_positions()
        for table in range(table_count):
            self.positions.append(self._deal(table))

    def _rules(self) -> Rules:
        presets = GAMES[self.game].presets
        shares = [simulation_of(self.game).shares.get(rules.name, OTHER_SHARE) for rules in presets]
        return self.rng.choices([*presets, None], [*shares, HOUSE_SHARE])[0] or random_rules(self.rng, self.game)

    def _deal(self, table: int) -> Counts:
        rng = self.rng
        rules = self._rules()
        deck = list(rules.deck())
        self.np_rng.shuffle(deck)
        scores = rng.choices([-100, 0, rules.openings[-2][0], rules.openings[-1][0]], [1, 14, 9, 11], k=rules.teams)
        pos = tables.seated(deal(rules, deck, rng.randrange(rules.players), scores, rng.randint(1, 4)))
        lot = rng.random()
        temper = self.tempers[table]
        temper[:] = 0
        if lot < TEMPERED_SHARE:
            temper[at.TAKEN], temper[at.MELDED] = rng.uniform(1, 500), rng.uniform(0, 150)
            temper[at.OUT], temper[at.OVER] = rng.uniform(0, 1000), -rng.uniform(0, 500)
        if lot < TEMPERED_SHARE + FORGETFUL_SHARE:
            for seat in range(1, rules.players, rules.teams):
                pos[at.seat_at(seat) + at.FORGETFUL], pos[at.seat_at(seat) + at.AVOIDS] = 1, at.SEVENTH | at.GIFT
        return pos

    def step(self, network: Network) -> None:
        """One decision at every table."""
        priced = tables.price(network, self.positions)
        count = len(self.tempers)
        noises = self.np_rng.choice(NOISES, count, p=NOISE_SHARES)
        felt = _felt(priced.steps, priced.values, self.np_rng.standard_normal(len(priced.values)), noises, self.tempers)
        picks, bests = tables.best_of(priced.steps, felt, count), tables.best_of(priced.steps, priced.values, count)
        _record(*priced, picks, bests, self.tempers, self.log, self.logged, *self.waiting[:2])
        for table in tables.advance(self.positions, priced.steps, picks):
            log, first = self.log[table, : self.logged[table, 0]], table * MOST_STEPS
            made = slice(first, first + self.logged[table, 1])
            _set_targets(self.positions[table], log, self.waiting.targets[made])
            places = np.arange(self.seen, self.seen + made.stop - first) % REMEMBERED
            for kept, new in zip(self.memory, self.waiting, strict=True):
                kept[places] = new[made]
            self.seen = self.seen + len(places)
            self.rounds = self.rounds + 1
            self.logged[table] = 0
            self.positions[table] = self._deal(table)

    def batch(self, size: int) -> tuple[Counts, Counts, Floats]:
        window = min(self.seen, REMEMBERED, 30_000 + self.seen // 6)
        places = (self.seen - 1 - self.np_rng.integers(window, size=size)) % REMEMBERED
        ranks, rows, targets = (array[places] for array in self.memory)
        return ranks.reshape(size * RANKS, -1), rows, targets


@jit
def _felt(steps: list[Position], values: Floats, normal: Floats, noises: Floats, tempers: Floats) -> Floats:
    felt = values.copy()
    for place, option in enumerate(steps):
        table = option[at.OWNER]
        felt[place] += normal[place] * noises[table]
        if option[at.TURN] % option[at.SIDES] == 1:
            wild = option[at.STAGE] == at.DISCARDED and option[at.TOP] in (at.TWO, at.JOKER)
            felt[place] += tempers[table, at.OVER if wild else option[at.STAGE]]
    return felt


@jit
def _record(
    steps: list[Position], judged: list[Position], values: Floats, ranks: Counts, numbers: Counts, rows: Counts,
    picks: Counts, bests: Counts, tempers: Floats, log: Floats, logged: Counts, kept_ranks: Counts, kept_rows: Counts,
) -> None:  # fmt: skip
    for table, place in enumerate(picks):
        option, entry = steps[place], log[table, logged[table, 0]]
        logged[table, 0] += 1
        entry[SEAT], entry[STAGE], entry[SAMPLE] = option[at.TURN], option[at.STAGE], -1
        entry[BEST], entry[CHOSEN] = values[bests[table]], values[place]
        tempered = option[at.TURN] % option[at.SIDES] == 1 and tempers[table, at.TAKEN] > 0
        if judged[place][at.STAGE] == option[at.STAGE] and not tempered:
            entry[SAMPLE], kept = logged[table, 1], table * MOST_STEPS + logged[table, 1]
            logged[table, 1] += 1
            for column in range(rows.shape[1]):
                kept_rows[kept, column] = rows[place, column]
            for rank in range(RANKS):
                for column in range(ranks.shape[1]):
                    kept_ranks[kept, rank, column] = min(127, ranks[numbers[place * RANKS + rank], column])


@jit
def _set_targets(end: Position, log: Floats, targets: Floats) -> None:
    returns = [float(score.lead(end, seat)) for seat in range(end[at.PLAYERS])]
    taker, next_takes = -1, 0
    for step in range(len(log) - 1, -1, -1):
        entry = log[step]
        seat = int(entry[SEAT])
        sample = int(entry[SAMPLE])
        regret = entry[BEST] - entry[CHOSEN]
        if sample >= 0:
            targets[sample, 0] = returns[seat]
            targets[sample, 1] = next_takes if entry[STAGE] == at.DISCARDED else 0
            targets[sample, 2] = 0.0 if taker < 0 else 0.5 if at.team_at(end, taker) == at.team_at(end, seat) else -0.5
        trust = 0.0 if regret > TRUSTED else LAMBDA if entry[STAGE] == at.DISCARDED else 1.0
        returns[seat] = trust * (returns[seat] + regret) + (1 - trust) * entry[BEST]
        next_takes = int(entry[STAGE] == at.TAKEN)
        taker = seat if next_takes else taker
