"""The coach's adviser in Samba. Its trials are played on the engine itself."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from games.bots.chances import Fit
from games.bots.mind import Play
from games.coach.advice.adviser import Adviser
from games.coach.advice.trial import Trial
from games.coach.merits.outcome import state_after
from games.engine.game import variant_of
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.scoring import round_scores
from games.engine.state import State
from games.engine.view import View, view_of

from .judge import Judge, Position

# From `python -m games.measure.coach --fit --rules samba`.
FIT = Fit(lead=1.0, outlook=1.14, floor=87, per_stock=909, per_point=41, still_to_score=1289)
# Advice that keeps the melds that were made is preferred, unless it is this many points worse.
NEAR = 12


def _play_on(state: State, seat: int, turns: int = 1) -> tuple[State, float]:
    """Until that seat's discard, so many turns of hers later. Also gives its team's expected lead by then."""
    rules = state.rules
    has_waited = False
    while state.phase != "over":
        has_waited = has_waited or state.turn != seat
        judge = Judge(view_of(state, state.turn))
        play = judge.best()
        turns -= has_waited and state.turn == seat and play.end.last == "discard"
        state = state_after(state, play.moves)
        if not turns:
            return state, play.value
    own, *others = (round_scores(state)[team] for team in rules.teams_from(rules.team_of(seat)))
    return state, own - fmean(others)


class SambaAdviser(Adviser):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.judge = Judge(view)

    def may_take(self) -> bool:
        return len(self.judge.starts()) > 1

    def priced(self, moves: Sequence[Move]) -> Play:
        return self.judge.price(moves)

    def finished(self, begun: Sequence[Move] = ()) -> Play:
        return self.judge.finished(begun) if begun else self.judge.best()

    def best(self, played: Play) -> Play:
        found = self.judge.best()
        *melds, last = played.moves
        if last.do != "discard" or found.end.last != "discard":
            return found
        position = self.judge.price(melds).end
        near = max((self.priced([*melds, move]) for move in self.judge.discards(position)), key=lambda one: one.value)
        return near if near.value + NEAR >= found.value else found

    def rivals(self, move: Move) -> Iterator[Play]:
        judge = self.judge
        moves = judge.starts() if self.view.phase == "draw" else judge.discards(judge.start)
        plays = [judge.price([one]) for one in moves]
        if move.do == "out" and self.view.phase == "play":
            plays.append(judge.finished())
        return iter(sorted(plays, key=lambda play: -play.value))

    def is_same(self, one: Play, other: Play) -> bool:
        likeness = variant_of(self.view.rules).likeness

        def gist(end: Position) -> tuple[object, ...]:
            lying = Counter(tuple(sorted(map(likeness, cards))) for cards in end.melds.values())
            books = [(book.rank, len(book.cards)) for book in end.books]
            return end.last, Counter(map(likeness, end.hand)), lying, sorted(books)

        return gist(one.end) == gist(other.end)

    def try_both(self, trial: Trial, plays: tuple[Play, Play], deals: int, rng: Random) -> None:
        view = self.view
        for _ in range(deals):
            world = self.judge.reading.imagined(rng)
            values = []
            for number, play in enumerate(plays):
                end, value = _play_on(state_after(world, play.moves), view.seat)
                values.append(value)
                takers = [view.rules.team_of(one.seat) for one in end.log[len(view.log) :] if one.kind == "take"]
                trial.note(
                    number,
                    pile_lost=bool(takers) and takers[0] != view.team,
                    pile_won=bool(takers) and takers[0] == view.team,
                    canasta=len(end.books[view.team]) > len(view.books[view.team]),
                    they_go_out=end.went_out is not None and not end.has_gone_out(view.team),
                )
            trial.gains.append(values[0] - values[1])

    def played_out(self, plays: Sequence[Play], deals: int, turns: int, rng: Random) -> list[list[float]]:
        seat = self.view.seat
        worlds = (self.judge.reading.imagined(rng) for _ in range(deals))
        return [[_play_on(state_after(world, play.moves), seat, turns)[1] for play in plays] for world in worlds]

    @staticmethod
    def outlooks(views: Sequence[View]) -> list[float]:
        return [judge.ours.worth(*judge.start[:4]) - judge.their_worths[0] for judge in map(Judge, views)]

    @staticmethod
    def fit(rules: Rules) -> Fit:
        return FIT
