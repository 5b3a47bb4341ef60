"""A real coturn on loopback, with the club recipe's settings."""

import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

from games.measure.site import free_port, wait_until
from games.tests.support import ROOT, skip_unless_in_ci

SECRET = "only for tests"


@contextmanager
def coturn(folder):
    """Yields the site's settings for it."""
    if not shutil.which("turnserver"):
        skip_unless_in_ci("needs coturn")
    port, recipe = free_port(), (ROOT / "docs/deploy/club/turnserver.conf").read_text()
    local = recipe.replace("SECRET", SECRET).replace("3478", str(port)).replace("syslog", "log-file=stdout")
    local += (
        f"listening-ip=127.0.0.1\nrelay-ip=127.0.0.1\nallow-loopback-peers\npidfile={folder}/pid\nuserdb={folder}/db\n"
    )
    (folder / "turnserver.conf").write_text(local)

    def listens():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with (folder / "coturn.log").open("w") as log:
        server = subprocess.Popen(["turnserver", "-c", folder / "turnserver.conf"], stdout=log, stderr=log)
    try:
        wait_until(listens, "coturn")
        yield {
            "CANASTA_STUN": f"stun:127.0.0.1:{port}",
            "CANASTA_TURN": f"turn:127.0.0.1:{port} turn:127.0.0.1:{port}?transport=tcp",
            "CANASTA_TURN_SECRET": SECRET,
        }
    finally:
        server.kill(), server.wait()
