"""Checks of a whole set-up. Each says what it found, or raises `Fault` with what to do about it."""

import shutil
import sqlite3
import ssl
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from datetime import datetime
from http import HTTPStatus
from pathlib import Path

from django.conf import settings
from django.core import mail
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.db import DatabaseError
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect
from websockets.typing import Origin

from accounts.models import User
from accounts.outbox.mail import is_set_up
from canasta_site import environment
from games.bots.master.playouts import is_compiled
from games.matches.upkeep.outages import clocks_are_running
from games.realtime.sockets import NOT_ALLOWED
from games.voice import probe

from . import backups, database, nightly

PATIENCE = 10
LEAST_FREE = 500_000_000


class Fault(Exception):
    pass


class Gap(Exception):
    """Something that a site can do without, but should know of."""


def settings_file() -> str:
    if settings.DEBUG:
        raise Fault("CANASTA_DEBUG is on, which shows visitors the site's insides. Remove it.")
    if not settings.SETTINGS_FILE:
        raise Gap(f"No settings file, so every shell needs the settings. Put them in {environment.SYSTEM_FILE}.")
    return f"Read from {settings.SETTINGS_FILE}."


def _room_in(folder: Path) -> str:
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Fault(f"Cannot write in {folder}: {error.strerror}.") from None
    free = shutil.disk_usage(folder).free
    if free < LEAST_FREE:
        raise Fault(f"{folder} has only {free // 10**6} MB free. Make room.")
    return f"{folder} has {free / 1e9:.1f} GB free."


def data_folder() -> str:
    owner = settings.DATA_DIR.stat().st_uid
    if strays := [path.name for path in settings.DATA_DIR.iterdir() if path.stat().st_uid != owner]:
        raise Fault(f"In {settings.DATA_DIR}, another user owns {', '.join(strays)}. Give them back with chown.")
    return _room_in(settings.DATA_DIR)


def the_database() -> str:
    database.check_reachable()
    if fault := backups.live_damage():
        raise Fault(f"It is damaged ({fault}). Stop the site, and run: canasta restore FILE --replace")
    if not database.has_tables():
        raise Fault(f"There is nothing in {database.describe()}. Start the site, or check its settings.")
    if database.is_behind():
        raise Fault("It is older than this version. Restart the site.")
    return f"Using {database.describe()}, with {User.objects.count()} users."


def administrator() -> str:
    if not (database.has_tables() and User.objects.filter(is_superuser=True, is_active=True).exists()):
        raise Gap("Nobody can read reports at /admin/. Run: canasta createsuperuser")
    return f"Sign-up is {'by invitation' if settings.BY_INVITATION else 'open'}, and /admin/ has an administrator."


def server() -> str:
    database.check_redis()
    if not (database.has_tables() and clocks_are_running()):
        raise Fault("No server is running on this database. Start it, and read its log.")
    return "It is running."


def address() -> str:
    origin = settings.SITE_ORIGIN
    if not origin:
        raise Gap("CANASTA_URL is not set, which is right only on a home network.")
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"{origin}/robots.txt", timeout=PATIENCE
        ):
            pass
    except urllib.error.HTTPError as error:
        if error.code == HTTPStatus.MOVED_PERMANENTLY:
            raise Fault(f"{origin} redirects to itself. Add the proxy's address to CANASTA_TRUSTED_PROXIES.") from None
        raise Fault(f"{origin} answers {error.code} {error.reason}. Check the proxy's settings.") from None
    except urllib.error.URLError as error:
        what = "its certificate" if isinstance(error.reason, ssl.SSLError) else "the name, the firewall and the proxy"
        raise Fault(f"Cannot reach {origin}: {error.reason}. Check {what}.") from None
    try:
        lobby = f"{origin.replace('http', 'ws', 1)}/ws/lobby/"
        with connect(lobby, origin=Origin(origin), proxy=None, open_timeout=PATIENCE) as line:
            line.recv(PATIENCE)
    except (OSError, WebSocketException) as error:
        # A site that is by invitation sends a visitor away, which shows just as well that the socket got through.
        if not (isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == NOT_ALLOWED):
            cure = "The proxy must pass WebSockets on."
            raise Fault(f"Pages work, but not the tables' sockets: {error}. {cure}") from None
    if not origin.startswith("https"):
        raise Gap(f"{origin} works, but without HTTPS passwords travel in the open.")
    return f"{origin} answers, with a good certificate, and so do its sockets."


def the_mail(to: str | None) -> str:
    if not is_set_up():
        raise Gap("EMAIL_URL is not set. For somebody who forgets a password, run: canasta login_link NAME")
    try:
        with mail.get_connection() as line:
            if to:
                mail.send_mail("A test", f"{settings.SITE_ORIGIN} can send mail.", None, [to], connection=line)
    except (OSError, ValueError) as error:
        raise Fault(f"{settings.EMAIL_HOST} did not take it: {error}. Check EMAIL_URL and CANASTA_MAIL_FROM.") from None
    return f"Sent a test to {to}." if to else f"{settings.EMAIL_HOST} answers. Add --mail-to ADDRESS to send a test."


def the_backups() -> str:
    if settings.BACKUP_HOUR is None:
        raise Gap("The site takes none, since CANASTA_BACKUP_HOUR is off.")
    if not (kept := nightly.kept()) or kept[-1].stat().st_mtime < time.time() - 2 * nightly.DAY:
        raise Fault(f"{settings.BACKUP_DIR} has none from the last two days. The site's log says why.")
    backups.check(kept[-1])
    hour = f"{settings.BACKUP_HOUR:02}:00 {datetime.now(settings.BACKUP_ZONE):%Z}"
    return f"Taken at {hour}. {len(kept)} kept, and {kept[-1].name} is sound. {_room_in(settings.BACKUP_DIR)}"


def voice() -> str:
    if settings.VOICE == "off" and environment.text("CANASTA_VOICE"):
        return "It is switched off."
    if settings.VOICE == "off":
        raise Gap("Players cannot talk until there is a relay. Set CANASTA_TURN.")
    for address in (*settings.STUN, *settings.TURN):
        server = environment.IceServer.at(address)
        assert server is not None
        try:
            (probe.ask_address if address in settings.STUN else probe.ask_relay)(server)
        except OSError as error:
            raise Fault(
                f"{address} does not answer ({str(error) or 'timed out'}). Check coturn and the firewall."
            ) from None
        except ValueError as error:
            raise Fault(f"{address} refuses ({error}). CANASTA_TURN_SECRET must be its static-auth-secret.") from None
    if not settings.SITE_ORIGIN.startswith("https"):
        raise Gap("Browsers allow it only over HTTPS, or on this machine itself.")
    if not settings.TURN:
        raise Gap("Without a relay, many players on different networks cannot hear each other. Set CANASTA_TURN.")
    return (
        f"{settings.TURN[0]} relays {'every call' if settings.VOICE == 'relay' else 'calls that find no other route'}."
    )


def master() -> str:
    if not is_compiled():
        raise Gap(
            "It is not offered, since Numba is not installed. Where there are wheels, install the extra [master]."
        )
    return "Numba is installed, so it is offered."


def examine(mail_to: str | None = None) -> Iterator[tuple[str, str, str]]:
    """For each part: its name, "ok", "note" or "FAULT", and a sentence."""
    checks: dict[str, Callable[[], str]] = {
        "Settings": settings_file,
        "Data folder": data_folder,
        "Database": the_database,
        "People": administrator,
        "Server": server,
        "Address": address,
        "Mail": lambda: the_mail(mail_to),
        "Backups": the_backups,
        "Voice": voice,
        "Master bot": master,
    }
    for part, check in checks.items():
        try:
            yield part, "ok", check()
        except Gap as gap:
            yield part, "note", str(gap)
        except (Fault, CommandError, ImproperlyConfigured, DatabaseError, sqlite3.Error, OSError) as fault:
            yield part, "FAULT", str(fault).strip().partition("\n")[0]
