"""Who is using the database. The system gives a lock up when its process ends, however that happens."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from filelock import FileLock, ReadWriteLock, Timeout

from canasta_site.files import make_private
from games.matches.upkeep import outages
from games.models import Server

IN_USE = "A server is using this database. Stop it, and try again."


def _file(purpose: str) -> Path:
    """Beside an SQLite file, or else in the data folder."""
    name = connection.settings_dict["NAME"]
    beside = Path(name).resolve() if connection.vendor == "sqlite" else settings.DATA_DIR / Path(name).name
    path = beside.with_name(f"{beside.name}.{purpose}.lock")
    if not path.exists():
        path.touch()
        make_private(path)
    return path


def of_servers() -> Path:
    return _file("servers")


@contextmanager
def serving() -> Iterator[None]:
    """Any number of servers may hold it together."""
    with closing(ReadWriteLock(of_servers())) as lock:
        try:
            lock.acquire_read(timeout=0.5)
        except Timeout:
            raise CommandError("A backup is being restored. Start the site when that is done.") from None
        yield


@contextmanager
def no_server() -> Iterator[None]:
    """None runs on this machine, and none can start."""
    with closing(ReadWriteLock(of_servers())) as lock:
        try:
            lock.acquire_write(timeout=0.5)
        except Timeout:
            raise CommandError(IN_USE) from None
        yield


def a_server_beats(within: float = outages.SILENCE.total_seconds()) -> bool:
    """On any machine. It waits for a new beat, since the last may be that of a server that has just stopped."""
    since = timezone.now()
    give_up = time.monotonic() + within
    before = set(Server.objects.values_list("pk", "beat_at"))
    while time.monotonic() < give_up:
        time.sleep(0.2)
        if set(Server.objects.filter(beat_at__gt=since - outages.SILENCE).values_list("pk", "beat_at")) - before:
            return True
    return False


@contextmanager
def turn_to_migrate() -> Iterator[None]:
    """PostgreSQL's lock ends with a transaction of its own. A session's would stay behind on a pooler's connection."""
    if connection.vendor != "postgresql":
        with FileLock(_file("migrations")):
            yield
        return
    import psycopg

    with closing(psycopg.connect(**connection.get_connection_params())) as holder:
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        holder.execute("SELECT pg_advisory_xact_lock(hashtext('canasta migrations'))")
        yield
        holder.rollback()
