"""The questions that a server's loops ask over and over.

They are plain SQL, because the ORM takes longer to put them than the database to answer (docs/figures.md, "Saving").
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils import timezone

from accounts.models import User
from games.models import Match

# Well below the number of parameters that SQLite allows.
AT_ONCE = 500


def any_due(model: type[models.Model], since: timedelta = timedelta(0)) -> bool:
    return bool(_ask(f"SELECT 1 FROM {model._meta.db_table} WHERE due_at <= %s LIMIT 1", [_ago(since)]))


def versions(match_ids: Sequence[str]) -> dict[str, int]:
    return dict(_ask_of(match_ids, f"SELECT id, version FROM {Match._meta.db_table} WHERE id"))


def passwords(user_ids: Sequence[int]) -> dict[int, str]:
    """The hashes of those who may log in."""
    return dict(_ask_of(user_ids, f"SELECT id, password FROM {User._meta.db_table} WHERE is_active AND id"))


def live_sessions(keys: Sequence[str]) -> set[str]:
    sql = f"SELECT session_key FROM {Session._meta.db_table} WHERE expire_date > %s AND session_key"
    return {key for (key,) in _ask_of(keys, sql, _ago(timedelta(0)))}


def _ago(time: timedelta) -> object:
    return connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(timezone.now() - time)


def _ask_of(keys: Sequence[object], sql: str, *params: object) -> list[Any]:
    """`sql` ends in the column that must hold one of `keys`, of which there are 1 to `AT_ONCE`."""
    if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        return _ask(f"{sql} = ANY(%s)", [*params, list(keys)])
    return _ask(f"{sql} IN ({', '.join('%s' for _ in keys)})", [*params, *keys])


def _ask(sql: str, params: list[Any]) -> list[Any]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall())
