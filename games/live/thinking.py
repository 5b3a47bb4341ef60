"""Bots think in worker processes, so that no table waits for another's."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from django.conf import settings

from games.bots import levels, workers
from games.engine.moves import Move
from games.engine.view import View

from . import metrics

T = TypeVar("T")

QUEUE_PER_WORKER = 25
PATIENCE = 3.0


class Workers:
    """A process pool that starts on first use, and again after a worker dies."""

    def __init__(self, size: int, niceness: int) -> None:
        self.size, self.niceness, self.waiting = size, niceness, 0
        self.pool: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[..., T], *args: Any) -> T:
        pool = self.pool = self.pool or workers.pool(self.size, self.niceness)
        self.waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, *args)
        except BrokenExecutor:
            if self.pool is pool:
                self.pool = None
            raise
        finally:
            self.waiting -= 1


players = Workers(settings.BOT_WORKERS, niceness=5)
coaches = Workers(1, niceness=10)


async def choose(level: str, view: View) -> Move:
    seed = secrets.randbits(32)
    if players.waiting < QUEUE_PER_WORKER * players.size:
        try:
            async with asyncio.timeout(PATIENCE):
                return await players.run(levels.choose, level, view, seed)
        except (TimeoutError, BrokenExecutor):
            pass
    metrics.FALLBACKS.inc()
    return await asyncio.to_thread(levels.choose, "club" if level == "expert" else level, view, seed)
