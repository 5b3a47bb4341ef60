"""A real coturn on loopback, with the club recipe's settings."""

import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

from games.measure.site import free_port, wait_until
from games.tests.support import ROOT, skip_unless_in_ci

SECRET = "only for tests"
BINDING_REQUEST = bytes.fromhex("0001 0000 2112a442") + bytes(12)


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
        """It opens its TCP and UDP ports on separate threads, in either order."""
        address = "127.0.0.1", port
        with suppress(OSError), socket.create_connection(address), socket.socket(type=socket.SOCK_DGRAM) as udp:
            udp.settimeout(1)
            udp.connect(address)
            udp.send(BINDING_REQUEST)
            return bool(udp.recv(1024))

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
