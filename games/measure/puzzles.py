"""Checking the puzzles against real scores: `python -m games.measure.puzzles --rules R`.

Each answer and its most tempting mistake are played to the round's end, in deals that mining never used.
"""

import argparse
import json
from collections import Counter
from random import Random
from statistics import fmean

from games.bots.master.playouts import TO_THE_END
from games.coach.advice.adviser import adviser_for
from games.engine.presets import usual_sizes
from games.puzzles.collection import Puzzle, collection_of

from .playouts import with_error


def gain(puzzle: Puzzle, deals: int) -> float:
    adviser = adviser_for(puzzle.view)
    plays = [adviser.priced(puzzle.plays[place].moves) for place in (0, puzzle.tempting)]
    leads = adviser.played_out(plays, deals, TO_THE_END, Random(f"checking {puzzle.id}"))
    return fmean(best - tempting for best, tempting in leads)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=usual_sizes(), required=True)
    parser.add_argument("--deals", type=int, default=24, help="for each puzzle")
    args = parser.parse_args()
    puzzles = collection_of(args.rules).puzzles
    figures = {
        "puzzles": len(puzzles),
        "themes": Counter(puzzle.theme for puzzle in puzzles),
        "claimed": round(fmean(puzzle.plays[puzzle.tempting].loss for puzzle in puzzles)),
        "found": with_error([gain(puzzle, args.deals) for puzzle in puzzles]),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
