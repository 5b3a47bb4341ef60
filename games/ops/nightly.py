"""The backup that a site takes by itself each night, and the removal of old ones."""

import asyncio
import logging
import shutil
import time
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.dispatch import receiver
from django.utils import timezone
from filelock import FileLock, Timeout

from games.realtime import background, tasks

from . import processes

log = logging.getLogger(__name__)

PATTERN = "canasta-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].backup"
DAY = 24 * 3600


def kept() -> list[Path]:
    """Oldest first. Files of any other name are somebody else's."""
    return sorted(settings.BACKUP_DIR.glob(PATTERN))


def name_at(moment: datetime) -> str:
    """It changes at the set hour. A machine that was off then catches up when it starts."""
    on_the_wall = moment.astimezone(settings.BACKUP_ZONE).replace(tzinfo=None)
    return f"canasta-{on_the_wall - timedelta(hours=settings.BACKUP_HOUR or 0):%Y-%m-%d}.backup"


def take(folder: Path) -> None:
    """Of the workers that share the folder, the first does it."""
    path = folder / name_at(timezone.now())
    if path.exists():
        return
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(Timeout), FileLock(folder / ".lock", blocking=False):
        if not path.exists():
            _back_up_to(path)


def _back_up_to(path: Path) -> None:
    """In a process of its own, which the tables do not wait for. Old ones go only once a new one is there."""
    for draft in path.parent.glob(".draft-*"):  # of a backup that was killed
        if draft.stat().st_mtime < time.time() - DAY:
            shutil.rmtree(draft, ignore_errors=True)
    done = processes.run_command("backup", path)
    if done.returncode:
        log.error("The nightly backup failed, and will be tried again: %s", done.stderr.strip())
        return
    log.info("Backed up to %s", path)
    for old in kept()[: -settings.BACKUPS_KEPT]:
        if old != path:
            old.unlink()


async def back_up() -> None:
    try:
        await asyncio.to_thread(take, settings.BACKUP_DIR)
    except OSError as error:
        log.error("The nightly backup failed, and will be tried again: %s", error)


@receiver(background.starting)
def start(**kwargs: Any) -> None:
    if settings.BACKUP_HOUR is not None:
        tasks.repeat(back_up, 600, "The nightly backup")
