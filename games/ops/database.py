"""Getting the database and Redis ready at start-up, with one clear line if that fails."""

import logging
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakSet

import redis
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection, connections
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor
from django.utils.crypto import salted_hmac

from games.play import outages

log = logging.getLogger(__name__)

IDLE_IN_TRANSACTION = "5s"


def check_reachable() -> None:
    """A pool would only report a timeout, so try one plain connection, which tells the cause."""
    if connection.vendor == "postgresql":
        import psycopg

        try:
            psycopg.connect(**connection.get_connection_params()).close()
        except psycopg.Error as error:
            cause = str(error).strip().splitlines()[0]
            raise ImproperlyConfigured(f"DATABASE_URL: cannot reach PostgreSQL: {cause}") from None


def check_redis() -> None:
    if settings.REDIS_URL:
        try:
            redis.Redis.from_url(settings.REDIS_URL, socket_connect_timeout=5).ping()
        except redis.RedisError as error:
            raise ImproperlyConfigured(f"REDIS_URL: cannot reach Redis: {error}") from None


def compare_secret_key() -> None:
    """Each machine makes up a key unless it is given one, and then takes the others' logins for forgeries."""
    if not settings.REDIS_URL:
        return
    name, ours = f"secret-key-of:{connection.settings_dict['NAME']}", salted_hmac(__name__, "").hexdigest()
    if not outages.clocks_are_running():
        cache.delete(name)
    if cache.get_or_set(name, ours, None) != ours:
        log.warning("SECRET_KEY is not that of the servers already running, so people will keep being logged out.")
    connections.close_all()


def limit_idle_transactions() -> None:
    """A server that freezes or loses its network says no goodbye, and PostgreSQL would keep its locks for hours."""
    limited: WeakSet[Any] = WeakSet()

    def limit(connection: Any, **kwargs: Any) -> None:
        if connection.vendor == "postgresql" and connection.connection not in limited:
            with connection.cursor() as cursor:
                cursor.execute("SET idle_in_transaction_session_timeout = %s", [IDLE_IN_TRANSACTION])
            limited.add(connection.connection)

    connection_created.connect(limit, weak=False)


def describe() -> str:
    """Never the password."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite database {config['NAME']}"
    place = f"{config['HOST'] or 'this machine'}{':' * bool(config['PORT'])}{config['PORT']}"
    return f"the PostgreSQL database {config['NAME']} on {place}"


def has_tables() -> bool:
    """Without making an SQLite file by asking."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return False
    return bool(connection.introspection.table_names())


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _turn_to_migrate() -> Iterator[None]:
    """The lock ends with a transaction of its own. A session's would stay behind on a pooler's connection."""
    if connection.vendor != "postgresql":
        yield
        return
    import psycopg

    with closing(psycopg.connect(**connection.get_connection_params())) as holder:
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        holder.execute("SELECT pg_advisory_xact_lock(hashtext('canasta migrations'))")
        yield
        holder.rollback()


def prepare(quietly: bool = False) -> None:
    """Apply any migrations. Machines that start together take turns."""
    check_reachable()
    is_new = not has_tables()
    if is_behind():
        with _turn_to_migrate():
            call_command("migrate", verbosity=0)
    if is_new and not quietly:
        print(f"Created {describe()}, which is new and empty.", file=sys.stderr)
    connections.close_all()
