"""The backup that a site takes by itself each night, and the removal of old ones."""

import asyncio
import logging
import shutil
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.cache import cache

log = logging.getLogger(__name__)

# By the machine's own clock. One that was off then catches up when it starts.
NIGHT = timedelta(hours=3)
PATTERN = "canasta-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].backup"
CLAIMED_SECONDS = 540
DAY = 24 * 3600


def kept() -> list[Path]:
    """Oldest first. Files of any other name are somebody else's."""
    return sorted(settings.BACKUP_DIR.glob(PATTERN)) if settings.BACKUP_DIR else []


def take(folder: Path) -> None:
    """In a process of its own, which the tables do not wait for. Old ones go only once a new one is there."""
    path = folder / f"canasta-{datetime.now() - NIGHT:%Y-%m-%d}.backup"
    if path.exists() or not cache.add(f"backing-up:{path}", True, CLAIMED_SECONDS):
        return
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for draft in folder.glob(".draft-*"):  # of a backup that was killed
        if draft.stat().st_mtime < time.time() - DAY:
            shutil.rmtree(draft, ignore_errors=True)
    done = subprocess.run([sys.executable, "-m", "canasta_site", "backup", path], capture_output=True, text=True)
    if done.returncode:
        log.error("The nightly backup failed, and will be tried again: %s", done.stderr.strip())
        return
    log.info("Backed up to %s", path)
    for old in kept()[: -settings.BACKUPS_KEPT]:
        if old != path:
            old.unlink()


async def back_up() -> None:
    assert settings.BACKUP_DIR
    try:
        await asyncio.to_thread(take, settings.BACKUP_DIR)
    except OSError as error:
        log.error("The nightly backup failed, and will be tried again: %s", error)
