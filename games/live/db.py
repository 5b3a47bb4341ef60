"""Database work for the event loop.

`database_sync_to_async` shares one thread with every consumer and drops its connection after each call. These
threads keep theirs until one fails.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import Error, connection

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer at a time, so more threads would only wait for each other.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 3, "db")
turn = asyncio.Lock()


async def run(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def guarded() -> T:
        try:
            return work(*args, **kwargs)
        except Error:
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_threads, guarded)


async def run_in_turn(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For work that comes in crowds, such as letting sockets in: a move waits for one of these, not for all."""
    async with turn:
        return await run(work, *args, **kwargs)
