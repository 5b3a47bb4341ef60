"""The simulator, compiled."""

import hashlib
import inspect
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable
from platformdirs import user_cache_path

from ..expert.network import Counts
from ..simulator import (
    ahead,
    batch,
    cards,
    dealing,
    emptying,
    layout,
    melding,
    openings,
    options,
    rows,
    score,
    special_hands,
    turn,
)
from ..simulator.layout import Position
from ..simulator.marks import USING_LISTS

MODULES = layout, cards, melding, openings, emptying, score, special_hands, options, turn, rows, batch, dealing, ahead


def _cache_folder() -> Path:
    """Compiling takes half a minute. Numba notices a change only in a function's own file, so this names them all."""
    files = [*map(Path, map(inspect.getfile, MODULES)), *sorted(Path(__file__).parent.glob("*.py"))]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("canasta")) / digest[:16]


def _allow_in_compiled_code(module: ModuleType) -> None:
    for _, function in inspect.getmembers(module, inspect.isfunction):
        if function.__module__ == module.__name__:
            # Counting references to the position costs more than most of these functions do.
            register_jitable(_nrt=function in USING_LISTS)(function)


numba.config.CACHE_DIR = str(_cache_folder())  # type: ignore[attr-defined]
jit: Callable[[Any], Any] = numba.njit(fastmath=True, error_model="numpy", cache=True)
for _module in MODULES:
    _allow_in_compiled_code(_module)
list_first, list_melds = jit(batch.list_first), jit(batch.list_melds)
_POSITION = numba.int16[::1]


@jit
def no_positions() -> Any:
    return numba.typed.List.empty_list(_POSITION)


@jit
def _append(positions: list[Position], pos: Position) -> None:
    positions.append(pos)


def listed(positions: Sequence[Position | Counts]) -> Any:
    """Copies of them, as compiled code takes them."""
    found = no_positions()
    for pos in positions:
        _append(found, np.array(pos, np.int16))
    return found


def _stacker(width: int) -> Any:
    """A row mixes short and long integers. Declaring it makes them alike, so that a loop can walk it."""

    def stacked(tuples: list[rows.Row]) -> Counts:
        array = np.empty((len(tuples), width), np.int16)
        for number, row in enumerate(tuples):
            for place in range(width):
                array[number, place] = row[place]
        return array

    return numba.njit(stacked, locals={"row": numba.types.UniTuple(numba.int16, width)})  # type: ignore[no-untyped-call]


_stacked_ranks, _stacked_tables = _stacker(len(rows.RANK_COLUMNS)), _stacker(len(rows.TABLE_COLUMNS))


@jit
def rows_of(judged: list[Position], first: int) -> tuple[Counts, Counts, Counts]:
    ranks, numbers, tables = batch.rows_of(judged, first)
    return _stacked_ranks(ranks), np.array(numbers), _stacked_tables(tables)
