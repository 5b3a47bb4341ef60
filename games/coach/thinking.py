"""The coach thinks in worker processes: a hint with the bots, and reviews in one that takes only idle time."""

import asyncio
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.dispatch import receiver

from games.engine.view import View
from games.matches.upkeep import polls
from games.models import Review
from games.realtime import background, db, hub, tasks
from games.realtime.thinking import PATIENCE, Workers, players

from . import reviews
from .advice import hints
from .advice.remarks import review_round

reviewers = Workers(1, niceness=10)
HEAD_START = timedelta(seconds=2)


async def hint(view: View) -> hints.Hint:
    with suppress(TimeoutError, BrokenExecutor):
        async with asyncio.timeout(PATIENCE):
            return await players.run(hints.hint, view)
    return await asyncio.to_thread(hints.hint, view)


def _head_start() -> timedelta:
    """Of a server whose reviewer is running already. A second one takes 50 MB, and is worth it only for a queue."""
    return timedelta(0) if hub.alone or reviewers.pool else HEAD_START


async def review_what_is_due() -> None:
    while await db.run(polls.any_due, Review, _head_start()) and (job := await db.run(reviews.claim)):
        verdict = await reviewers.run(review_round, job.states, job.moves, job.seat)
        await db.run(reviews.save, job, verdict)


@receiver(background.starting)
def start(**kwargs: Any) -> None:
    tasks.repeat(review_what_is_due, 1, "Coaching")
