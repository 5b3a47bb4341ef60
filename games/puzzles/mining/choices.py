"""One decision, with every play that a sensible person might make there."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from random import Random

from games.bots.mind import Play
from games.coach.advice.adviser import adviser_for
from games.coach.advice.causes import is_legal
from games.coach.advice.remarks import play_of
from games.coach.merits.knowledge import Knowledge
from games.coach.merits.outcome import Outcome, state_after
from games.engine.game import Bot
from games.engine.moves import DRAW, Move
from games.engine.plans import way_out
from games.engine.state import State
from games.engine.view import view_of

from ..answers import melded

RIVALS = 12
MOST_SETS_OF_MELDS = 6
DISCARDS_AFTER_OTHER_MELDS = 2


class Choice:
    def __init__(self, state: State) -> None:
        self.state = state
        self.view = view_of(state, state.turn)
        self.adviser = adviser_for(self.view)
        self.known = Knowledge(self.view)

    @property
    def is_open(self) -> bool:
        """Whether there is something to decide, with no move of routine in the way."""
        if self.view.phase == "draw":
            return bool(self.view.stock) and self.adviser.may_take()
        return self.view.phase == "play" and not self.known.variant.own_moves(self.view)

    def play_of(self, bot: Bot, seed: int = 0) -> Play:
        moves = play_of(bot, self.state, Random(seed))
        return self.adviser.priced([move._replace(ask=False) for move in moves])

    def outcome(self, play: Play) -> Outcome:
        return Outcome(self.known, play.moves)

    @cached_property
    def advised(self) -> Play:
        return self.adviser.finished()

    @cached_property
    def plays(self) -> list[Play]:
        """The adviser's best first."""
        if self.view.phase == "draw":
            return self.distinct([self.advised, *self.adviser.rivals(DRAW)])
        out = way_out(self.view)
        whole = [self.advised, *islice(self.adviser.rivals(Move("out")), RIVALS)]
        whole += [self.adviser.priced([out])] if out else []
        return self.distinct([*whole, *self._with_each_discard(whole)])

    def distinct(self, plays: Iterable[Play]) -> list[Play]:
        found = list[Play]()
        for play in sorted(plays, key=lambda play: -play.value):
            if not any(self.adviser.is_same(play, other) for other in found):
                found.append(play)
        return found

    def _with_each_discard(self, whole: Sequence[Play]) -> Iterator[Play]:
        """Every discard after the best melds, and the best few after no meld, after fewer, and after others."""
        staying = [play.moves[:-1] for play in whole if play.moves[-1].do == "discard"]
        best = staying[0] if staying else ()
        sets = [best, (), *(best[:place] + best[place + 1 :] for place in range(len(best))), *staying]
        by_cards = {frozenset(melded(self.view.rules, melds).items()): melds for melds in sets}
        for number, melds in enumerate(islice(by_cards.values(), MOST_SETS_OF_MELDS)):
            if is_legal(self.known, melds):
                plays = sorted(self._discards_after(melds), key=lambda play: -play.value)
                yield from plays[:DISCARDS_AFTER_OTHER_MELDS] if number else plays

    def _discards_after(self, melds: Sequence[Move]) -> Iterator[Play]:
        variant = self.known.variant
        after = view_of(state_after(self.known.state, melds), self.view.seat)
        for card in {variant.likeness(card): card for card in variant.discards(after)}.values():
            moves = [*melds, Move("discard", card=card)]
            if is_legal(self.known, moves):
                yield self.adviser.priced(moves)
