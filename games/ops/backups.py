"""Copies of the whole database, consistent even while matches run."""

import os
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction

from . import database, postgres, processes

SQLITE, POSTGRES = b"SQLite format 3", b"PGDMP"
BATCH = 2000


def _copy_sqlite(source: str | Path, target: str | Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def damage(path: str | Path) -> str:
    """What is wrong with an SQLite file, if anything. A file that is locked or out of reach raises instead."""
    try:
        with closing(sqlite3.connect(path)) as db:
            verdict: str = db.execute("PRAGMA quick_check(1)").fetchone()[0]
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        return str(error)
    return "" if verdict == "ok" else verdict.splitlines()[-1]


def live_damage() -> str:
    path = Path(connection.settings_dict["NAME"])
    return damage(path) if connection.vendor == "sqlite" and path.exists() else ""


def back_up(path: Path) -> None:
    """The file appears whole and sound or not at all, and only its owner may read it."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
        draft = Path(folder) / "backup"
        if connection.vendor == "sqlite":
            _back_up_sqlite(draft, path)
        else:
            postgres.dump(draft)
        draft.chmod(0o600)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)


def _back_up_sqlite(draft: Path, path: Path) -> None:
    try:
        _copy_sqlite(connection.settings_dict["NAME"], draft)
        if not (fault := damage(draft)):
            with closing(sqlite3.connect(draft)) as db:
                db.execute("PRAGMA journal_mode = DELETE")  # So that it can be read where nothing can be written.
    except sqlite3.OperationalError as error:
        raise CommandError(f"Cannot write {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        fault = str(error)
    if fault:
        raise CommandError(f"{connection.settings_dict['NAME']} is damaged ({fault}), so no backup was made.")


def restore(path: Path, first: Callable[[], None]) -> Path | None:
    """All or nothing. An SQLite backup can be restored into PostgreSQL, which is how a site moves there.

    `first` is called once the backup is known to be sound, and before anything changes.
    Returns where a damaged database was put, if there was one.
    """
    with path.open("rb") as file:
        start = file.read(len(SQLITE))
    if start.startswith(POSTGRES) and connection.vendor == "postgresql":
        postgres.check(path)
        first()
        postgres.restore(path)
    elif start.startswith(POSTGRES):
        raise CommandError(f"{path} is a PostgreSQL backup, but this site uses SQLite. Set DATABASE_URL.")
    elif start == SQLITE:
        with tempfile.TemporaryDirectory() as folder:
            copy = _checked_copy(path, Path(folder) / "copy.sqlite3")
            _bring_up_to_date(copy)
            first()
            return _restore_sqlite(copy)
    else:
        raise CommandError(f"{path} is not a backup of this site.")
    return None


def check(path: Path) -> None:
    """Raises `CommandError` unless a backup of this site's own kind can be read to its end."""
    if connection.vendor == "postgresql":
        return postgres.check(path)
    with tempfile.TemporaryDirectory() as folder:
        _checked_copy(path, Path(folder) / "copy.sqlite3")


def _checked_copy(path: Path, copy: Path) -> Path:
    """As plain files: SQLite would want to write beside the backup, whose folder may be read-only."""
    for suffix in ("", "-wal"):
        if Path(f"{path}{suffix}").exists():
            shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
    if fault := damage(copy):
        raise CommandError(f"{path} is damaged, or not a backup of this site: {fault}.")
    with closing(sqlite3.connect(copy)) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'games_match'").fetchone():
            raise CommandError(f"{path} is not a backup of this site.")
    return copy


def _bring_up_to_date(copy: Path) -> None:
    done = processes.run_command("migrate", "--verbosity=0", "--no-snapshot", DATABASE_URL=f"sqlite:///{copy}")
    if done.returncode:
        raise CommandError(f"The backup cannot be brought up to date: {done.stderr.strip().splitlines()[-1]}")


def _restore_sqlite(copy: Path) -> Path | None:
    if connection.vendor != "sqlite":
        call_command("migrate", verbosity=0, no_snapshot=True)
        _copy_rows(copy)
        return None
    connection.close()
    live = Path(connection.settings_dict["NAME"])
    aside = None
    if live_damage():
        aside = live.with_name(f"{live.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}")
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{live}{suffix}").rename(f"{aside}{suffix}")
    database.make_file()
    _copy_sqlite(copy, live)
    return aside


@transaction.atomic
def _copy_rows(source: Path) -> None:
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(source)}
    connections.settings["source"] = connections.configure_settings({"default": sqlite})["default"]
    models = apps.get_models(include_auto_created=True)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
    for model in models:
        rows = model._base_manager.using("source").iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            model._base_manager.using("default").bulk_create(batch)
    for statement in connection.ops.sequence_reset_sql(no_style(), models):
        connection.cursor().execute(statement)
    connections["source"].close()
