"""Going through rounds that bots play, for puzzles and for the lessons."""

from collections import Counter
from functools import partial
from random import Random

from games.bots.levels import beginner
from games.coach.advice.adviser import adviser_of
from games.engine.rules import Rules

from ..collection import Collection, Puzzle
from .evidence import ClaimTests
from .rounds import Place, places, played
from .setting import puzzle_at, solves, theme_for
from .vetting import ideas_in, vet

MARGIN = 110  # points, by which every play without the answer's idea must trail
EASY = 20  # puzzles, beside those that are asked for
MOST_OF_A_THEME = 0.25
PUZZLES_A_ROUND = 3  # each of another seat, and of another theme
BEGINNERS_TRIES = 3


class Mine:
    """It adds to a collection, so that the puzzles which people have met stay."""

    def __init__(self, rules: Rules, collection: Collection, wanted: int, positions: int | None = None) -> None:
        self.rules, self.collection, self.wanted = rules, collection, wanted
        self.claim_tests = ClaimTests(collection, adviser_of(rules).plays_out_quickly(), positions)

    @property
    def count(self) -> int:
        return sum(not puzzle.is_easy for puzzle in self.collection.puzzles)

    def work_a_round(self) -> None:
        """It gives each claim one position at most."""
        rng = Random(f"{self.rules.name}/{self.collection.rounds}")
        claims = self.claim_tests.unfinished()
        by_seat = dict[int, Puzzle]()
        for place in places(played(self.rules, rng), rng):
            claims = [claim for claim in claims if not self.claim_tests.test(claim, place, rng)]
            seat = place.choice.view.seat
            taken = {puzzle.theme for puzzle in by_seat.values()}
            if len(by_seat) < PUZZLES_A_ROUND and seat not in by_seat and (found := self._puzzle(place, taken, rng)):
                by_seat[seat] = self.collection.entries.setdefault(found.id, found)
        self.collection = self.collection._replace(rounds=self.collection.rounds + 1)

    def _full_themes(self, is_easy: bool) -> set[str] | None:
        """None if there are enough puzzles of that kind."""
        themes = Counter(puzzle.theme for puzzle in self.collection.puzzles if puzzle.is_easy == is_easy)
        wanted = EASY if is_easy else self.wanted
        if themes.total() >= wanted:
            return None
        return {theme for theme, count in themes.items() if count >= MOST_OF_A_THEME * wanted}

    def _puzzle(self, place: Place, taken: set[str], rng: Random) -> Puzzle | None:
        choice = place.choice
        if self.count >= self.wanted:
            return None
        beginners = choice.play_of(beginner)
        is_easy = choice.adviser.is_same(choice.advised, beginners)
        full = self._full_themes(is_easy)
        if full is None:
            return None
        unwanted = {"", *full, *taken}
        if not is_easy:
            is_near = choice.advised.value - beginners.value < MARGIN
            if is_near or theme_for(choice, choice.advised, beginners) in unwanted:
                return None
        vetted = vet(choice, choice.distinct([*choice.plays, beginners]), partial(ideas_in, choice), MARGIN, rng)
        if not vetted or vetted.idea(beginners) != is_easy:
            return None
        tempting = vetted.nearest_wrong.play if is_easy else beginners
        tries = (choice.play_of(beginner, seed) for seed in range(BEGINNERS_TRIES))
        if any(solves(choice, vetted, play) != is_easy for play in tries):
            return None
        if theme_for(choice, vetted.best, tempting) in unwanted:
            return None
        return puzzle_at(place, vetted, tempting, rng, is_easy)
