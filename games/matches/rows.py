"""The statements that every move runs, with their SQL built once: the ORM doubles a move's cost or more."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from games.models import Match, Move

UPDATE = "UPDATE {table} SET {assignments} WHERE id = %s"
INSERT = "INSERT INTO {table} ({columns}) VALUES ({marks})"
UPDATE_AT_VERSION = UPDATE + " AND version = %s"
INSERT_IF_UPDATED = "INSERT INTO {table} ({columns}) SELECT {marks} FROM updated"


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
    db = connections[DEFAULT_DB_ALIAS]
    _run(db, *_bind(db, model, values, UPDATE, pk))


def insert(model: type[models.Model], **values: Any) -> None:
    db = connections[DEFAULT_DB_ALIAS]
    _run(db, *_bind(db, model, values, INSERT))


def save_move(match_id: str, version: int, changes: dict[str, Any], move: dict[str, Any]) -> bool:
    """Commit both a move and its changes to the match, or neither if the match is no longer at `version`."""
    db = connections[DEFAULT_DB_ALIAS]
    updating, params = _bind(db, Match, changes, UPDATE_AT_VERSION, match_id, version)
    if db.vendor == "postgresql":
        # One statement is its own transaction, and takes one round trip in place of four.
        inserting, more = _bind(db, Move, move, INSERT_IF_UPDATED)
        return bool(_run(db, f"WITH updated AS ({updating} RETURNING 1) {inserting}", params + more))
    with db.cursor() as cursor, db.wrap_database_errors, db.connection:  # SQLite's own commit is quicker than `atomic`.
        cursor.execute("BEGIN IMMEDIATE")
        cursor.execute(updating, params)
        if updated := cursor.rowcount:
            cursor.execute(*_bind(db, Move, move, INSERT))
    return bool(updated)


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


def _bind(
    db: Database, model: type[models.Model], values: dict[str, Any], shape: str, *more: Any
) -> tuple[str, list[Any]]:
    sql, fields = _statement(model, tuple(values), shape)
    params = [field.get_db_prep_save(value, db) for field, value in zip(fields, values.values(), strict=True)]
    return sql, [*params, *more]


def _run(db: Database, sql: str, params: list[Any]) -> int:
    with db.cursor() as cursor:
        cursor.execute(sql, params)
        return int(cursor.rowcount)
