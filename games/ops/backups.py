"""Copies of the whole database, consistent even while matches run."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction

SQLITE, POSTGRES = b"SQLite format 3", b"PGDMP"
BATCH = 2000


def _postgres_tool(name: str, *args: str | Path) -> None:
    if not shutil.which(name):
        raise CommandError(f"{name} is not on the PATH. It comes with PostgreSQL's client programs.")
    params = connection.get_connection_params()
    variables = {"dbname": "PGDATABASE"} | {
        key: f"PG{key.upper()}" for key in ("host", "port", "user", "password", "sslmode")
    }
    env = os.environ | {variable: str(params[key]) for key, variable in variables.items() if params.get(key)}
    done = subprocess.run([name, f"--dbname={params['dbname']}", *args], env=env, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(done.stderr.strip().splitlines()[0])


def _copy_sqlite(source: str | Path, target: str | Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def back_up(path: Path) -> None:
    """The file appears whole or not at all, and only its owner may read it."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / "backup"
        if connection.vendor == "sqlite":
            _copy_sqlite(connection.settings_dict["NAME"], draft)
        else:
            _postgres_tool("pg_dump", "--format=custom", "--file", draft)
        draft.chmod(0o600)
        draft.replace(path)


def restore(path: Path) -> None:
    """All or nothing. An SQLite backup can be restored into PostgreSQL, which is how a site moves there."""
    with path.open("rb") as file:
        start = file.read(len(SQLITE))
    if start.startswith(POSTGRES) and connection.vendor == "postgresql":
        _postgres_tool("pg_restore", "--clean", "--if-exists", "--no-owner", "--no-acl", "--single-transaction", path)
    elif start.startswith(POSTGRES):
        raise CommandError(f"{path} is a PostgreSQL backup, but this site uses SQLite. Set DATABASE_URL.")
    elif start == SQLITE:
        _restore_sqlite(path)
    else:
        raise CommandError(f"{path} is not a backup of this site.")


def _restore_sqlite(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy.sqlite3"
        try:
            _copy_sqlite(path, copy)
            with closing(sqlite3.connect(copy)) as db:
                db.execute("SELECT count(*) FROM games_match")
                if (verdict := db.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        except sqlite3.DatabaseError as error:
            raise CommandError(f"{path} is damaged, or not a backup of this site: {error}.") from None
        if connection.vendor == "sqlite":
            connection.close()
            _copy_sqlite(copy, connection.settings_dict["NAME"])
        else:
            env = os.environ | {"DATABASE_URL": f"sqlite:///{copy}"}
            subprocess.run([sys.executable, "-m", "canasta_site", "migrate", "--verbosity=0"], env=env, check=True)
            _copy_rows(copy)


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
