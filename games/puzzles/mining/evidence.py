"""Testing the lessons' claims where they apply, and finding clear examples of those that hold."""

from collections import defaultdict
from math import ceil, sqrt
from random import Random
from statistics import fmean, stdev

from games.bots.mind import Play

from ..claims import CLAIMS
from ..collection import Collection, Evidence
from .rounds import Place
from .setting import puzzle_at
from .vetting import vet

# For each claim: in how many positions it is tested, each in so many deals, where play-outs are quick and where slow.
QUICK_TEST, SLOW_TEST = (150, 10), (70, 3)
EXAMPLES = 2
MARGIN = 100  # points, of an example


class ClaimTests:
    """They write into the collection. A claim that an earlier run tested keeps its evidence."""

    def __init__(self, collection: Collection, is_quick: bool, positions: int | None) -> None:
        self.collection = collection
        self.tested_earlier = set(collection.evidence)
        usual_positions, self.deals = QUICK_TEST if is_quick else SLOW_TEST
        self.positions = positions or usual_positions
        self.gains = defaultdict[str, list[float]](list)

    def _needs_evidence(self, claim: str) -> bool:
        return claim not in self.tested_earlier and len(self.gains[claim]) < self.positions

    def _needs_an_example(self, claim: str) -> bool:
        evidence = self.collection.evidence.get(claim)
        return bool(evidence and evidence.supports) and len(self.collection.examples(claim)) < EXAMPLES

    def unfinished(self) -> list[str]:
        return [claim for claim in CLAIMS if self._needs_evidence(claim) or self._needs_an_example(claim)]

    def test(self, claim: str, place: Place, rng: Random) -> bool:
        """Whether the position has a play on each side of the claim."""
        choice = place.choice
        if not CLAIMS[claim].is_met_in(choice.known):
            return False

        def verdict(play: Play) -> bool | None:
            return CLAIMS[claim].verdict(choice.outcome(play))

        best_by_verdict = {verdict(play): play for play in reversed(choice.plays)}
        if not best_by_verdict.keys() >= {True, False}:
            return False
        if self._needs_evidence(claim):
            leads = choice.adviser.played_out([best_by_verdict[True], best_by_verdict[False]], self.deals, 1, rng)
            self._note(claim, fmean(following - breaking for following, breaking in leads))
        if self._needs_an_example(claim) and verdict(choice.plays[0]):
            vetted = vet(choice, choice.plays, lambda plays: [lambda play: verdict(play) is not False], MARGIN, rng)
            is_clear = vetted and verdict(vetted.best)
            if vetted and is_clear and (found := puzzle_at(place, vetted, vetted.nearest_wrong.play, rng, claim=claim)):
                self.collection.entries.setdefault(found.id, found)
        return True

    def _note(self, claim: str, gain: float) -> None:
        gains = self.gains[claim]
        gains.append(gain)
        if len(gains) > 1:
            error = ceil(stdev(gains) / sqrt(len(gains)))
            self.collection.evidence[claim] = Evidence(len(gains), round(fmean(gains)), error)
