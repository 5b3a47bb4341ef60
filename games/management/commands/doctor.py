import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.ops import doctor


class Command(BaseCommand):
    help = "Check the settings, disk, database, server, HTTPS, sockets, mail and backups. Exits 1 on a fault."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail-to", metavar="ADDRESS", help="also send a test mail there")

    def handle(self, *args: Any, mail_to: str | None, **options: Any) -> None:
        faults = 0
        for part, verdict, text in doctor.examine(mail_to):
            self.stdout.write(f"{verdict:5}  {part}: {text}")
            faults += verdict == "FAULT"
        if faults:
            sys.exit(1)
