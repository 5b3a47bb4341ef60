import json
import os
import sys
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots import arena
from games.engine.game import PRESETS
from games.engine.rules import STANDARD

FAULTS_SHOWN = 5


class Command(BaseCommand):
    help = "Play two bots against each other on duplicate deals."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        for side in "ab":
            parser.add_argument(side, help="a level, one of the cast, or a Python file with choose(view)")
        parser.add_argument("--matches", type=int, default=100)
        parser.add_argument("--seed", type=int, default=0)
        parser.add_argument("--rules", choices=[*PRESETS, *arena.MIXES], default=STANDARD.name)
        parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="processes; default: every core")
        parser.add_argument("--json", action="store_true", help="end with a line of JSON")

    def handle(self, *args: Any, a: str, b: str, matches: int, jobs: int, **options: Any) -> None:
        if matches < 1 or jobs < 1:
            raise CommandError("--matches and --jobs must be at least 1.")
        try:
            arena.team_of(a), arena.team_of(b)
        except ValueError as error:
            raise CommandError(error) from None
        started = time.perf_counter()
        playing = arena.play_matches((a, b), options["rules"], options["seed"], matches, min(jobs, matches))
        pause = 0.5 if sys.stderr.isatty() else 30  # A log keeps every redrawing of the bar.
        outcomes = list(tqdm(playing, total=matches, unit="match", leave=False, mininterval=pause))
        result = arena.summarise(outcomes, time.perf_counter() - started)
        for fault in [outcome.fault for outcome in outcomes if outcome.fault][:FAULTS_SHOWN]:
            self.stderr.write(f"Illegal move in {fault}")
        low, high = result["a_win_rate_95"]
        self.stdout.write(
            f"{a} won {result['a_wins']} of {matches}: {result['a_win_rate']:.1%} ({low:.1%} to {high:.1%})"
        )
        spread = " ({:+} to {:+})".format(*result["a_points_per_round_95"]) if result["a_points_per_round_95"] else ""
        self.stdout.write(f"Its lead per round: {result['a_points_per_round']:+}{spread}. Intervals are 95%.")
        times = "{} and {}, at most {} and {}".format(*result["ms_per_turn"], *result["longest_turn_ms"])
        self.stdout.write(f"Illegal moves: {result['illegal_moves']}. Milliseconds a turn: {times}.")
        counted = (f"{name.replace('_', ' ')} {of_a} and {of_b}" for name, (of_a, of_b) in result["per_round"].items())
        self.stdout.write(f"Per round: {', '.join(counted)}.")
        if options["json"]:
            self.stdout.write(json.dumps(result))
