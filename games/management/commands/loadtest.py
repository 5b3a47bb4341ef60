from typing import Any

from django.core.management.base import CommandError

from games.measure.load.crowds import CROWDS
from games.measure.scratch import Measurement


class Command(Measurement):
    help = "Play real matches over real sockets against a scratch server on loopback, and measure it."
    job = "games.measure.load.load_run.run"
    numbers = {
        "tables": (400, 1, 2000, "tables of four"),
        "rate": (100, 1, 2000, "moves a second, over all tables"),
        "seconds": (30, 1, 1800, "how long to measure"),
        "experts": (0, 0, 1000, "further tables of four expert bots, at the fast pace"),
        "last_round": (0, 0, 1, "1 starts every match in its last round"),
        "servers": (1, 1, 4, "server processes; with more than one, every move goes through Redis"),
        "spread": (0, 0, 1, "1 spreads each table's seats over the servers; 0 leaves all but the first idle"),
        "workers": (1, 1, 16, "workers of each server, among which it divides the tables"),
        "mix": (0, 0, 1, "1 plays every game, mostly with bots, beside reviews, matches over days, pads and puzzles"),
        "master": (1, 0, 1, "0 leaves the master out of the mix's bots"),
        "percent": (100, 1, 100, "the size of what --during does"),
    }
    choices = {"during": (("nothing", "all", *CROWDS), "measure the moves while this goes on, in place of the ratio")}

    def handle(self, *args: Any, postgres: bool, **options: Any) -> None:
        if max(options["servers"], options["workers"]) > 1 and not postgres:
            raise CommandError("Several servers need Redis to tell each other of moves: add --postgres.")
        self.unused = {"during", "percent", "mix", "master"}
        if options["during"] != "nothing":
            self.job, self.unused = "games.measure.load.crowds.run", self.numbers.keys() - {"tables", "rate", "percent"}
        elif options["mix"]:
            self.job = "games.measure.load.mix.run"
            self.unused = {"during", "percent", "mix", "experts", "last_round", "servers", "spread"}
        super().handle(*args, postgres=postgres, **options)
