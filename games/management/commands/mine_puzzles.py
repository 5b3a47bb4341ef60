import json
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from games.engine.game import PRESETS
from games.engine.presets import usual_sizes
from games.puzzles import collection
from games.puzzles.claims import CLAIMS
from games.puzzles.lessons import TOPICS
from games.puzzles.mining.mine import Mine

SAVE_EVERY = 20  # rounds


class Command(BaseCommand):
    help = "Find puzzles in bots' play, test the lessons' claims, and add both to a game's collection."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rules", choices=usual_sizes(), required=True)
        parser.add_argument("--puzzles", type=int, default=200, help="in all, beside the easy ones")
        parser.add_argument("--most-rounds", type=int, default=5000, help="to play in this run")
        parser.add_argument("--retest", nargs="+", choices=TOPICS, default=[], help="lessons whose claims start afresh")
        parser.add_argument("--positions", type=int, help="in which each claim is tested")
        parser.add_argument("--out", type=Path, help="default: the collection that the site uses")

    def handle(self, *args: Any, rules: str, puzzles: int, most_rounds: int, out: Path | None, **options: Any) -> None:
        path = out or collection.path_of(rules)
        afresh = {key for key, claim in CLAIMS.items() if claim.theme in options["retest"]}
        mine = Mine(PRESETS[rules], collection.read(path).without(afresh), puzzles, options["positions"])
        with tqdm(total=puzzles, unit="puzzle", leave=False, mininterval=20) as progress:
            for _ in range(most_rounds):
                if mine.count >= puzzles and afresh.isdisjoint(mine.claim_tests.unfinished()):
                    break
                mine.work_a_round()
                progress.update(mine.count - progress.n)
                if mine.collection.rounds % SAVE_EVERY == 0:
                    collection.write(mine.collection, path)
        found = mine.collection
        collection.write(found, path)
        figures = {
            "rounds": found.rounds,
            "puzzles": len(found.puzzles),
            "themes": Counter(puzzle.theme for puzzle in found.puzzles),
            "claims": {claim: [*evidence, len(found.examples(claim))] for claim, evidence in found.evidence.items()},
        }
        self.stdout.write(json.dumps(figures))
