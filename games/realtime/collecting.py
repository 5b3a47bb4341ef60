"""Keeping the garbage collector's pauses short.

A full collection walks every socket's objects, and all tables stand still meanwhile. So whatever outlives one is left
out of the next ones. What that keeps too long is the 11 KB of cycles that Twisted leaves of a closed socket.
"""

import gc
from itertools import count
from typing import Any

OLDEST = 2
CLOSINGS_BETWEEN_SWEEPS = 2000

_closings = count(1)


def start() -> None:
    gc.set_threshold(2000, 10, 10)  # Small young generations keep the frequent pauses short.
    gc.callbacks.append(_set_survivors_aside)
    gc.collect()


def note_closed_socket() -> None:
    if next(_closings) % CLOSINGS_BETWEEN_SWEEPS == 0:
        gc.unfreeze()
        gc.collect()


def _set_survivors_aside(phase: str, info: dict[str, Any]) -> None:
    if phase == "stop" and info["generation"] == OLDEST:
        gc.freeze()
