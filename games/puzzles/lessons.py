"""A lesson in strategy: a position for each claim that holds in the game, and then puzzles on its theme."""

from typing import NamedTuple

from .claims import CLAIMS
from .collection import Evidence, Puzzle, collection_of

TOPICS = tuple(dict.fromkeys(claim.theme for claim in CLAIMS.values()))
MOST_CLAIMS = 3
PUZZLES = 3


class Point(NamedTuple):
    claim: str
    evidence: Evidence
    example: Puzzle


class Lesson(NamedTuple):
    preset: str
    topic: str
    points: list[Point]
    puzzles: list[Puzzle]

    @property
    def steps(self) -> list[Puzzle]:
        return [*(point.example for point in self.points), *self.puzzles]


def lesson_on(topic: str, preset: str) -> Lesson | None:
    """Where the theme has few puzzles, the claims' other examples serve, with no help given."""
    collection = collection_of(preset)
    supported = [claim for claim, found in collection.evidence.items() if found.supports]
    taught = [claim for claim in CLAIMS if CLAIMS[claim].theme == topic and claim in supported]
    examples = [found for found in map(collection.examples, taught) if found][:MOST_CLAIMS]
    if not examples:
        return None
    points = [Point(first.claim, collection.evidence[first.claim], first) for first, *_ in examples]
    themed = sorted((puzzle for puzzle in collection.puzzles if puzzle.theme == topic), key=lambda one: one.rating)
    spare = [example for _, *others in examples for example in others]
    return Lesson(preset, topic, points, [*spare[:1], *themed, *spare[1:]][:PUZZLES])


def lessons_of(preset: str) -> list[Lesson]:
    return [lesson for topic in TOPICS if (lesson := lesson_on(topic, preset))]
