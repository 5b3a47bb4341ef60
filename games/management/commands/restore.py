import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from accounts.models import User
from games.models import Match, Server
from games.ops import backups, database
from games.play.outages import clocks_are_running


class Command(BaseCommand):
    help = "Replace the database with a backup. With DATABASE_URL set, an SQLite backup moves the site to PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="go ahead although the database has users")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        database.check_reachable()
        try:
            self._refuse_if_in_use(replace)
            aside = backups.restore(file)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except sqlite3.OperationalError as error:
            raise CommandError(f"Cannot write {database.describe()}: {error}.") from None
        database.prepare()
        self.stdout.write(f"Restored {User.objects.count()} users and {Match.objects.count()} matches.")
        self.stdout.write(f"They are in {database.describe()}.")
        if aside:
            self.stdout.write(f"The damaged database is kept as {aside}.")

    def _refuse_if_in_use(self, replace: bool) -> None:
        if fault := backups.live_damage():
            if not replace:
                raise CommandError(f"This database is damaged ({fault}). Stop the site, and add --replace.")
        elif database.has_tables():
            tables = connection.introspection.table_names()
            if Server._meta.db_table in tables and clocks_are_running():
                raise CommandError("A server is using this database. Stop it, wait five seconds and try again.")
            if User._meta.db_table in tables and User.objects.exists() and not replace:
                raise CommandError("This database has users, who would be lost. Add --replace if you mean that.")
