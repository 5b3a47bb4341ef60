"""Bots think in worker processes, so that no table waits for another's."""

import asyncio
import os
import secrets
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings

from games.bots import cast, workers
from games.bots.fallback import plain_move
from games.engine.moves import Move
from games.engine.view import View

from . import metrics, tasks

T = TypeVar("T")

# A move takes a worker a few milliseconds, and each table asks for one at a time: these are reached only when it hangs.
QUEUE_PER_WORKER = 2000
PATIENCE = 10.0
# Where so many moves wait for each of the masters' workers, or after so many seconds, the expert moves instead.
QUEUE_FOR_A_MASTER, PATIENCE_WITH_A_MASTER = 8, 3.0
IDLE_SECONDS = 300


class Workers:
    """A process pool that starts on first use, and again after a worker dies. Idle, it gives its memory back."""

    def __init__(self, size: int, niceness: int) -> None:
        self.size = size
        self.niceness = niceness
        self.waiting = 0
        self.pool: ProcessPoolExecutor | None = None
        self.idle_timer: asyncio.TimerHandle | None = None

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
            self._rest_later()

    def _rest_later(self) -> None:
        if self.idle_timer:
            self.idle_timer.cancel()
        self.idle_timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.rest)

    def rest(self) -> None:
        """Let the processes end, if they have nothing to do."""
        if self.pool and not self.waiting:
            self.pool.shutdown(wait=False)
            self.pool = None


players = Workers(settings.BOT_WORKERS, niceness=5)
# Apart, so that no other bot waits for them, and so that only a site where they play holds Numba in memory.
masters = Workers(settings.BOT_WORKERS, niceness=10)
os.environ.setdefault("NUMBA_CACHE_DIR", str(settings.DATA_DIR / "compiled"))  # A service may have no home folder.


async def choose(bot: str, view: View) -> Move:
    try:
        # In duplicate, every table's bot answers a position the same way.
        return await _think(bot, view, 0 if view.rules.fixed_openings else secrets.randbits(32))
    except Exception as error:
        return stand_in(view, error)


def stand_in(view: View, error: Exception) -> Move:
    tasks.report("A bot", error)
    metrics.FALLBACKS.inc()
    return plain_move(view)


async def _search(view: View, seed: int) -> Move | None:
    """With less thought the more others wait. None if it would be late, as it is while Numba first compiles."""
    crowd = masters.waiting / masters.size
    if crowd < QUEUE_FOR_A_MASTER:
        with suppress(TimeoutError, BrokenExecutor):
            async with asyncio.timeout(PATIENCE_WITH_A_MASTER):
                return await masters.run(cast.choose_as_master, view, seed, 1 / (1 + crowd))
    metrics.FALLBACKS.inc()
    return None


async def _think(bot: str, view: View, seed: int) -> Move:
    if cast.level_of(bot) == "master":
        return await _search(view, seed) or await _think("expert", view, seed)
    if players.waiting < QUEUE_PER_WORKER * players.size:
        with suppress(TimeoutError, BrokenExecutor):
            async with asyncio.timeout(PATIENCE):
                return await players.run(cast.choose, bot, view, seed)
    metrics.FALLBACKS.inc()
    tasks.warn("Bots", "The bots' workers are stuck or have died, so experts play at club level for now")
    return await asyncio.to_thread(cast.choose, "club" if cast.level_of(bot) == "expert" else bot, view, seed)
