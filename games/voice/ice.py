"""The STUN and TURN servers that browsers may use to reach each other."""

import hmac
import time
from base64 import b64encode
from typing import Any

from django.conf import settings

# A relay checks a credential only as a connection begins, so a call may last longer.
CREDENTIAL_SECONDS = 600


def credential(name: object) -> tuple[str, str]:
    """A user name and a password, as coturn's `use-auth-secret` expects them."""
    username = f"{int(time.time()) + CREDENTIAL_SECONDS}:{name}"
    return username, b64encode(hmac.digest(settings.TURN_SECRET.encode(), username.encode(), "sha1")).decode()


def configuration(user_id: int) -> dict[str, Any]:
    """For an `RTCPeerConnection`."""
    relayed = settings.VOICE == "relay"
    servers: list[dict[str, Any]] = [{"urls": settings.STUN}] if settings.STUN and not relayed else []
    if settings.TURN:
        username, password = credential(user_id)
        servers.append({"urls": settings.TURN, "username": username, "credential": password})
    return {"iceServers": servers, "iceTransportPolicy": "relay" if relayed else "all"}
