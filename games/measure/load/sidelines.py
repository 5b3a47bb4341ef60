"""What goes on beside the live tables: matches over days with their letters, score pads and puzzles."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import cycle
from random import Random

from games.engine.game import PRESETS
from games.puzzles.collection import games_with_puzzles

from ..site import Site
from .by_post import DaysMatch, PostOffice
from .mixed_players import Reader
from .pads import PadKeeper
from .puzzles import Solver

BOTS = ("puffin", "raven", "magpie")
PUZZLES_EACH = 10


class Sidelines:
    def __init__(self, site: Site, read: Reader, seconds_between: float) -> None:
        """`seconds_between` is the mean time between a pad's rounds, and that which a puzzle takes."""
        self.site = site
        self.read = read
        self.office = PostOffice()
        self.pause = partial(Random(0).uniform, 0, 2 * seconds_between)
        self.days_presets = cycle(PRESETS.values())
        self.puzzle_presets = cycle(games_with_puzzles())
        self.days_matches: list[DaysMatch] = []
        self.pads: list[PadKeeper] = []
        self.solvers: list[Solver] = []

    async def keep_going(self, of_each: int, goes_on: Callable[[], bool]) -> None:
        async with asyncio.TaskGroup() as group:
            for _ in range(of_each):
                for keep in (self._keep_a_days_match, self._keep_a_pad, self._keep_a_solver):
                    group.create_task(keep(goes_on))
                await asyncio.sleep(self.pause() / of_each)

    async def _keep_a_days_match(self, goes_on: Callable[[], bool]) -> None:
        while goes_on():
            match = await self.read(partial(DaysMatch, self.site, self.office, next(self.days_presets), BOTS))
            self.days_matches.append(match)
            await match.play(self.read, goes_on)

    async def _keep_a_pad(self, goes_on: Callable[[], bool]) -> None:
        while goes_on():
            self.pads.append(keeper := await self.read(partial(PadKeeper, self.site)))
            await keeper.keep_score(self.pause, goes_on)

    async def _keep_a_solver(self, goes_on: Callable[[], bool]) -> None:
        while goes_on():
            self.solvers.append(solver := await self.read(partial(Solver, self.site, next(self.puzzle_presets))))
            await solver.solve(PUZZLES_EACH, self.pause, goes_on)

    def done(self) -> dict[str, int]:
        return {
            "moves_over_days": sum(len(match.made) for match in self.days_matches),
            "letters": len(self.office.copies),
            "letters_sent_again": sum(copies > 1 for copies in self.office.copies.values()),
            "pad_rounds": sum(keeper.saved for keeper in self.pads),
            "puzzles": sum(len(solver.solved) for solver in self.solvers),
        }

    def hitches(self) -> int:
        """What was refused, or had to be sent again."""
        on_the_web: list[PadKeeper | Solver] = [*self.pads, *self.solvers]
        repeated_moves = sum(match.repeats for match in self.days_matches)
        return repeated_moves + sum(one.refused + one.visitor.repeats for one in on_the_web)
