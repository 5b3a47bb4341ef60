"""The three statements that every move runs, with their SQL built once: the ORM would triple their cost."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

from games.models import Match


def lock_match(match_id: str) -> int:
    """Lock the match until the transaction ends, and return its version. (SQLite locks at BEGIN IMMEDIATE.)"""
    db = connections[DEFAULT_DB_ALIAS]
    lock = " FOR NO KEY UPDATE" if db.features.has_select_for_update else ""
    with db.cursor() as cursor:
        cursor.execute(f"SELECT version FROM {Match._meta.db_table} WHERE id = %s{lock}", [match_id])
        row = cursor.fetchone()
    if row is None:
        raise Match.DoesNotExist
    return int(row[0])


def update(model: type[models.Model], pk: object, values: dict[str, Any]) -> None:
    _run(model, values, "UPDATE {table} SET {assignments} WHERE id = %s", pk)


def insert(model: type[models.Model], **values: Any) -> None:
    _run(model, values, "INSERT INTO {table} ({columns}) VALUES ({marks})")


@cache
def _statement(model: type[models.Model], names: tuple[str, ...], shape: str) -> tuple[str, list[Any]]:
    db = connections[DEFAULT_DB_ALIAS]
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    columns = [db.ops.quote_name(field.column) for field in fields]
    sql = shape.format(
        table=model._meta.db_table,
        columns=", ".join(columns),
        marks=", ".join("%s" for _ in columns),
        assignments=", ".join(f"{column} = %s" for column in columns),
    )
    return sql, fields


def _run(model: type[models.Model], values: dict[str, Any], shape: str, *more: Any) -> None:
    db = connections[DEFAULT_DB_ALIAS]
    sql, fields = _statement(model, tuple(values), shape)
    params = [field.get_db_prep_save(value, db) for field, value in zip(fields, values.values(), strict=True)]
    with db.cursor() as cursor:
        cursor.execute(sql, [*params, *more])
