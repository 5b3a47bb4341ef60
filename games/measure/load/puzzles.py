"""Somebody who answers one puzzle after another, and always rightly."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus

from django.urls import reverse

from games.models import PuzzleTry
from games.puzzles.collection import SEAT, Puzzle, collection_of

from ..site import Site
from .mixed_players import MixedTable
from .stored import logged_in
from .web import MOST_TRIES, SECONDS_FOR_A_MOVE, Visitor


class Solver:
    def __init__(self, site: Site, preset: str) -> None:
        self.site = site
        self.preset = preset
        self.user, self.session = logged_in()
        self.visitor = Visitor(site.port, f"sessionid={self.session}")
        self.solved: list[str] = []
        self.refused = 0

    async def solve(self, count: int, pause: Callable[[], float], goes_on: Callable[[], bool]) -> None:
        """From a place in the collection that is their own."""
        puzzles = collection_of(self.preset).puzzles
        for number in range(count):
            if goes_on():
                await self._answer(puzzles[(self.user.pk * count + number) % len(puzzles)], pause())

    async def _answer(self, puzzle: Puzzle, seconds: float) -> None:
        address = (await self.visitor.ask(reverse("puzzle", args=[self.preset, puzzle.id]), {})).location
        await self.visitor.ask(address)
        match_id = address.strip("/").rpartition("/")[2]
        table = MixedTable(self.site.url, match_id, {SEAT: self.session})
        try:
            await asyncio.sleep(seconds)
            for count, move in enumerate(puzzle.plays[0].moves, len(puzzle.lead_up)):
                await table.make(SEAT, (1, count), move, SECONDS_FOR_A_MOVE, MOST_TRIES)
            answer = await self.visitor.ask(reverse("puzzle_result", args=[match_id]), {})
        finally:
            table.leave()
        if answer.status == HTTPStatus.OK:
            self.solved.append(puzzle.id)
        else:
            self.refused += 1

    def is_as_acknowledged(self) -> bool:
        stored = PuzzleTry.objects.filter(user=self.user, was_right_at_first=True).values_list("puzzle", flat=True)
        return not self.refused and sorted(stored) == sorted(self.solved)
