"""The `canasta` command: Django's commands and the site's own, with set-up faults told in one line."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

# These would otherwise fail on a data folder that has never been served from.
NEED_TABLES = {"createsuperuser", "changepassword", "audit"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "canasta_site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - Django itself would report a wrong setting as an unknown command
        if NEED_TABLES.intersection(sys.argv[1:2]):
            import django

            django.setup()
            from games.ops.database import prepare

            prepare()
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"canasta: {error}")
    except OperationalError as error:
        sys.exit(f"canasta: cannot use the database: {str(error).strip().splitlines()[0]}")
