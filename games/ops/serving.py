"""One Daphne process on a listening socket."""

import socket
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils.module_loading import import_string

from games.realtime import collecting

from .handover import Handover


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=both)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setblocking(False)
    return listener


def serve(listener: socket.socket, application: Any = None, handover: Handover | None = None) -> None:
    """Run Daphne in this process until it is told to stop."""
    from .database import limit_idle_transactions
    from .limited_daphne import LimitedServer

    limit_idle_transactions()
    allow_many_sockets()
    server = LimitedServer(application or import_string(settings.ASGI_APPLICATION), listener, handover)
    reverse(settings.LOGIN_URL)  # Loads every view, for which the first visitor and the tables would wait.
    collecting.start()
    # A move changes threads a dozen times, and each time may wait this long for a thread that is busy with a page.
    sys.setswitchinterval(0.001)
    server.run()


def allow_many_sockets() -> None:
    with suppress(ImportError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))
