from daphne.management.commands.runserver import Command as DaphneCommand

from games.ops import database


class Command(DaphneCommand):  # type: ignore[misc]
    """Migrates instead of warning, so that a fresh checkout just runs."""

    def check_migrations(self) -> None:
        database.prepare()
