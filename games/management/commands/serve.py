import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from canasta_site import environment, safeguards
from games.ops import database, locks, serving, supervisor
from games.pages import addresses


class Command(BaseCommand):
    help = "Take a snapshot and migrate the database if it is behind, and serve the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 opens the site to your network")
        parser.add_argument("--port", type=int, help="default: $PORT, or 8000")
        parser.add_argument("--workers", type=int, default=1, help="more than one needs REDIS_URL")

    def handle(self, *args: Any, host: str, port: int | None, workers: int, **options: Any) -> None:
        port = environment.number("PORT", 8000, 0, 65535) if port is None else port
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("Several workers need REDIS_URL: it is how one tells the others of a move.")
        if host not in safeguards.THIS_MACHINE:
            safeguards.refuse_in_public(settings.DEBUG, settings.SETTINGS_FILE, settings.DATA_DIR)
        try:
            listener = serving.listen(host, port)
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host."
            ) from None
        database.check_redis()
        database.make_file()
        with locks.serving():
            database.prepare()
            database.require_the_sites_key()
            self._announce(host, listener)
            if workers == 1:
                serving.serve(listener)
            else:
                supervisor.become(listener, workers, locks.of_servers())

    def _announce(self, host: str, listener: socket.socket) -> None:
        port = listener.getsockname()[1]
        everywhere = host in ("0.0.0.0", "::")
        name = "localhost" if everywhere else f"[{host}]" if ":" in host else host
        self.stdout.write(f"Canasta is running at http://{name}:{port}/")
        if everywhere:
            os.environ[addresses.ON_THE_NETWORK] = "1"
            others = " or ".join(
                f"http://{one}:{port}/" for one in addresses.on_the_network() or [socket.gethostname()]
            )
            self.stdout.write(f"Others on your network can use {settings.SITE_ORIGIN or others}")
        self.stdout.write(f"It uses {database.describe()}.")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Stop it with Ctrl+C.")
        self.stdout.flush()
