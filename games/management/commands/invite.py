from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from accounts.models import Invitation


class Command(BaseCommand):
    help = "Print a link with which people can sign up, where that is by invitation only."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("note", nargs="?", default="", help="whom it is for")
        parser.add_argument("--uses", type=int, default=1, help="how many people may use it (1)")
        parser.add_argument("--days", type=int, default=30, help="for how long (30)")

    def handle(self, *args: Any, note: str, uses: int, days: int, **options: Any) -> None:
        if not (1 <= uses <= 10_000 and 1 <= days <= 3650 and len(note) <= 100):
            raise CommandError(
                "--uses must be from 1 to 10000, --days from 1 to 3650, and the note 100 characters at most."
            )
        invitation = Invitation.objects.create(note=note, uses_left=uses, expires_at=timezone.now() + timedelta(days))
        self.stdout.write(invitation.link)
