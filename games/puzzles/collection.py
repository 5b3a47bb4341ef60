"""The mined puzzles of each game, and what play-outs found of the lessons' claims. They ship as files."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from games.engine.game import PRESETS
from games.engine.history import History
from games.engine.moves import Move, parse_move
from games.engine.presets import usual_sizes
from games.engine.round import deal
from games.engine.state import State
from games.engine.view import View, view_of

FOLDER = Path(__file__).with_name("mined")
SEAT = 0  # the solver's
# A gain of so many standard errors supports a claim. It is more than two, since many claims are tested.
SUPPORTED = 2.5
FEWEST_POSITIONS = 20

Json = dict[str, Any]


class Tried(NamedTuple):
    moves: tuple[Move, ...]
    loss: int  # against the best, in play-outs


class Puzzle(NamedTuple):
    id: str  # a digest of the position
    preset: str
    number: int  # of the round
    scores: list[int]
    dealer: int
    deck: str
    moves: str  # that lead to the position, as JSON, which is small until it is needed
    tried: str  # likewise: the plays and their losses, the best first
    tempting: int  # the place among those of the play that the reason sets the best against
    reason: Json
    theme: str
    rating: int
    is_easy: bool  # A beginner bot solves it.
    claim: str  # If it has one it is that claim's example in a lesson, and no puzzle.
    confirmed: list[int]  # in fresh deals: the gain over the nearest wrong answer, its standard error, and the deals

    @property
    def start(self) -> State:
        return deal(PRESETS[self.preset], self.deck.split(), self.dealer, self.scores, self.number)

    @property
    def lead_up(self) -> list[Move]:
        return list(map(parse_move, json.loads(self.moves)))

    @property
    def state(self) -> State:
        return History(self.start, self.lead_up).state

    @property
    def view(self) -> View:
        return view_of(self.state, SEAT)

    @property
    def plays(self) -> list[Tried]:
        return [Tried(tuple(map(parse_move, moves)), loss) for moves, loss in json.loads(self.tried)]


class Evidence(NamedTuple):
    """What the best play that follows a claim gained over the best that does not, where the claim applied."""

    positions: int
    gain: int
    error: int

    @property
    def supports(self) -> bool:
        return self.positions >= FEWEST_POSITIONS and self.gain > SUPPORTED * self.error


class Collection(NamedTuple):
    entries: dict[str, Puzzle]  # by id, in the order of finding
    evidence: dict[str, Evidence]  # by claim
    rounds: int = 0  # how many have been mined, and so the seed of the next

    @property
    def puzzles(self) -> list[Puzzle]:
        return [puzzle for puzzle in self.entries.values() if not puzzle.claim]

    def examples(self, claim: str) -> list[Puzzle]:
        return [puzzle for puzzle in self.entries.values() if puzzle.claim == claim]

    def without(self, claims: set[str]) -> "Collection":
        """Neither their evidence nor their examples."""
        entries = {key: puzzle for key, puzzle in self.entries.items() if puzzle.claim not in claims}
        return Collection(entries, {key: one for key, one in self.evidence.items() if key not in claims}, self.rounds)


def path_of(preset: str) -> Path:
    return FOLDER / f"{preset}.json.gz"


def read(path: Path) -> Collection:
    if not path.exists():
        return Collection({}, {})
    stored = json.loads(gzip.decompress(path.read_bytes()))
    entries = {entry["id"]: Puzzle(**entry) for entry in stored["entries"]}
    evidence = {claim: Evidence(**found) for claim, found in stored["evidence"].items()}
    return Collection(entries, evidence, stored["rounds"])


def write(collection: Collection, path: Path) -> None:
    stored = {
        "entries": [puzzle._asdict() for puzzle in collection.entries.values()],
        "evidence": {claim: found._asdict() for claim, found in collection.evidence.items()},
        "rounds": collection.rounds,
    }
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(gzip.compress(json.dumps(stored).encode(), mtime=0))
    unfinished.replace(path)


@cache
def collection_of(preset: str) -> Collection:
    return read(path_of(preset))


def games_with_puzzles() -> list[str]:
    return [preset for preset in usual_sizes() if path_of(preset).exists()]
